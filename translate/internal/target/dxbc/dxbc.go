// Package dxbc writes the IR as signed bytecode of shader model 5, which Direct3D 11 and 12 run with no compiler.
//
// It works in four steps:
//
//  1. Passes leave one function, of operations that the model has (expand.go, largevalues.go).
//  2. Selection turns that into a program whose values are single words (select.go).
//  3. The words are put in registers of four components: copies are coalesced, the words
//     of each operand are packed together, and like instructions are merged (registers.go).
//  4. The program is encoded, with its signatures and reflection, in a container (container.go).
//
// The format allows forms that some drivers crash on, since they only ever see FXC's.
// So the back end keeps to the forms that FXC writes, which the tests check.
package dxbc

import (
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/guard"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/optimize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

var inlineAll = legalize.Inline(func(*ir.Func) bool { return true })

// Compile is the backend.Func for DXBC.
func Compile(m *ir.Module, info *shader.TargetInfo, opt backend.Options) (backend.Code, []backend.Refusal) {
	if refusals := unsupported(m); refusals != nil {
		return backend.Code{}, refusals
	}
	pass.Run(m,
		legalize.OnePixelPoints,
		legalize.HostValues(info),
		legalize.Layout(legalize.HLSLLayout),
		legalize.ClipStores,
		inlineAll,
		optimize.SplitStructs,
		optimize.HoistLengths,
		optimize.Simplify,
		guard.NaNTests,
		guard.Precise(false),
		inlineAll, // the helpers that Precise has added
		expandIntrinsics,
		legalize.SameIndices,
		largeValues,
		legalize.Exits,
		tidy.Switches(tidy.ShortSwitch),
		legalize.Chains,
		legalize.ByteAddresses,
	)
	p := selectInstructions(m, info)
	p.hasSpaces = !opt.Model.Flat
	p.assignRegisters()
	p.findUses()
	if refusals := p.tooLarge(); refusals != nil {
		return backend.Code{}, refusals
	}
	info.Entry, info.Profile = "main", p.profile()
	return backend.Code{Bytes: p.container()}, nil
}
