package fxc

import (
	"maps"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/trips"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/guard"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/optimize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// Raise runs the passes that make m fit for FXC, and returns what makes the Printer that goes with them.
func Raise(m *ir.Module, info *shader.TargetInfo) func(*cfamily.Printer) *Printer {
	hidden := newZero(m)
	pass.Run(m,
		legalize.OnePixelPoints,
		BoolTables,
		legalize.HostValues(info),
		legalize.Layout(legalize.HLSLLayout),
		legalize.ClipStores,
		optimize.HoistLengths,
		optimize.Simplify,
		guard.NaNTests,
		guard.Precise(true),
		PairedCompares,
		DeadFaults,
		HighDividends,
		legalize.SameIndices,
		legalize.ZeroLoops,
		IndexedStores,
		MatrixColumns,
		CarriedElements(hidden),
		TableLoads,
		WrappedCompares,
		SharedStores,
		DeepReturns,
		legalize.Exits,
		OneBreak,
		FlatContinues,
		BareJumps,
		tidy.Switches(tidy.ShortSwitch),
		legalize.Chains,
		legalize.BoundEndlessLoops,
		legalize.FinalReturn,
		tidy.Swizzles,
		legalize.ByteAddresses,
		tidy.Reload,
	)
	counts := map[*ir.Instr]trips.Count{}
	for _, f := range m.Funcs {
		maps.Copy(counts, trips.Of(f))
	}
	pass.Run(m, guard.WrapSigned) // after the counters were found, which it disguises
	return func(p *cfamily.Printer) *Printer { return newPrinter(p, hidden, counts) }
}
