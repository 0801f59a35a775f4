package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// TextureSwitch turns a computed index into an array of textures into a choice among its elements, for
// a target that cannot index one, or not by a number that differs between invocations. An index out of range gives the last.
var TextureSwitch = pass.Pass{Name: "texture-switch", Precedes: ir.DiscardsLowered, Run: func(m *ir.Module) {
	if !slices.ContainsFunc(m.Info.Bindings, func(b shader.Binding) bool { return b.Count > 0 }) {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpTexture || in.Operand(ir.RoleElement) == nil {
			return b.Append(in)
		}
		return chooseTexture(b, in)
	})
}}

func chooseTexture(b *ir.Builder, in *ir.Instr) *ir.Instr {
	tex, at := *in.Texture, slices.Index(in.Texture.Roles, ir.RoleElement)
	index, last := in.Args[at], int(b.Info.Bindings[tex.Image.Var.Index].Count)-1
	tex.Roles = slices.Delete(slices.Clone(tex.Roles), at, at+1)
	operands := slices.Delete(slices.Clone(in.Args), at, at+1)
	use := func(element int) *ir.Instr {
		one := tex
		one.Image.Element = element
		return b.Append(&ir.Instr{Op: ir.OpTexture, Type: in.Type, Texture: &one, Args: slices.Clone(operands)})
	}
	is := func(element int) *ir.Instr { return b.Binary(ir.OpEq, index, b.Int(element)) }

	// The pixels of a quad may choose differently, so no derivative can be taken under the branch that chooses.
	switch {
	case index.IsConst():
		return use(int(min(index.Bits, uint64(last))))
	case tex.Implicit() && b.TakesGradients(tex.Image.Var):
		tex.Roles, operands = b.WithGradients(tex.Roles, operands)
	case tex.Implicit():
		result := use(last)
		for element := range last {
			result = b.Select(is(element), use(element), result)
		}
		return result
	}
	var result *ir.Var
	if in.Type != nil {
		result = b.Func.NewLocal(in.Name, in.Type)
	}
	var from func(element int)
	from = func(element int) {
		take := func() {
			if x := use(element); result != nil {
				b.Store(result, x)
			}
		}
		if element == last {
			take()
		} else {
			b.If(is(element), take, func() { from(element + 1) })
		}
	}
	if from(0); result == nil {
		return nil
	}
	in.Name = ""
	return b.Load(result)
}
