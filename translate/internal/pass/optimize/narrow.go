package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Narrow computes and stores in 32 bits each 64-bit integer for which that gives the same answer: one whose range
// fits in a word, and one of which only the low word is demanded. Go's int has 64 bits, and GPUs are slow at those.
//
// Each narrowed value is extended again at once, and each narrowed user truncates its operands.
// The two fold away where they meet, so no operation needs to know what became of another.
var Narrow = pass.Pass{Name: "narrow", Needs: ir.Promoted | ir.AppendsProven, Precedes: ir.InBounds, Leaves: ir.Narrowed, Run: func(m *ir.Module) {
	if !m.HasType((*ir.Type).IsWide) {
		return
	}
	n := &narrower{demand: findDemand(m, ranges.NewSurvey(m)), m: m, structs: map[*ir.Type][]*ir.Type{}, saturated: map[*ir.Instr]saturated{}, casts: map[operand]*ir.Instr{}}
	for in := range m.All() {
		for i, a := range in.Args {
			if a.Type == ir.Uint64 && (a.Op == ir.OpBitcast || a.Op == ir.OpConvert) && isInteger(a.Args[0].Type) {
				n.casts[operand{in, i}] = a
			}
		}
	}
	for _, v := range m.Globals {
		if n.variable(v); v.Init != nil {
			v.Init = m.Retyped(v.Init, v.Type)
		}
	}
	for _, f := range m.Funcs {
		n.function(f)
	}
}}

type narrower struct {
	*demand
	m         *ir.Module
	structs   map[*ir.Type][]*ir.Type // the forms that each has been given
	saturated map[*ir.Instr]saturated
	casts     map[operand]*ir.Instr // the operands that were casts of an integer to a Uint64
}

// wordFor returns the 32-bit type for a value of the wide type t, or t if it needs all of its bits.
func wordFor(t *ir.Type, values ranges.Interval, demanded int) *ir.Type {
	own := ir.Scalar(t.Kind, 32)
	switch {
	case values.Inside(ranges.Full(own)):
		return own
	case values.Inside(ranges.Full(ir.Uint)):
		return ir.Uint
	case demanded <= 32:
		return own
	}
	return t
}

// typeIn returns the type that t becomes in a cell.
func (n *narrower) typeIn(cell *ranges.Cell, t *ir.Type) *ir.Type {
	switch {
	case cell == nil:
	case t.IsWide() && !cell.IsPinned():
		return wordFor(t, cell.Range(), n.ofCell[cell])
	case t.Kind == ir.KindArray:
		return n.m.Array(n.typeIn(cell.Member(0), t.Elem), t.Len)
	case t.Kind == ir.KindStruct:
		fields := slices.Clone(t.Fields)
		for i := range fields {
			fields[i].Type = n.typeIn(cell.Member(i), fields[i].Type)
		}
		for _, form := range append(n.structs[t], t) {
			if slices.Equal(form.Fields, fields) {
				return form
			}
		}
		n.structs[t] = append(n.structs[t], t.WithFields(fields))
		return n.structs[t][len(n.structs[t])-1]
	}
	return t
}

func (n *narrower) variable(v *ir.Var) { v.Type = n.typeIn(n.OfVar(v), v.Type) }

func (n *narrower) function(f *ir.Func) {
	for _, v := range f.Locals {
		n.variable(v)
	}
	prologue := &ir.Builder{Module: n.m, Func: f, Block: &ir.Block{}, Pos: f.Pos}
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			n.variable(p.Var)
		} else if t := n.typeIn(n.Source(p), p.Type); t != p.Type && t.IsScalar() {
			f.Params[i] = &ir.Instr{Op: ir.OpParam, Type: t, Name: p.Name}
			p.ReplaceWith(prologue.Convert(p.Type, f.Params[i]))
		} else {
			p.Type = t
		}
	}
	f.Result, f.Settled = n.typeIn(n.OfResult(f), f.Result), 0
	n.m.Rewrite(f, n.rewrite)
	f.Body.Instrs = append(prologue.Block.Instrs, f.Body.Instrs...)
	pass.DropUnused(f)
}

func (n *narrower) rewrite(b *ir.Builder, in *ir.Instr) *ir.Instr {
	if in.Op == ir.OpAssume {
		return nil
	}
	wide, name := in.Type, in.Name
	if in.Op == ir.OpShl || in.Op == ir.OpShr {
		in.Args[1] = n.count(b, in)
	}
	if !wide.IsWide() {
		return n.compute(b, in, nil)
	}
	word := wordFor(wide, n.Of(in), n.ofValue[in])
	sat := n.saturate(b, in)
	x := sat.within(n.Of(in))
	if in.Name = ""; x == nil {
		x = n.compute(b, in, word)
	}
	if !word.IsWide() {
		x = b.Convert(word, x)
	}
	if x.Name == "" && x.InBlock() {
		x.Name = name
	}
	if x = b.Convert(wide, x); sat.loose != nil && !n.Of(in).Inside(ranges.Full(ir.Int)) {
		n.saturated[x] = sat
	}
	return x
}

// compute emits in. If that is a wide integer, the result may be a word that extends to it, or to as much of it as word holds.
func (n *narrower) compute(b *ir.Builder, in *ir.Instr, word *ir.Type) *ir.Instr {
	_, isExtremum := in.Extremum()
	switch inWords := word != nil && !word.IsWide(); {
	case !in.IsPure() || in.Op == ir.OpConstruct || !slices.ContainsFunc(in.Args, func(a *ir.Instr) bool { return a.Type.IsWide() }):
	case in.IsResize():
		return n.low(b, in, 0, in.Type)
	case in.Op.IsComparison():
		return n.compare(b, in)
	case in.Op == ir.OpDiv || in.Op == ir.OpRem || in.Op == ir.OpShr || in.Op == ir.OpConvert || isExtremum:
		if t := n.operandWord(in); t != nil && (inWords || !n.quotientOverflows(in)) {
			return n.inWords(b, in, t)
		}
		if inWords && in.Op == ir.OpShr && in.Args[1].IsConst() && operandBits(in, 0, n.ofValue[in]) <= 32 {
			return n.inWords(b, in, word)
		}
	case inWords && in.Op == ir.OpBitcast:
		return n.low(b, in, 0, word)
	case inWords:
		return n.inWords(b, in, word)
	}
	return n.copy(b, in)
}

// copy emits in as it is, but with the types that its cells now have.
func (n *narrower) copy(b *ir.Builder, in *ir.Instr) *ir.Instr {
	for i, a := range in.Args {
		switch t := n.typeIn(n.Sink(in, i), a.Type); {
		case a.IsConst():
			in.Args[i] = b.Retyped(a, t)
		case a.Type.IsWide() && t.IsWide():
			in.Args[i] = n.whole(b, in, i)
		case a.Type.IsWide():
			in.Args[i] = n.low(b, in, i, t)
		}
	}
	if in.Type.IsWide() {
		// What replaces in will use this, so it cannot be in itself.
		out := pass.UnnamedCopy(in)
		out.Type = n.typeIn(n.Source(in), in.Type)
		return b.Append(out)
	}
	in.Type = n.typeIn(n.Source(in), in.Type)
	return b.Append(in)
}

// low returns the low word of operand i as a t.
func (n *narrower) low(b *ir.Builder, in *ir.Instr, i int, t *ir.Type) *ir.Instr {
	if x := n.saturated[in.Args[i]].within(n.OfOperand(in, i)); x != nil {
		return b.Convert(t, x)
	}
	return b.Convert(t, in.Args[i])
}

// whole returns operand i with all of its bits. Where it fits in a word, only that word has been demanded.
func (n *narrower) whole(b *ir.Builder, in *ir.Instr, i int) *ir.Instr {
	t := in.Args[i].Type
	if word := wordFor(t, n.OfOperand(in, i), allBits); word != t {
		return b.Convert(t, n.low(b, in, i, word))
	}
	return in.Args[i]
}

// inWords emits in on the low words of its operands, which it takes to be of type t.
func (n *narrower) inWords(b *ir.Builder, in *ir.Instr, t *ir.Type) *ir.Instr {
	args := slices.Clone(in.Args)
	for i, a := range args {
		if a.Type.IsWide() {
			args[i] = n.low(b, in, i, t)
		}
	}
	switch wins, isExtremum := in.Extremum(); {
	case isExtremum:
		return extremum(b, wins, args[0], args[1])
	case in.Op == ir.OpNeg && !t.IsSigned():
		return b.Binary(ir.OpSub, b.Zero(t), args[0])
	case in.Type.IsWide():
		return b.Op(in.Op, t, args...)
	}
	return b.Op(in.Op, in.Type, args...)
}

func extremum(b *ir.Builder, wins ir.Op, x, y *ir.Instr) *ir.Instr {
	if wins == ir.OpLt {
		return b.Min(x, y)
	}
	return b.Max(x, y)
}

// operandWord returns the type of word that holds all the operands of in, or nil.
func (n *narrower) operandWord(in *ir.Instr) *ir.Type {
	all := n.OfOperand(in, 0)
	if last := len(in.Args) - 1; in.Args[last].Type.IsWide() {
		all = all.Join(n.OfOperand(in, last))
	}
	if t := wordFor(in.Args[0].Type, all, allBits); !t.IsWide() {
		return t
	}
	return nil
}

// quotientOverflows reports whether in may divide the least Int by -1, which in words gives only the low one.
func (n *narrower) quotientOverflows(in *ir.Instr) bool {
	return in.Op == ir.OpDiv && n.OfOperand(in, 0).Lo == ranges.Full(ir.Int).Lo && n.OfOperand(in, 1).Has(-1)
}

// isSignExtended reports whether operand i of in, which is unsigned, has the bits of a number that fits an Int.
func (n *narrower) isSignExtended(in *ir.Instr, i int) bool {
	x := n.casts[operand{in, i}]
	return n.OfOperand(in, i).Inside(ranges.Full(ir.Int)) || x != nil && n.OfOperand(x, 0).Inside(ranges.Full(ir.Int))
}

func (n *narrower) compare(b *ir.Builder, in *ir.Instr) *ir.Instr {
	if t := n.operandWord(in); t != nil {
		return n.inWords(b, in, t)
	}
	if in.Args[0].Type == ir.Uint64 && n.isSignExtended(in, 0) && n.isSignExtended(in, 1) {
		return n.inWords(b, in, ir.Uint) // as in uint(i) < uint(n). Extending keeps the order
	}
	if known := n.Of(in); known.Lo == known.Hi {
		return b.Bool(known.Lo == 1)
	}
	if x := n.compareSaturated(b, in); x != nil {
		return x
	}
	return n.copy(b, in)
}

// count returns the count of a shift as a word. A negative one panics in Go, so its low word will do.
func (n *narrower) count(b *ir.Builder, in *ir.Instr) *ir.Instr {
	x := in.Args[1]
	switch {
	case !x.Type.IsWide():
		return x
	case fitsWord(n.OfOperand(in, 1)) || n.isSignExtended(in, 1):
		return n.low(b, in, 1, ir.Uint)
	}
	return b.Convert(ir.Uint, b.Min(x, b.Const(x.Type, allBits)))
}
