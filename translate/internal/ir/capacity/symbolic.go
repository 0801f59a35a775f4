package capacity

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// This file holds the values and the memory of the executor in capacity.go.

// A symbolic is what is known of a value. The zero symbolic knows nothing.
type symbolic struct {
	number  *affine // of an integer, or of a bool as 0 or 1
	members []symbolic
	literal *ir.Instr // a composite constant
}

func numeric(x affine) symbolic { return symbolic{number: &x} }

func (a symbolic) equals(b symbolic) bool {
	if a.number != nil && b.number != nil {
		return a.number.equals(*b.number)
	}
	return a.number == b.number && a.literal == b.literal && slices.EqualFunc(a.members, b.members, symbolic.equals)
}

// A path is the state of the executor at one point: its path condition and its memory.
type path struct {
	constraints
	memory map[*ir.Var][]stored
}

// A stored value is what the part of a private variable at the given indices holds.
type stored struct {
	at    []affine
	value symbolic
}

func typeAt(v *ir.Var, at []affine) *ir.Type {
	t := v.Type
	for _, i := range at {
		t = t.Member(int(i.constant))
	}
	return t
}

func (p *path) clone() *path { return &path{p.constraints.clone(), maps.Clone(p.memory)} }

func (p *path) find(v *ir.Var, at []affine) (symbolic, bool) {
	for _, c := range p.memory[v] {
		if slices.EqualFunc(c.at, at, affine.equals) {
			return c.value, true
		}
	}
	return symbolic{}, false
}

func (p *path) store(v *ir.Var, at []affine, x symbolic) {
	kept := slices.DeleteFunc(slices.Clone(p.memory[v]), func(c stored) bool {
		for i := range min(len(at), len(c.at)) {
			if !p.span(at[i].minus(c.at[i])).Has(0) {
				return false
			}
		}
		return true
	})
	if !x.equals(symbolic{}) {
		const maxContents = 64
		kept = append(kept[max(len(kept)-maxContents, 0):], stored{at, x})
	}
	if p.memory[v] = kept; len(kept) == 0 {
		delete(p.memory, v)
	}
}

// keeps reports whether v still holds all that it did at an earlier point.
func (p *path) keeps(earlier *path, v *ir.Var) bool {
	return !slices.ContainsFunc(earlier.memory[v], func(c stored) bool {
		now, ok := p.find(v, c.at)
		return !ok || !now.equals(c.value)
	})
}

func (e *executor) newSymbol(bounds ranges.Interval, loops []*ir.Instr) *symbol {
	e.symbols++
	return &symbol{id: e.symbols, bounds: bounds, loops: loops}
}

// name returns the symbol for the result of an operation, which is the same one each time.
func (e *executor) name(t *ir.Type, operation string, operands ...affine) *symbol {
	var key strings.Builder
	fmt.Fprint(&key, t, operation)
	for _, x := range operands {
		fmt.Fprint(&key, ",", x.constant)
		for _, t := range x.terms {
			fmt.Fprint(&key, "+", t.factor, "*", t.id)
		}
	}
	if e.named[key.String()] == nil {
		e.named[key.String()] = e.newSymbol(ranges.Full(t), loopsOf(operands...))
	}
	return e.named[key.String()]
}

func (e *executor) unknown(t *ir.Type) symbolic {
	if !ranges.Tracks(t) {
		return symbolic{}
	}
	return numeric(e.newSymbol(ranges.Full(t), nil).affine())
}

func (e *executor) value(in *ir.Instr) symbolic {
	switch {
	case !in.IsConst():
		return e.values[in]
	case ranges.Tracks(in.Type) && ranges.OfConstant(in, nil).IsFinite():
		return numeric(constant(in.Int64()))
	case ranges.Tracks(in.Type): // too large to add up
		s := e.name(in.Type, fmt.Sprint(in.Bits))
		s.bounds = ranges.OfConstant(in, nil)
		return numeric(s.affine())
	case in.Type.IsFloat():
		return symbolic{}
	}
	return symbolic{literal: in}
}

func (e *executor) number(in *ir.Instr) affine { return *e.value(in).number }

func (e *executor) numbers(list []*ir.Instr) []affine {
	out := make([]affine, len(list))
	for i, in := range list {
		out[i] = e.number(in)
	}
	return out
}

// member returns the member of x, of type t, that has the given index.
func (e *executor) member(x symbolic, index affine, t *ir.Type) symbolic {
	switch i := index.constant; {
	case x.literal != nil && x.literal.IsZero():
		return e.value(e.m.Zero(t))
	case len(index.terms) > 0 || i < 0:
	case x.literal != nil && i < int64(len(x.literal.Args)):
		return e.value(x.literal.Args[i])
	case i < int64(len(x.members)) && !x.members[i].equals(symbolic{}):
		return x.members[i]
	}
	return e.unknown(t)
}

// load returns the part of v at the given indices, which has type t.
func (e *executor) load(p *path, v *ir.Var, at []affine, t *ir.Type) symbolic {
	if x, ok := p.find(v, at); ok {
		return x
	}
	x := e.unknown(t)
	if last := len(at) - 1; last >= 0 {
		x = e.member(e.load(p, v, at[:last], typeAt(v, at[:last])), at[last], t)
	}
	if x.number != nil {
		p.memory[v] = append(slices.Clip(p.memory[v]), stored{at, x})
	}
	return x
}

// compute returns the value of an instruction that is not a call.
func (e *executor) compute(in *ir.Instr, p *path) symbolic {
	switch {
	case in.Op == ir.OpLoad && in.Var.IsPrivate():
		return e.load(p, e.variable(in.Var), e.numbers(in.Args), in.Type)
	case in.Op == ir.OpLoad && !in.Var.IsMutable():
		return e.input(in.Var, in.Args)
	case in.Op == ir.OpConstruct && len(in.Args) == in.Type.NumMembers() && in.Type.Contains(ranges.Tracks):
		var x symbolic
		for _, member := range in.Args {
			x.members = append(x.members, e.value(member))
		}
		return x
	case in.Op == ir.OpExtract:
		return e.member(e.value(in.Args[0]), constant(int64(in.Bits)), in.Type)
	case in.Op == ir.OpWithin: // or else Go has panicked
		return e.value(in.Args[1])
	case in.Op == ir.OpLength:
		s := e.name(ir.Int, fmt.Sprintf("%p", in.Var))
		s.bounds = ranges.OfLength(in.Var)
		return numeric(s.affine())
	case !ranges.Tracks(in.Type) || !in.IsPure() || slices.ContainsFunc(in.Args, func(a *ir.Instr) bool { return !ranges.Tracks(a.Type) }):
		return e.unknown(in.Type)
	}
	x := e.operate(in, e.numbers(in.Args), p)
	if b := p.span(x); b.Lo == b.Hi {
		x = constant(b.Lo)
	}
	return numeric(x)
}

// input returns a part of a variable that does not change.
func (e *executor) input(v *ir.Var, at []*ir.Instr) (x symbolic) {
	const maxMembers = 16
	switch t := v.Type.At(at); {
	case ranges.Tracks(t):
		s := e.name(t, fmt.Sprintf("%p", v), e.numbers(at)...)
		if v.Space == ir.Table {
			s.bounds = ranges.OfConstant(v.Init, at)
		} else {
			s.bounds = ranges.OfStored(e.m, v, ranges.MemberIndices(&ir.Instr{Args: at}), t)
		}
		return numeric(s.affine())
	case t.Kind != ir.KindArray && t.NumScalars() <= maxMembers && t.Contains(ranges.Tracks):
		for i := range t.NumMembers() {
			x.members = append(x.members, e.input(v, append(slices.Clip(at), e.m.Int(i))))
		}
	}
	return x
}

// maxTerms keeps sums short, and their coefficients small.
const maxTerms = 8

// operate returns the result of a pure operation on integers and bools.
func (e *executor) operate(in *ir.Instr, args []affine, p *path) affine {
	if !slices.ContainsFunc(args, func(x affine) bool { return len(x.terms) > 0 }) {
		bits := make([]ir.Value, len(args))
		for i, x := range args {
			bits[i] = ir.Value{uint64(x.constant) & in.Args[i].Type.Mask()}
		}
		return e.number(e.m.Const(in.Type, ir.Eval(in, bits)[0]))
	}
	x, y, all := args[0], args[len(args)-1], ranges.Full(in.Type)
	isMin, isMax := in.Intrinsic == intrinsic.SMin || in.Intrinsic == intrinsic.UMin, in.Intrinsic == intrinsic.SMax || in.Intrinsic == intrinsic.UMax
	exact := x
	switch {
	case in.Op.IsComparison():
		return e.compare(in.Op, x, y, p)
	case in.Op == ir.OpNot && in.Type == ir.Bool:
		return x.negated().plus(1)
	case isMin && p.proves(y.minus(x)), isMax && p.proves(x.minus(y)):
		return x
	case isMin && p.proves(x.minus(y)), isMax && p.proves(y.minus(x)):
		return y
	case in.Op == ir.OpSelect && p.proves(x.plus(-1)):
		return args[1]
	case in.Op == ir.OpSelect && p.proves(x.negated()):
		return args[2]
	case in.Op == ir.OpAdd:
		exact = x.add(y, 1)
	case in.Op == ir.OpSub:
		exact = x.minus(y)
	}
	isAffine := (in.Op == ir.OpAdd || in.Op == ir.OpSub) && p.span(x).IsFinite() && p.span(y).IsFinite()
	if in.Op == ir.OpBitcast || in.Op == ir.OpConvert {
		isAffine, all = true, ranges.Carried(in.Args[0].Type, in.Type)
	}
	isShort := len(exact.terms) <= maxTerms && !slices.ContainsFunc(exact.terms, func(t term) bool { return max(t.factor, -t.factor) > maxTerms })
	if isAffine && isShort && p.within(exact, all) {
		return exact
	}

	s := e.name(in.Type, fmt.Sprintf("%v%p", in.Op, in.Intrinsic), args...)
	span := func(i int) ranges.Interval { return ranges.Full(in.Args[i].Type).Meet(p.span(args[i])) }
	bounds := ranges.Unwrapped(in, span(0), span(len(args)-1))
	switch {
	case in.Op == ir.OpSelect:
		bounds = span(1).Join(span(2))
	case in.Op == ir.OpAnd && in.Type == ir.Bool:
		s.implies[1] = []affine{x.plus(-1), y.plus(-1)}
	case in.Op == ir.OpOr && in.Type == ir.Bool:
		s.implies[0] = []affine{x.negated(), y.negated()}
	}
	if bounds.Lo <= bounds.Hi && bounds.Inside(ranges.Full(in.Type)) {
		p.narrow(s, p.boundsOf(s).Meet(bounds))
	}
	for _, operand := range args {
		if isMin {
			p.assume(operand.minus(s.affine()))
		}
	}
	return s.affine()
}

func (e *executor) compare(op ir.Op, x, y affine, p *path) affine {
	switch op {
	case ir.OpNe, ir.OpGe, ir.OpLe:
		return e.compare(op.Negated(), x, y, p).negated().plus(1)
	case ir.OpGt:
		return e.compare(ir.OpLt, y, x, p)
	}
	d := y.minus(x)
	s := e.name(ir.Bool, op.String(), d)
	if op == ir.OpEq {
		s.implies[1], s.differs = []affine{d, d.negated()}, &d
	} else {
		s.implies = [2][]affine{{d.negated()}, {d.plus(-1)}}
	}
	switch {
	case !slices.ContainsFunc(s.implies[1], func(x affine) bool { return !p.proves(x) }):
		return constant(1)
	case slices.ContainsFunc(s.implies[1], func(x affine) bool { return p.proves(x.negated().plus(-1)) }):
		return constant(0)
	}
	return s.affine()
}

// join returns what holds after either path. One that is nil is never taken.
func (e *executor) join(a, b *path) *path {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	both := &path{a.constraints.join(&b.constraints), make(map[*ir.Var][]stored, len(a.memory))}
	var differing []*ir.Var
	for v, contents := range a.memory {
		if b.keeps(a, v) {
			both.memory[v] = contents
		} else {
			differing = append(differing, v)
		}
	}
	for _, v := range e.inOrder(differing) {
		for _, c := range a.memory[v] {
			if other, ok := b.find(v, c.at); ok {
				both.memory[v] = append(both.memory[v], stored{c.at, e.phi(a, b, both, c.value, other)})
			}
		}
	}
	return both
}

// inOrder sorts variables, so that symbols are numbered alike each time.
func (e *executor) inOrder(vars []*ir.Var) []*ir.Var {
	slices.SortFunc(vars, func(v, w *ir.Var) int { return e.rank[v] - e.rank[w] })
	return vars
}

// phi returns a value that is x after path a, and y after path b.
func (e *executor) phi(a, b, both *path, x, y symbolic) (z symbolic) {
	switch {
	case x.equals(y):
		return x
	case x.number == nil || y.number == nil:
		for i := range min(len(x.members), len(y.members)) {
			z.members = append(z.members, e.phi(a, b, both, x.members[i], y.members[i]))
		}
		return z
	}
	// What the two have in common stays, so that a length that may have grown by one is still related to the capacity.
	var common affine
	for _, t := range x.number.terms {
		if slices.Contains(y.number.terms, t) && len(common.terms) < maxTerms/2 {
			common.terms = append(common.terms, t)
		}
	}
	paths, rests := []*path{a, b}, []affine{x.number.minus(common), y.number.minus(common)}
	s := e.newSymbol(a.span(rests[0]).Join(b.span(rests[1])), loopsOf(rests...))
	for i, p := range paths {
		// If only one path can give a bool some value, that value implies the path. That is how && and || are followed.
		if other := paths[1-i].span(rests[1-i]); s.bounds == ranges.Full(ir.Bool) && other.Lo == other.Hi {
			value := 1 - other.Lo
			s.implies[value] = append(p.excess(&both.constraints), rests[i].plus(-value), rests[i].negated().plus(value))
		}
	}
	return numeric(common.add(s.affine(), 1))
}

// havoc returns p with fresh symbols in the variables that a loop changes.
func (e *executor) havoc(p *path, changes map[*ir.Var]bool, loop *ir.Instr) *path {
	p = p.clone()
	for _, v := range e.inOrder(slices.Collect(maps.Keys(changes))) {
		var unknown []stored
		for _, c := range p.memory[v] {
			if c.value.number != nil {
				s := e.newSymbol(ranges.Full(typeAt(v, c.at)), []*ir.Instr{loop})
				unknown = append(unknown, stored{c.at, numeric(s.affine())})
			}
		}
		p.memory[v] = unknown
	}
	return p
}
