// Package compile takes one entry point from go/ssa to the code of each target.
package compile

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/front/lower"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/overlap"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/glsl"
	"github.com/shadergen/shadergen/translate/internal/target/hlsl"
	"github.com/shadergen/shadergen/translate/internal/target/msl"
	"github.com/shadergen/shadergen/translate/internal/target/spirv"
	"github.com/shadergen/shadergen/translate/internal/target/wgsl"
	"github.com/shadergen/shadergen/typesys"
)

// Options are the choices that change the code.
type Options struct {
	Unchecked    bool
	Float64As32  bool
	FlipY        bool
	GLDepth      bool
	DebugInfo    bool
	Strip        bool
	SPIRVVersion string
	Bindings     string
}

// A target is a back end, and where its code goes.
type target struct {
	compile backend.Func
	text    func(*shader.Module) *string // nil for SPIR-V

	dropsStores bool // to a texture, out of range
	yDown       bool // the first row is at Y = -1
	signedDepth bool
	smallPoints bool // every point is one pixel
}

var targets = map[shader.Target]target{
	shader.SPIRV: {compile: spirv.Compile, yDown: true},
	shader.HLSL:  {compile: hlsl.Compile, text: func(m *shader.Module) *string { return &m.HLSL }, dropsStores: true, smallPoints: true},
	shader.MSL:   {compile: msl.Compile, text: func(m *shader.Module) *string { return &m.MSL }},
	shader.WGSL:  {compile: wgsl.Compile, text: func(m *shader.Module) *string { return &m.WGSL }, smallPoints: true},

	shader.GLSL330: openGL(func(m *shader.Module) *string { return &m.GLSL330 }),
	shader.GLSL430: openGL(func(m *shader.Module) *string { return &m.GLSL430 }),
	shader.GLSL450: {compile: glsl.Compile, text: func(m *shader.Module) *string { return &m.GLSL450 }, yDown: true},
	shader.ESSL300: openGL(func(m *shader.Module) *string { return &m.ESSL300 }),
	shader.ESSL310: openGL(func(m *shader.Module) *string { return &m.ESSL310 }),
}

func openGL(text func(*shader.Module) *string) target {
	return target{compile: glsl.Compile, text: text, dropsStores: true, yDown: true, signedDepth: true}
}

// LoadHooks makes the loader prepare source for this package.
func LoadHooks(cfg *load.Config) { lower.LoadHooks(cfg) }

// IR returns an entry point as the back ends get it: optimized, checked and guarded.
func IR(p *load.Program, e *load.Entry, iface *typesys.Interface, opt Options) (m *ir.Module, errs diag.List) {
	m, errs = lower.Entry(p, e, iface, lower.Options{Float64As32: opt.Float64As32})
	if m == nil {
		return nil, errs
	}
	defer reportFault(e, &errs)
	errs = append(errs, diagnose(m, overflows(m))...)
	conflicts := overlap.Find(m)
	pass.Run(m, pass.Optimize)
	info := *m.Info
	info.Conflicts, m.Info = conflicts.In(m), &info
	if errs = append(errs, diagnose(m, check(m))...); errs != nil {
		return nil, errs
	}
	pass.Run(m, pass.Guards(opt.Unchecked)...)
	return m, nil
}

// Entry compiles an entry point for each target that iface has slots for.
func Entry(p *load.Program, e *load.Entry, iface *typesys.Interface, opt Options) (out *shader.Module, errs diag.List) {
	m, errs := IR(p, e, iface, opt)
	if errs != nil {
		return nil, errs
	}
	defer reportFault(e, &errs)
	out = reflection(m)
	m.Info = out
	for i := range out.Targets {
		info := &out.Targets[i]
		t, own := targets[info.Target], m
		if i < len(out.Targets)-1 {
			own = m.Clone()
		}
		if t.smallPoints && slices.Contains(out.Features, shader.FeatureLargePoints) {
			errs = append(errs, diagnose(m, []backend.Refusal{refuseLargePoint(m, info.Target)})...)
		}
		pass.Run(own, pass.Textures(t.dropsStores))
		if out.Stage == shader.VertexStage {
			if info.FlipY, info.SignedDepth = opt.FlipY && t.yDown, opt.GLDepth && t.signedDepth; info.FlipY || info.SignedDepth {
				pass.Run(own, pass.ClipSpace(info.FlipY, info.SignedDepth), pass.Simplify)
			}
		}
		code, refusals := t.compile(own, info, backend.Options{
			SPIRVVersion: opt.SPIRVVersion, DebugInfo: opt.DebugInfo, Strip: opt.Strip, FlipY: opt.FlipY, Bindings: opt.Bindings, Source: p.Source,
		})
		if refusals == nil {
			refusals = tooDeep(own)
		}
		if typesys.Preset(opt.Bindings) == typesys.SDL3 && refusals == nil {
			refusals = backend.SDLRefusals(m, info)
		}
		errs = append(errs, diagnose(m, refusals)...)
		if t.text == nil {
			out.SPIRV = code.Words
		} else {
			*t.text(out) = code.Text
		}
	}
	if errs != nil {
		return nil, errs
	}
	return out, nil
}

func diagnose(m *ir.Module, refusals []backend.Refusal) (errs diag.List) {
	for _, r := range refusals {
		if r.At == nil || !r.At.Pos.IsValid() {
			r.At = &ir.Instr{Pos: m.Entry().Pos}
		}
		errs = append(errs, lower.Diagnose(m.Fset, r.At.Pos, r.At.Site, r.Message))
	}
	return errs
}

// reportFault turns a panic of the compiler into a diagnostic.
func reportFault(e *load.Entry, errs *diag.List) {
	if r := recover(); r != nil && *errs == nil { // what has been refused need not make sense
		*errs = diag.List{{Pos: e.Pos, Message: lower.Fault(e.Name, r)}}
	}
}
