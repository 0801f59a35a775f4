package entrypoint

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/shadergen/shadergen/internal/stages"
	"github.com/shadergen/shadergen/runtime/shader"
)

// logBinding is high, so that it is clear of the bindings of the other stage of a pipeline too.
const logBinding = 60

// WithLog returns i with one more binding, the last: the buffer that -debug writes to. Each stage has its own.
func (i Interface) WithLog() *Interface {
	m := &i.Module
	number := uint32(logBinding)
	for _, b := range m.Bindings {
		if b.Group == 0 {
			number = max(number, b.Number+1)
		}
	}
	if stages.Of(m.Stage).In == stages.Varyings {
		number++
	}
	m.Debug = &shader.Debug{Binding: len(m.Bindings)}
	m.Bindings = append(slices.Clip(m.Bindings), shader.Binding{
		Name: "debug_log_" + string(m.Stage), Field: "the log of -debug", Kind: shader.StorageBuffer, Access: shader.ReadWrite, Number: number,
		Type: &shader.Type{Kind: shader.Uint32, Size: 4}, Stride: 4,
	})
	i.Fields = append(slices.Clip(i.Fields), Field{Var: types.NewVar(token.NoPos, nil, "log", nil)})
	return &i
}
