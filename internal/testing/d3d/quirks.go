package d3d

// This file holds the workarounds for where Wine 8 differs from Direct3D.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

const underWine = runtime.GOOS != "windows"

// Wine translates bytecode to GLSL. Where it cannot, it logs a line and goes on.
var complaint = regexp.MustCompile(`(?m)^.*(:err:d3d|^err: |^vkd3d:\w+:err:|:fixme:d3d_shader:.*(error:|can't handle|Unhandled|Unrecognized|link status invalid)).*$`)

// silentFailure returns an error if the log says that it did not do as asked.
func silentFailure(log string) error {
	if lines := complaint.FindAllString(log, 5); underWine && lines != nil {
		return fmt.Errorf("not supported by this Direct3D:\n%s", strings.Join(lines, "\n"))
	}
	return nil
}

// mendNullLength makes the null buffer in register t<slot> measure 0 bytes, as
// Direct3D promises. Wine binds a stand-in of 4, and refuses an empty view.
func mendNullLength(source string, slot uint32) string {
	declared := regexp.MustCompile(fmt.Sprintf(`ByteAddressBuffer\s+(\w+)\s*:\s*register\(t%d\b`, slot)).FindStringSubmatch(source)
	if declared == nil {
		return source
	}
	source = regexp.MustCompile(`\bword_count\w*\(`+declared[1]+`\)`).ReplaceAllString(source, "($0 & ~1)")
	return regexp.MustCompile(`\b`+declared[1]+`\.GetDimensions\(([^()]+)\);`).ReplaceAllString(source, "{ $0 $1 &= ~4u; }")
}

// plainQueries clears the mark "precise" from the bytecode's queries of a texture, where it
// means nothing. Wine takes it for a part of the result's type, and then gives floats for integers.
func (d *Device) plainQueries(code []byte) []byte {
	const (
		opCustomData, opResInfo, opSampleInfo = 53, 61, 111
		precise                               = 0xf << 19
	)
	at := max(bytes.Index(code, []byte("SHEX")), bytes.Index(code, []byte("SHDR")))
	if !d.wineD3D || at < 0 {
		return code
	}
	code, le := bytes.Clone(code), binary.LittleEndian
	program := code[at+8:][:le.Uint32(code[at+4:])]
	for rest := program[8:]; len(rest) > 0; { // after its version and length
		token := le.Uint32(rest)
		words := token >> 24 & 0x7f
		switch token & 0x7ff {
		case opCustomData:
			words = le.Uint32(rest[4:])
		case opResInfo, opSampleInfo:
			le.PutUint32(rest, token&^precise)
		}
		rest = rest[4*words:]
	}
	return code
}

// widerFormats replaces the vertex formats that Wine lacks. A shader ignores the extra components.
var widerFormats = map[shader.VertexFormat]shader.VertexFormat{
	"snorm8": "snorm8x4", "snorm8x2": "snorm8x4", "sint8x2": "sint8x4",
	"unorm16": "unorm16x2", "snorm16": "snorm16x2", "sint32x3": "sint32x4",
}

// vertexPadding is how far past its buffer a wider format may reach.
const vertexPadding = 4

func (d *Device) fetchFormat(f shader.VertexFormat) uint32 {
	if wider, ok := widerFormats[f]; ok && d.wineD3D {
		f = wider
	}
	return vertexFormats[f]
}

// forgetSecondSource adds a draw that blends from one source. Wine leaves OpenGL's
// blend factors alone while blending is off, and as long as they name a second
// source, Mesa refuses every draw with several targets.
func (s *script) forgetSecondSource() {
	scratch := &gpu.Image{Format: gpu.R8Unorm, Width: 1, Height: 1, Depth: 1, Samples: 1, Levels: [][]byte{{0}}}
	p := pass{frame: scratch, colors: []object{s.targetView(s.newTexture(scratch, shader.Dim2D, bindColor))}}
	p.blends[0], p.writes[0] = &shader.Blend{}, true
	s.setOwnShader(shader.FragmentStage, "float4 main() : SV_Target { return 0; }", "ps_5_0")
	s.cover(&p)
}
