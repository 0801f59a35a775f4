// Package hlsl writes HLSL: one text that FXC takes as shader model 5, and DXC
// as HLSL 2018 or 2021.
//
// A matrix is held as its transpose, so that m[i] is Go's column i. Direct3D
// draws every point as one pixel, so a point's size is dropped, and its
// coordinate is that of its centre.
package hlsl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/trips"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/guard"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/optimize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
	"github.com/shadergen/shadergen/translate/internal/target/hlsl/fxc"
)

// Compile is the backend.Func for HLSL.
func Compile(m *ir.Module, info *shader.TargetInfo, opt backend.Options) (backend.Code, []backend.Refusal) {
	hidden := fxc.NewZero(m)
	pass.Run(m,
		legalize.OnePixelPoints,
		fxc.ArrayFields,
		fxc.BoolTables,
		legalize.HostValues(info),
		legalize.Layout(legalize.HLSLLayout),
		legalize.ClipStores,
		optimize.HoistLengths,
		optimize.Simplify,
		guard.NaNTests,
		guard.Precise(true),
		fxc.PairedCompares,
		fxc.DeadFaults,
		fxc.HighDividends,
		legalize.SameIndices,
		legalize.ZeroLoops,
		fxc.IndexedStores,
		fxc.MatrixColumns,
		fxc.CarriedElements(hidden),
		fxc.TableLoads,
		fxc.WrappedCompares,
		fxc.SharedStores,
		fxc.DeepReturns,
		legalize.Exits,
		fxc.OneBreak,
		fxc.FlatContinues,
		fxc.BareJumps,
		tidy.Switches(tidy.ShortSwitch),
		legalize.Chains,
		legalize.BoundEndlessLoops,
		legalize.FinalReturn,
		fxc.HiddenConstants(hidden),
		tidy.Swizzles,
		legalize.ByteAddresses,
		tidy.Reload,
		fxc.StaticArrays,
	)
	w := &writer{info: info, hidden: hidden, constants: map[*ir.Instr]string{}, typedefs: map[*ir.Type]string{}}
	counts := map[*ir.Instr]trips.Count{}
	for _, f := range m.Funcs {
		maps.Copy(counts, trips.Of(f))
	}
	pass.Run(m, guard.WrapSigned) // after the counters were found, which it disguises

	macros := specMacros(m.Info, info)
	w.Printer = cfamily.NewPrinter(m, cfamily.Language{
		Keyword:       func(name string) bool { return isKeyword(name) || slices.Contains(macros, name) },
		Builtin:       func(name string) bool { return builtins[name] },
		Spelling:      func(row *intrinsic.Intrinsic) intrinsic.Spelling { return row.HLSL },
		FollowsArrays: true,
		LeakyFor:      true,
	}, w)
	w.fxc = fxc.NewPrinter(w.Printer, hidden, counts)
	w.LineDirectives = opt.DebugInfo
	w.nameGlobals()
	w.Functions()
	w.Entry(w.entry)
	w.declareGlobals()
	// Direct3D 11 has no later model than 5.0, and there it is up to the device.
	w.needs51 = w.needs51 || !opt.Model.Flat && slices.ContainsFunc(m.Globals, w.loadsTyped)
	info.Entry, info.Profile = "main", w.profile()
	return backend.Code{Text: w.Text(slices.Concat(w.fxc.Pragmas(), w.specDefaults())...)}, nil
}

// A writer is the cfamily.Dialect of HLSL.
type writer struct {
	*cfamily.Printer
	info      *shader.TargetInfo
	hidden    *ir.Var
	fxc       *fxc.Printer
	constants map[*ir.Instr]string // the aggregates that have a static of their own
	typedefs  map[*ir.Type]string

	clips   []string // where each clip distance goes
	needs51 bool     // for a register or a load that shader model 5.0 lacks
}

func (w *writer) LoopPrefix(loop *ir.Instr) string { return w.fxc.LoopPrefix(loop) }

// registers counts those of shader model 5.0, by class.
var registers = map[shader.Register]uint32{shader.RegisterB: 14, shader.RegisterS: 16, shader.RegisterT: 128, shader.RegisterU: 64}

// register spells the place of a resource.
func (w *writer) register(b shader.Binding, slot shader.Slot) string {
	class := b.Register()
	w.needs51 = w.needs51 || slot.Group != 0 || slot.Index+max(b.Count, 1) > registers[class]
	if slot.Group != 0 {
		return fmt.Sprintf(" : register(%c%d, space%d)", class, slot.Index, slot.Group)
	}
	return fmt.Sprintf(" : register(%c%d)", class, slot.Index)
}

func (w *writer) profile() string {
	stage := map[shader.Stage]string{shader.VertexStage: "vs", shader.FragmentStage: "ps", shader.ComputeStage: "cs"}[w.Module.Info.Stage]
	for in := range w.Module.All() {
		if in.Op == ir.OpIntrinsic && in.Intrinsic.Class == intrinsic.Subgroup || in.Op == ir.OpLoad && waveValues[in.Var.Builtin] != "" {
			return stage + "_6_0"
		}
	}
	if w.needs51 {
		return stage + "_5_1"
	}
	return stage + "_5_0"
}
