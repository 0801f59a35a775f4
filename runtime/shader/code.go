package shader

import (
	"bytes"
	"encoding/binary"
)

// Extension returns how the name of t's file ends under -dir, such as ".spv" or ".essl300.glsl".
func (t Target) Extension() string {
	switch t {
	case SPIRV:
		return ".spv"
	case MSL:
		return ".metal"
	case HLSL, DXBC, WGSL, Kage:
		return "." + string(t)
	}
	return "." + string(t) + ".glsl"
}

// textOf returns the field that holds the source code for t, or nil if there is none.
func textOf(m *Module, t Target) *string {
	return map[Target]*string{
		HLSL: &m.HLSL, MSL: &m.MSL, WGSL: &m.WGSL, Kage: &m.Kage,
		GLSL330: &m.GLSL330, GLSL430: &m.GLSL430, GLSL450: &m.GLSL450, ESSL300: &m.ESSL300, ESSL310: &m.ESSL310,
	}[t]
}

// isKnown reports whether a Module has a field for t's code.
func isKnown(t Target) bool { return t == SPIRV || t == DXBC || textOf(new(Module), t) != nil }

// setCode stores the content of t's file in m. Text may be as git or an editor has left it.
func setCode(m *Module, t Target, code []byte) {
	switch t {
	case DXBC:
		m.DXBC = code
	case SPIRV:
		m.SPIRV = make([]uint32, len(code)/4)
		_, _ = binary.Decode(code, binary.LittleEndian, m.SPIRV) // there are enough bytes
	default:
		*textOf(m, t) = string(bytes.ReplaceAll(bytes.TrimPrefix(code, byteOrderMark), []byte("\r\n"), []byte("\n")))
	}
}

// Code returns a copy of the code for t, as its file holds it: text, DXBC's bytes, or SPIR-V's
// words in little-endian order. It is empty if m has no code for t.
func (m *Module) Code(t Target) (code []byte) {
	if text := textOf(m, t); text != nil {
		return []byte(*text)
	}
	switch t {
	case DXBC:
		code = bytes.Clone(m.DXBC)
	case SPIRV:
		code, _ = binary.Append(nil, binary.LittleEndian, m.SPIRV) // words always encode
	}
	return code
}
