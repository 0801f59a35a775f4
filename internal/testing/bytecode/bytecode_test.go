package bytecode

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// Instructions, as FXC writes them.
var (
	temps      = []uint32{0x2000068, 1}
	inputX     = []uint32{0x300005f, 0x101012, 0}
	outputX    = []uint32{0x3000065, 0x102012, 0}
	ifInput    = []uint32{0x304001f, 0x10100a, 0}
	breakIf    = []uint32{0x3040003, 0x10100a, 0}
	otherwise  = []uint32{0x1000012}
	endIf      = []uint32{0x1000015}
	loop       = []uint32{0x1000030}
	endLoop    = []uint32{0x1000016}
	ret        = []uint32{0x100003e}
	setX       = []uint32{0x5000036, 0x100012, 0, 0x4001, 7}
	putX       = []uint32{0x5000036, 0x102012, 0, 0x10000a, 0}
	putY       = []uint32{0x5000036, 0x102012, 0, 0x10001a, 0}
	putInputY  = []uint32{0x5000036, 0x102012, 0, 0x10101a, 0}
	addIndexed = []uint32{0x8000000, 0x102012, 0, 0x20300a, 0, 0, 0x4001, 0}
)

func container(instructions ...[]uint32) []byte {
	body := slices.Concat(temps, inputX, outputX, slices.Concat(instructions...))
	const dxbc, shex = 0x43425844, 0x58454853
	size := uint32(2 + len(body))
	code, _ := binary.Append(nil, binary.LittleEndian, append([]uint32{dxbc, 0, 0, 0, 0, 1, 0, 1, 36, shex, 4 * size, 0x10050, size}, body...))
	return code
}

func TestCheck(t *testing.T) {
	const unwritten = "of kind 0 may not have been written"
	for name, c := range map[string]struct {
		code []byte
		want string
	}{
		"straight":           {container(setX, putX, ret), ""},
		"both arms":          {container(ifInput, setX, otherwise, setX, endIf, putX, ret), ""},
		"before the exit":    {container(loop, setX, breakIf, endLoop, putX, ret), ""},
		"another component":  {container(setX, putY, ret), unwritten},
		"one arm":            {container(ifInput, setX, endIf, putX, ret), unwritten},
		"the other arm":      {container(ifInput, otherwise, setX, endIf, putX, ret), unwritten},
		"after the exit":     {container(loop, breakIf, setX, endLoop, putX, ret), unwritten},
		"an early return":    {container(ifInput, ret, endIf, setX, putX, ret), "is an output"},
		"an unknown input":   {container(putInputY, ret), "is not declared"},
		"an indexed operand": {container(addIndexed, ret), "FXC does not write this form: add 1: register 3"},
		"half a program":     {container(setX, putX, ret)[:80], "cut short"},
	} {
		if err := Check(c.code); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
