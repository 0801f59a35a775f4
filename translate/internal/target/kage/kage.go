// Package kage writes fragment shaders in Kage, the language of Ebitengine 2.10.
//
// Kage has Go's syntax and little else of Go: no structs, pointers, unsigned integers, nested arrays, switches or
// free loops. Passes take all of those away. Ebitengine then translates the text to GLSL, HLSL or MSL almost
// word for word, so it must suit all three. helpers.kage has the functions that Kage lacks, or that one of those gets wrong.
package kage

import (
	"fmt"
	"go/format"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/guard"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/optimize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
	"github.com/shadergen/shadergen/translate/internal/target/hlsl/fxc"
)

// Compile is the backend.Func of Kage.
func Compile(m *ir.Module, info *shader.TargetInfo, _ backend.Options) (backend.Code, []backend.Refusal) {
	if refusals := refuse(m, info); refusals != nil {
		return backend.Code{}, refusals
	}
	w := &writer{info: info, uniforms: uniforms{}, defined: map[[2]string]string{}}
	pass.Run(m,
		oneLevel,
		legalize.SignedOperations,
		legalize.Inline(needsInlining),
		splitUniforms(w.uniforms),
		legalize.LocalTables,
		legalize.Scalarize(func(*ir.Type) bool { return true }),
		legalize.SquareProducts,
		legalize.Lanes(takesOnlyScalars),
		legalize.FlatArrays,
		optimize.Simplify,
		legalize.LocalTables, // of which Simplify has made more
		legalize.SameIndices,
		wrapIntegers,
		guard.OpaqueFences,
		fxc.DeepReturns, // Ebitengine gives its HLSL to FXC
		legalize.Exits,
		fxc.OneBreak,
		fxc.BareJumps,
	)
	m.Phase |= ir.SwitchesFormed // Kage has none to form
	pass.Run(m, legalize.Chains, legalize.FinalReturn, tidy.Swizzles, tidy.Reload)

	w.Printer = cfamily.NewPrinter(m, language, w)
	if refusal := w.declareUniforms(); refusal != nil {
		return backend.Code{}, refusal
	}
	w.Functions()
	w.Entry(w.head)
	text, err := format.Source([]byte(w.Text("//kage:unit pixels", "", "package main")))
	if err != nil {
		panic(fmt.Errorf("the Kage does not parse: %w", err))
	}
	info.Entry, info.Host = entryName, shader.HostBlock{}
	return backend.Code{Text: string(text)}, nil
}

// A writer is the cfamily.Dialect of Kage.
type writer struct {
	*cfamily.Printer
	info     *shader.TargetInfo
	uniforms uniforms
	defined  map[[2]string]string // the name of each helper, by its own and its variant
	read     map[*ir.Var]bool     // the variables that are loaded, once that is asked
	zero     string               // the uniform that no host sets, once it is declared
}

// needsInlining reports whether Kage cannot declare f, or would copy an array to call it.
func needsInlining(f *ir.Func) bool {
	return f.Result != nil && !legalize.IsPlain(f.Result) ||
		slices.ContainsFunc(f.Params, func(p *ir.Instr) bool { return p.Op == ir.OpRef || !legalize.IsPlain(p.Type) })
}

// takesOnlyScalars reports whether in is spelled with a helper that has no form for vectors.
func takesOnlyScalars(in *ir.Instr) bool {
	if in.Op == ir.OpBitcast {
		return in.Type.IsFloat() || in.Args[0].Type.IsFloat()
	}
	return in.Op == ir.OpIntrinsic && builtins[in.Intrinsic] == "" && in.Intrinsic != intrinsic.FMA && !isGeneric(in.Intrinsic.Name)
}
