package compile

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/entrypoint"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/lower"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

// This file finds what -m prints.

// codeCosts returns what has stayed costly in the optimized module m. A line gets one note of each kind.
func codeCosts(m *ir.Module, opt Options) (notes diag.List) {
	type key struct {
		file, kind string
		line       int
	}
	seen := map[key]bool{}
	note := func(in *ir.Instr, kind, message string) {
		d := lower.Diagnose(m.Fset, in.Pos, in.Site, message)
		if k := (key{d.Pos.Filename, kind, d.Pos.Line}); !seen[k] && d.Pos.IsValid() {
			seen[k], d.Chain = true, nil
			notes = append(notes, d)
		}
	}
	repeats := map[*ir.Func]bool{}
	var visit func(b *ir.Block, inLoop bool)
	visit = func(b *ir.Block, inLoop bool) {
		for _, in := range b.Instrs {
			if what := wideOperation(in); what != "" {
				note(in, "wide", "64-bit "+what+": the compiler cannot show that 32 bits are enough; "+wideRemedy(opt))
			}
			if advice := singleInstruction(in); advice != "" {
				note(in, advice, "float64 arithmetic, which is slow on most GPUs and missing on some; "+advice)
			} else if backend.UsesFloat64(in) && in.IsPure() && in.Op != ir.OpConstruct && in.Op != ir.OpExtract {
				note(in, "double", "float64 arithmetic, which is slow on most GPUs and missing on some; use float32, or pass -float64 32")
			}
			if inLoop && !opt.Unchecked && isChecked(in) {
				note(in, "index", "index check in a loop; range over the slice or array, test the index against its len before the loop, or mask it to the array's length")
			}
			if in.Op == ir.OpCall && inLoop {
				repeats[in.Callee] = true
			}
			for _, inner := range in.Blocks {
				visit(inner, inLoop || in.Op == ir.OpLoop)
			}
		}
	}
	for _, f := range slices.Backward(m.Funcs) {
		visit(f.Body, repeats[f])
	}
	return notes
}

// singleInstruction names the function of package gpu to use instead, if in is part of a function of package math in doubles.
func singleInstruction(in *ir.Instr) (advice string) {
	entered := in.Site.LibraryEntry()
	if entered == nil || !backend.UsesFloat64(in) {
		return ""
	}
	name, isMath := strings.CutPrefix(entered.Callee, "math.")
	name = strings.Replace(name, "RoundToEven", "RoundEven", 1)
	if name == "Sincos" && isMath {
		return "gpu.Sin and gpu.Cos do this in float32, in one instruction each"
	}
	for _, row := range intrinsic.Rows() {
		if isMath && slices.Contains(row.Go, name) {
			return "gpu." + name + " does this in float32, in one instruction"
		}
	}
	return ""
}

// adviseOnFloat64 points each refusal of float64 at a call of package math that has a single instruction, if m has one.
func adviseOnFloat64(m *ir.Module, refusals []backend.Refusal) {
	for i, r := range refusals {
		if r.At == nil || !backend.UsesFloat64(r.At) || !strings.Contains(r.Message, "float64") {
			continue
		}
		for in := range m.All() {
			if advice := singleInstruction(in); advice != "" {
				refusals[i] = backend.Refuse(in, "%s; %s", r.Message, advice)
				break
			}
		}
	}
}

// wideOperation names what in does in 64-bit integers, or returns "" if that costs no more than moving two words.
func wideOperation(in *ir.Instr) string {
	if !in.IsPure() || in.IsResize() || !in.Type.IsWide() && !slices.ContainsFunc(in.Args, func(a *ir.Instr) bool { return a.Type.IsWide() }) {
		return ""
	}
	if _, isExtremum := in.Extremum(); isExtremum || in.Op.IsComparison() {
		return "comparison"
	}
	return map[ir.Op]string{
		ir.OpAdd: "addition", ir.OpSub: "subtraction", ir.OpNeg: "negation", ir.OpMul: "multiplication", ir.OpDiv: "division", ir.OpRem: "remainder",
		ir.OpShl: "shift", ir.OpShr: "shift", ir.OpConvert: "conversion",
	}[in.Op]
}

func wideRemedy(opt Options) string {
	if opt.IntFits32 {
		return "use int32 or uint32, or bound the operands with a test, min or a mask"
	}
	return "use int32 or uint32, bound the operands with a test, min or a mask, or pass -int 32"
}

// isChecked reports whether guard.Bounds will test or clamp an index of in.
func isChecked(in *ir.Instr) bool {
	for i, step := range in.Path() {
		if in.Safe>>i&1 == 0 && (step.Op != ir.OpWithin || !step.Args[0].IsConst()) {
			return true
		}
	}
	return false
}

// A layoutCost is a buffer whose Go layout some target may not be able to declare.
type layoutCost struct {
	space   ir.Space
	index   int
	advice  []string
	form    string
	targets []string
}

type layoutCosts []*layoutCost

// findLayoutCosts takes m before any back end has.
func findLayoutCosts(m *ir.Module) (costs layoutCosts) {
	for _, v := range m.Globals {
		if v.Layout != nil {
			if advice := legalize.LayoutAdvice(v); advice != nil {
				costs = append(costs, &layoutCost{space: v.Space, index: v.Index, advice: advice})
			}
		}
	}
	return costs
}

// add notes the forms that a target's back end has given the buffers of m.
func (costs layoutCosts) add(m *ir.Module, target shader.Target) {
	for _, v := range m.Globals {
		i := slices.IndexFunc(costs, func(c *layoutCost) bool { return c.space == v.Space && c.index == v.Index })
		if i < 0 || !v.Raw && !v.Flat {
			continue
		}
		c := costs[i]
		if c.targets = append(c.targets, string(target)); v.Raw {
			c.form = "raw form, as words without names,"
		} else if c.form == "" {
			c.form = "flat form, with fields taken apart,"
		}
	}
}

func (costs layoutCosts) notes(m *ir.Module, iface *entrypoint.Interface) (notes diag.List) {
	for _, c := range costs {
		if c.targets == nil {
			continue
		}
		var name string
		var path shader.Path
		if c.space == ir.Push {
			name, path = "the block of push constants", m.Info.Push.Fields[0].Path
		} else {
			name, path = "buffer "+m.Info.Bindings[c.index].Field, m.Info.Bindings[c.index].Path
		}
		message := fmt.Sprintf("%s is in %s for %s; %s", name, c.form, strings.Join(c.targets, ", "), strings.Join(c.advice, ", and "))
		notes = append(notes, diag.Diagnostic{Pos: m.Fset.Position(fieldPos(iface.Resources, path)), Message: message})
	}
	return notes
}

// fieldPos returns where the field that a path leads to is declared.
func fieldPos(t types.Type, path shader.Path) (pos token.Pos) {
	for _, i := range path {
		if p, ok := t.Underlying().(*types.Pointer); ok {
			t = p.Elem()
		}
		field := t.Underlying().(*types.Struct).Field(i)
		t, pos = field.Type(), field.Pos()
	}
	return pos
}
