package wgsl

import (
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

func handleType(b shader.Binding) string {
	shape := strings.ReplaceAll(string(b.Dimension), "-", "_")
	if b.Multisampled {
		shape = "multisampled_" + shape
	}
	switch {
	case b.SamplerType == shader.Comparison:
		return "sampler_comparison"
	case b.Kind == shader.Sampler:
		return "sampler"
	case b.Kind == shader.StorageTexture:
		return "texture_storage_" + shape + "<" + string(b.Format) + ", " + strings.ReplaceAll(string(b.Access), "-", "_") + ">"
	case b.SampleType == shader.SampleDepth:
		return "texture_depth_" + shape
	case b.SampleType == shader.SampleInt:
		return "texture_" + shape + "<i32>"
	case b.SampleType == shader.SampleUint:
		return "texture_" + shape + "<u32>"
	}
	return "texture_" + shape + "<f32>"
}

var textureFunctions = [...]string{
	ir.TexSample: "Sample", ir.TexGather: "Gather", ir.TexLoad: "Load", ir.TexStore: "Store",
	ir.TexSize: "Dimensions", ir.TexLayers: "NumLayers", ir.TexLevels: "NumLevels", ir.TexSamples: "NumSamples",
}

// operandOrder is that of every texture function, after its texture and its sampler.
var operandOrder = []ir.Role{ir.RoleCoord, ir.RoleLayer, ir.RoleRef, ir.RoleLevel, ir.RoleBias, ir.RoleDdx, ir.RoleDdy, ir.RoleSample, ir.RoleOffset, ir.RoleValue}

var samplingSuffixes = map[ir.Role]string{ir.RoleRef: "Compare", ir.RoleLevel: "Level", ir.RoleBias: "Bias", ir.RoleDdx: "Grad"}

func (w *writer) texture(in *ir.Instr) cfamily.Expr {
	t := in.Texture
	name, depth := "texture"+textureFunctions[t.Op], w.Module.Info.Bindings[t.Image.Var.Index].SampleType == shader.SampleDepth
	args := []cfamily.Expr{cfamily.Atom(w.elements[t.Image])}
	if t.Op == ir.TexGather && !depth {
		args = []cfamily.Expr{w.Integer(in.Operand(ir.RoleComponent)), args[0]}
	}
	samples := t.Sampler.Var != nil
	if samples {
		args = append(args, cfamily.Atom(w.elements[t.Sampler]))
	}
	for _, role := range operandOrder {
		x := in.Operand(role)
		if x == nil {
			continue
		}
		if samples {
			name += samplingSuffixes[role]
		}
		switch {
		case role != ir.RoleLevel || !samples || !depth:
			args = append(args, w.Expr(x))
		case in.Operand(ir.RoleRef) != nil: // the level is 0, and goes unsaid
		case x.IsZero():
			args = append(args, cfamily.Atom("0"))
		default: // a depth texture's level is an integer, as its sampler does not filter
			nearest := cfamily.Braced("fn $F(level: f32) -> i32", "return i32(ceil(level - 0.5f));")
			args = append(args, cfamily.Call(w.Helper("nearest_level", nearest), w.Expr(x)))
		}
	}
	if t.Op >= ir.TexSize {
		return cfamily.Call(w.Type(in.Type), cfamily.Call(name, args...))
	}
	return cfamily.Call(name, args...)
}
