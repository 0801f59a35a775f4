package refused

import "github.com/shadergen/shadergen/runtime/gpu"

type NoPosition struct{ UV gpu.Vec2 }

//shader:vertex
func MissingPosition() NoPosition { // ERROR A vertex shader without a position: vertex shader MissingPosition returns no position: tag a gpu.Vec4 field of
	return NoPosition{}
}

type Clash struct {
	A float32 `shader:"binding=1"`
	B float32 `shader:"binding=1"` // ERROR Clashing slots or locations: A and B both have binding 1 of group 0; give one of them another binding= or group=
}

type Attributes struct {
	A gpu.Vec4 `shader:"location=2"`
	B gpu.Vec4 `shader:"location=2"` // ERROR Clashing slots or locations: A and B both have location 2; give one of them another location=
}

//shader:vertex
func Clashes(c *Clash, a Attributes) gpu.Vec4 { return a.A }

type Misspelled struct {
	Out []int32 `shader:"readwrit"` // ERROR A misspelled tag or directive: unknown tag word "readwrit"; did you mean "readwrite"?
}

//shader:compute 1
func Misspelling(m *Misspelled) {}

// shader:compute 1 // ERROR A misspelled tag or directive: in lower case and with no space before the stage
func Spaced() {}
