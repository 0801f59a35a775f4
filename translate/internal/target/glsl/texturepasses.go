package glsl

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// gatherBySampling samples the centres of the four texels, where there is no gather.
// Unlike a load, a sample wraps as the sampler says, and can compare.
var gatherBySampling = pass.Pass{Name: "gather-by-sampling", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpTexture || in.Texture.Op != ir.TexGather {
			return b.Append(in)
		}
		uv := in.Operand(ir.RoleCoord)
		query := &ir.Texture{Op: ir.TexSize, Image: in.Texture.Image, Roles: []ir.Role{ir.RoleLevel}}
		size := b.Op(ir.OpConvert, uv.Type, b.Append(&ir.Instr{Op: ir.OpTexture, Type: uv.Type.WithScalar(ir.Int), Texture: query, Args: []*ir.Instr{b.Int(0)}}))
		corner := b.Apply(intrinsic.Floor, uv.Type, b.Binary(ir.OpAdd, b.Binary(ir.OpMul, uv, size), b.Real(uv.Type, 0.5)))
		var texels []*ir.Instr
		for _, to := range [][2]float64{{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}} {
			centre := b.Binary(ir.OpAdd, corner, b.Construct(uv.Type, b.Real(ir.Float, to[0]), b.Real(ir.Float, to[1])))
			texels = append(texels, gatherOne(b, in, b.Binary(ir.OpDiv, centre, size)))
		}
		return b.Construct(in.Type, texels...)
	})
}}

// gatherOne returns what gather takes from the texel whose centre is uv.
func gatherOne(b *ir.Builder, gather, uv *ir.Instr) *ir.Instr {
	sample := &ir.Instr{Op: ir.OpTexture, Type: ir.Float, Texture: &ir.Texture{Op: ir.TexSample, Image: gather.Texture.Image, Sampler: gather.Texture.Sampler}}
	setOperand(sample, ir.RoleCoord, uv)
	setOperand(sample, ir.RoleLevel, b.Zero(ir.Float))
	for _, role := range []ir.Role{ir.RoleLayer, ir.RoleRef, ir.RoleOffset} {
		if x := gather.Operand(role); x != nil {
			setOperand(sample, role, x)
		}
	}
	b.Append(sample)
	if component := gather.Operand(ir.RoleComponent); component != nil {
		sample.Type = gather.Type
		return b.Extract(sample, int(component.Bits))
	} else if gather.Operand(ir.RoleRef) != nil { // a centre may be missed by a rounding error
		return b.Apply(intrinsic.RoundEven, ir.Float, sample)
	}
	return sample
}

func setOperand(in *ir.Instr, role ir.Role, x *ir.Instr) {
	if i := slices.Index(in.Texture.Roles, role); i >= 0 {
		in.Args[i] = x
		return
	}
	t := *in.Texture // the other targets' modules share it
	t.Roles = append(slices.Clip(t.Roles), role)
	in.Texture, in.Args = &t, append(slices.Clip(in.Args), x)
}

// flattenRows addresses each 1D texture as a 2D one of one row, since ES has no others.
var flattenRows = pass.Pass{Name: "flatten-rows", Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpTexture || m.Info.Bindings[in.Texture.Image.Var.Index].Dimension != shader.Dim1D {
			return b.Append(in)
		}
		for _, role := range []ir.Role{ir.RoleCoord, ir.RoleOffset} {
			if x := in.Operand(role); x != nil {
				y := b.Zero(x.Type)
				if x.Type == ir.Float {
					y = b.Real(ir.Float, 0.5)
				}
				setOperand(in, role, b.Construct(ir.Vector(x.Type, 2), x, y))
			}
		}
		return b.Append(in)
	})
}}

// explicitGradients gives gradients to a comparison in an array with an offset. Only
// with them does every dialect have such a function.
var explicitGradients = pass.Pass{Name: "explicit-gradients", Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		has := func(role ir.Role) bool { return in.Operand(role) != nil }
		if in.Op == ir.OpTexture && in.Texture.Implicit() && has(ir.RoleRef) && has(ir.RoleLayer) && has(ir.RoleOffset) {
			uv := in.Operand(ir.RoleCoord)
			setOperand(in, ir.RoleDdx, b.Apply(intrinsic.Ddx, uv.Type, uv))
			setOperand(in, ir.RoleDdy, b.Apply(intrinsic.Ddy, uv.Type, uv))
		}
		return b.Append(in)
	})
}}
