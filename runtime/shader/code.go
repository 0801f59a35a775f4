package shader

import (
	"encoding/binary"
)

// Extension returns how the name of t's file ends under -dir, such as ".spv" or ".essl300.glsl".
func (t Target) Extension() string {
	switch t {
	case SPIRV:
		return ".spv"
	case MSL:
		return ".metal"
	case HLSL, WGSL:
		return "." + string(t)
	}
	return "." + string(t) + ".glsl"
}

// textOf returns the field that holds the source code for t, or nil if there is none.
func textOf(m *Module, t Target) *string {
	return map[Target]*string{
		HLSL: &m.HLSL, MSL: &m.MSL, WGSL: &m.WGSL,
		GLSL330: &m.GLSL330, GLSL430: &m.GLSL430, GLSL450: &m.GLSL450, ESSL300: &m.ESSL300, ESSL310: &m.ESSL310,
	}[t]
}

// Code returns a copy of the code for t, as its file holds it: text, or SPIR-V's
// words in little-endian order. It is empty if m has no code for t.
func (m *Module) Code(t Target) (code []byte) {
	if text := textOf(m, t); text != nil {
		return []byte(*text)
	}
	if t == SPIRV {
		code, _ = binary.Append(nil, binary.LittleEndian, m.SPIRV) // words always encode
	}
	return code
}
