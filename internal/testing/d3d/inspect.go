package d3d

import (
	"fmt"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A Reflection is what Microsoft's own library reads from shader model 5 bytecode.
type Reflection struct {
	Assembly     string // from D3DDisassemble, with the signatures and the constant buffers as comments
	Instructions int
	GroupSize    [3]uint32
	Resources    []Resource
}

// A Resource is a binding, by D3DReflect.
type Resource struct {
	Name        string
	Type        uint32 // a D3D_SHADER_INPUT_TYPE
	Slot, Count uint32
}

// Inspect gives bytecode to D3DDisassemble and D3DReflect, which refuse a wrong checksum.
func (h *Host) Inspect(code []byte) (*Reflection, error) {
	var request message
	request.words(requestInspect)
	request.blob(code)
	r, err := h.ask(&request)
	if err != nil {
		return nil, fmt.Errorf("inspecting bytecode: %w", err)
	}
	out := &Reflection{Assembly: strings.TrimRight(string(r.blob()), "\x00"), Instructions: int(r.word()), GroupSize: [3]uint32{r.word(), r.word(), r.word()}}
	for len(r.data) > 0 {
		out.Resources = append(out.Resources, Resource{string(r.blob()), r.word(), r.word(), r.word()})
	}
	return out, nil
}

// InputType returns the D3D_SHADER_INPUT_TYPE of a binding.
func InputType(b shader.Binding) uint32 {
	const constants, texture, sampler, writableTexture, bytes, writableBytes = 0, 2, 3, 4, 7, 8
	if b.Kind == shader.StorageBuffer {
		return bytes + bit(b.Writable())*(writableBytes-bytes)
	}
	return map[shader.Register]uint32{shader.RegisterB: constants, shader.RegisterT: texture, shader.RegisterS: sampler, shader.RegisterU: writableTexture}[b.Register()]
}
