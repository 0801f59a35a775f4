package toolchain

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
)

// Validate checks a SPIR-V module with spirv-val, under the rules of an
// environment such as "vulkan1.0".
func Validate(module []uint32, env string) error {
	tool, err := SPIRVVal()
	if err != nil {
		return err
	}
	cmd := exec.Command(tool, "--target-env", env, "-")
	cmd.Stdin = bytes.NewReader(SPIRVBytes(module))
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("spirv-val: %w\n%s", err, bytes.TrimSpace(out))
	}
	return nil
}

// SPIRVBytes returns a module as it is stored in a .spv file.
func SPIRVBytes(module []uint32) []byte {
	data := make([]byte, 0, 4*len(module))
	for _, word := range module {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}
