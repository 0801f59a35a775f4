package wgsl

import (
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// In the IR, WGSL's atomic types are these structs. A path to an atomic ends with a step into one.
var (
	atomicInt  = ir.NewStruct("atomic<i32>", []ir.Field{{Type: ir.Int}})
	atomicUint = ir.NewStruct("atomic<u32>", []ir.Field{{Type: ir.Uint}})
)

func isAtomic(t *ir.Type) bool { return t == atomicInt || t == atomicUint }

var atomicNames = [...]string{
	ir.AtomicLoad: "Load", ir.AtomicStore: "Store", ir.AtomicAdd: "Add", ir.AtomicAnd: "And", ir.AtomicOr: "Or",
	ir.AtomicXor: "Xor", ir.AtomicMin: "Min", ir.AtomicMax: "Max", ir.AtomicSwap: "Exchange",
}

// WGSL's only compare-and-swap may fail although the values are equal.
const compareSwap = `fn $F(#params#expected: #T, #desired: #T) -> #T {
    var #seen = atomicCompareExchangeWeak(&#place, #expected, #desired);
    while (!#seen.exchanged && #seen.old_value == #expected) {
        #seen = atomicCompareExchangeWeak(&#place, #expected, #desired);
    }
    return #seen.old_value;
}`

// The words of a raw buffer are unsigned, and so are WGSL's comparisons of them.
const signedExtreme = `fn $F(#params#desired: i32) -> i32 {
    var #expected = atomicLoad(&#place);
    loop {
        let #seen = atomicCompareExchangeWeak(&#place, #expected, u32(#op(i32(#expected), #desired)));
        #expected = #seen.old_value;
        if (#seen.exchanged) {
            break;
        }
    }
    return i32(#expected);
}`

func (w *writer) atomic(in *ir.Instr) cfamily.Expr {
	path, operands := in.Path(), in.Args[len(in.Path()):]
	t, op := in.Var.Type.At(path), in.Atomic()
	path = path[:len(path)-1]
	switch {
	case op == ir.AtomicCompareSwap:
		return w.atomicLoop(in, path, "compare_and_swap", compareSwap)
	case len(operands) > 0 && operands[0].Type != t:
		return w.atomicLoop(in, path, "signed_"+op.String(), signedExtreme)
	}
	return cfamily.Call("atomic"+atomicNames[op], append([]cfamily.Expr{cfamily.Prefix("&", w.Place(in.Var, path))}, w.Exprs(operands)...)...)
}

// atomicLoop calls a helper. No function can take a pointer to shared memory, so each place has its own, which takes the indices.
func (w *writer) atomicLoop(in *ir.Instr, path []*ir.Instr, hint, text string) cfamily.Expr {
	root := w.Var(in.Var)
	names := cfamily.NewNamer(func(name string) bool { return name == root })
	place, params := root, ""
	var args []cfamily.Expr
	for i, step := range path {
		if t := in.Var.Type.At(path[:i]); t.Kind == ir.KindStruct {
			place += w.Member(t, int(step.Bits))
			continue
		}
		name := names.Global("i", "j", "k")
		place, params, args = place+"["+name+"]", params+w.Declare(step.Type, name)+", ", append(args, w.Expr(step))
	}
	pairs := []string{"#params", params, "#place", place, "#T", w.Type(in.Var.Type.At(in.Path())), "#op", in.Atomic().String()}
	for _, local := range []string{"expected", "desired", "seen"} {
		pairs = append(pairs, "#"+local, names.Global(local))
	}
	helper := w.Helper(hint+"_"+root, strings.NewReplacer(pairs...).Replace(text))
	return cfamily.Call(helper, append(args, w.Exprs(in.Args[len(path)+1:])...)...)
}
