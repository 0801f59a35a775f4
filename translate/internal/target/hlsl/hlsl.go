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
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// Compile is the backend.Func for HLSL.
func Compile(m *ir.Module, info *shader.TargetInfo, opt backend.Options) (backend.Code, []backend.Refusal) {
	hidden := newHidden(m)
	pass.Run(m,
		pass.OnePixelPoints,
		pass.ArrayFields,
		pass.BoolTables,
		pass.HostValues(info),
		pass.Layout(pass.HLSLLayout),
		pass.ClipStores,
		pass.HoistLengths,
		pass.Unspill,
		pass.Simplify,
		pass.NaNTests,
		pass.Precise(true),
		pass.PairedCompares,
		pass.DeadFaults,
		pass.HighDividends,
		pass.SameIndices,
		pass.ZeroLoops,
		pass.IndexedStores,
		pass.MatrixColumns,
		pass.CarriedElements(hidden),
		pass.TableLoads,
		pass.WrappedCompares,
		pass.SharedStores,
		pass.DeepReturns,
		pass.Exits,
		pass.OneBreak,
		pass.FlatContinues,
		pass.BareJumps,
		pass.Switches(pass.ShortSwitch),
		pass.Chains,
		pass.BoundEndlessLoops,
		pass.FinalReturn,
		pass.HiddenConstants(hidden),
		pass.Swizzles,
		pass.ByteAddresses,
		pass.Reload,
		pass.StaticArrays,
	)
	w := &writer{info: info, hidden: hidden, fenced: loadedBuffers(m), trips: map[*ir.Instr]pass.Trips{}, constants: map[*ir.Instr]string{}, typedefs: map[*ir.Type]string{}}
	for _, f := range m.Funcs {
		maps.Copy(w.trips, pass.LoopTrips(f))
	}
	pass.Run(m, pass.WrapSigned) // after the counters were found, which it disguises
	w.runs, w.passesArrays = storeRuns(m), arrayPassers(m)

	macros := specMacros(m.Info, info)
	w.Printer = cfamily.NewPrinter(m, cfamily.Language{
		Keyword:       func(name string) bool { return isKeyword(name) || slices.Contains(macros, name) },
		Builtin:       func(name string) bool { return builtins[name] },
		Spelling:      func(row *intrinsic.Intrinsic) intrinsic.Spelling { return row.HLSL },
		FollowsArrays: true,
		LeakyFor:      true,
	}, w)
	w.Prefixes = w.keptBranches()
	w.LineDirectives = opt.DebugInfo
	w.nameGlobals()
	w.Functions()
	w.Entry(w.entry)
	w.declareGlobals()
	// Direct3D 11 has no later model than 5.0, and there it is up to the device.
	w.needs51 = w.needs51 || !opt.Model.Flat && slices.ContainsFunc(m.Globals, w.loadsTyped)
	info.Entry, info.Profile = "main", w.profile()
	return backend.Code{Text: w.Text(slices.Concat(disabledRules(m), pragmas(m), w.specDefaults())...)}, nil
}

// pragmas silences FXC, which takes the result of any function that returns early for an uninitialized variable.
func pragmas(m *ir.Module) []string {
	if slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool { return f.Result != nil && f.ReturnsEarly() }) {
		return []string{"#pragma warning(disable : 4000)"}
	}
	return nil
}

// A writer is the cfamily.Dialect of HLSL.
type writer struct {
	*cfamily.Printer
	info         *shader.TargetInfo
	hidden       *ir.Var
	fenced       map[*ir.Var]bool
	passesArrays map[*ir.Func]bool
	runs         map[*ir.Instr]uint32
	trips        map[*ir.Instr]pass.Trips
	constants    map[*ir.Instr]string // the aggregates that have a static of their own
	typedefs     map[*ir.Type]string

	clips   []string // where each clip distance goes
	needs51 bool     // for a register or a load that shader model 5.0 lacks
}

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
