//go:build !linux

package d3d

import (
	"os/exec"
	"runtime"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

func supported() error {
	if runtime.GOOS != "windows" {
		return &toolchain.MissingError{Tool: "Direct3D", Foreign: true}
	}
	return nil
}

func (p *process) command(host program) (*exec.Cmd, error) {
	return exec.Command(host.exe, host.dllDir), nil
}
