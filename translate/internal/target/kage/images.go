package kage

import (
	"strconv"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// oneLevel drops all that chooses a level, as a shader sees only the first of an image.
var oneLevel = pass.Pass{Name: "one-level", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpTexture {
			return b.Emit(in)
		}
		if in.Texture.Op == ir.TexLevels {
			return b.Int(1)
		}
		roles, args := in.Texture.Roles, in.Args
		in.Texture.Roles, in.Args = nil, nil
		for i, r := range roles {
			if r == ir.RoleCoord || r == ir.RoleOffset || r == ir.RoleComponent {
				in.Texture.Roles, in.Args = append(in.Texture.Roles, r), append(in.Args, args[i])
			}
		}
		return b.Append(in)
	})
}}

func imageIndex(info *shader.TargetInfo, h ir.Handle) int {
	return int(info.Slots[h.Var.Index].Index) + h.Element
}

func (w *writer) texture(in *ir.Instr) cfamily.Expr {
	image := strconv.Itoa(imageIndex(w.info, in.Texture.Image))
	if in.Texture.Op == ir.TexSize {
		return cfamily.Atom("ivec2(imageSrc" + image + "Size())")
	}
	args := []cfamily.Expr{w.Expr(in.Operand(ir.RoleCoord))}
	if in.Texture.Op != ir.TexLoad { // runtime/kage finds the sampler by the commas around it
		offset := w.Module.Zero(ir.Vector(ir.Int, 2))
		if given := in.Operand(ir.RoleOffset); given != nil {
			offset = given
		}
		args = append(args, cfamily.Atom(w.Var(in.Texture.Sampler.Var)), w.Expr(offset))
	}
	if component := in.Operand(ir.RoleComponent); component != nil {
		args = append(args, w.Expr(component))
	}
	return cfamily.Call(w.helper(in.Texture.Op.String(), image), args...)
}
