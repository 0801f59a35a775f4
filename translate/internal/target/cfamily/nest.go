package cfamily

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// maxOperand is the most operations and constants in an operand of a larger
// expression. It keeps lines readable, and nesting within what parsers take.
const maxOperand = 20

// oversized returns the values at which to cut the expressions that are too large.
func (p *Printer) oversized() map[*ir.Instr]bool {
	sizes, cut := ir.NewSide[int](p.Func), map[*ir.Instr]bool{}
	for in := range p.Body.All() {
		if in.Type == nil {
			continue
		}
		size := 1
		for _, a := range in.Args {
			switch {
			case a.IsConst():
				size++
			case a.Name != "" || p.uses.Get(a) > 1:
			case sizes.Get(a) > maxOperand:
				cut[a] = true
			default:
				size += sizes.Get(a)
			}
		}
		sizes.Set(in, size)
	}
	return cut
}

// A nester chooses the values that are written inside their one use. Such a value
// is computed late, in the statement that holds it, and in no set order with that
// statement's other operands. So nothing between the two may conflict with it.
//
// It walks backward and numbers the instructions upward from 1, so that the
// nearest later instruction of some kind is the one with the greatest number.
type nester struct {
	*Printer
	cut    map[*ir.Instr]bool
	chosen *ir.Side[bool]
	slots  *ir.Side[slot]
	clock  int

	read, written   map[*ir.Var]int // by alias class
	shared          int             // an access to memory that other invocations see
	sync            int
	effect, control int
}

// A slot is where a value is used.
type slot struct {
	user        *ir.Instr
	block       *ir.Block
	statement   int
	conditional bool // C might skip it

	// holder is the statement, if declaring its result precise makes the value so.
	holder *ir.Instr
}

func (p *Printer) nest() *ir.Side[bool] {
	n := nester{Printer: p, cut: p.oversized(), chosen: ir.NewSide[bool](p.Func), slots: ir.NewSide[slot](p.Func), read: map[*ir.Var]int{}, written: map[*ir.Var]int{}}
	n.walk(p.Body)
	return n.chosen
}

// hostMemory stands for all writable buffers and textures, since a host may bind one twice.
var hostMemory = new(ir.Var)

func aliasClass(v *ir.Var) *ir.Var {
	if v.Space == ir.Storage || v.Space == ir.HandleSpace {
		return hostMemory
	}
	return v
}

func (n *nester) walk(b *ir.Block) {
	for _, in := range slices.Backward(b.Instrs) {
		for _, inner := range slices.Backward(in.Blocks) {
			n.walk(inner)
		}
		n.clock++
		at := n.slots.Get(in)
		if n.uses.Get(in) == 1 && at.block == b && !n.cut[in] && anonymous(in, at.user) && (!in.Precise || at.holder != nil) &&
			n.canMove(in, at) && n.dialect.Nests(in, at.user) {
			n.chosen.Set(in, true)
		} else {
			at = slot{block: b, statement: n.clock, holder: in}
		}
		if in.Precise && at.holder.Op == ir.OpStore {
			n.preciseVars[at.holder.Var] = true
		} else if in.Precise {
			n.preciseValues[at.holder] = true
		}
		if !passesOnPrecise(in) {
			at.holder = nil
		}
		for i, a := range in.Args {
			skippable := i > 0 && (in.Op == ir.OpSelect || in.Type == ir.Bool && (in.Op == ir.OpAnd || in.Op == ir.OpOr))
			if a.InBlock() {
				n.slots.Set(a, slot{in, b, at.statement, at.conditional || skippable, at.holder})
			}
		}
		n.record(in)
	}
}

// passesOnPrecise reports whether every compiler takes the operands of in to be precise if its result is.
func passesOnPrecise(in *ir.Instr) bool {
	if in.Op == ir.OpStore {
		return in.Var.Space == ir.Local && in.Var.Type.IsFloat() && len(in.Args) == 1
	}
	return in.IsPure() && in.Type.IsFloat()
}

// anonymous reports whether no Go name is lost by writing in inside user.
func anonymous(in, user *ir.Instr) bool {
	return in.Name == "" || user.Op == ir.OpStore && user.Stored() == in && user.Var.Name == in.Name
}

func (n *nester) canMove(in *ir.Instr, to slot) bool {
	between := func(clock int) bool { return clock > to.statement }
	effect := n.Effects.HasSideEffect(in)
	if (effect || n.Effects.IsConvergent(in)) && (to.conditional || between(n.control)) {
		return false
	}
	ok := !(effect && between(n.effect)) && !(n.Effects.Syncs(in) && between(n.shared))
	n.Effects.Accesses(in, func(v *ir.Var, write bool) {
		class := aliasClass(v)
		if between(n.written[class]) || write && between(n.read[class]) || !v.IsPrivate() && between(n.sync) {
			ok = false
		}
		// The place that a statement assigns to or passes on must hold still while its operands run.
		if write && n.read[class] == to.statement {
			ok = false
		}
	})
	return ok
}

func (n *nester) record(in *ir.Instr) {
	if len(in.Blocks) > 0 {
		n.control = n.clock
		return
	}
	if n.Effects.HasSideEffect(in) {
		n.effect = n.clock
	}
	if n.Effects.Syncs(in) {
		n.sync = n.clock
	}
	n.Effects.Accesses(in, func(v *ir.Var, write bool) {
		if write {
			n.written[aliasClass(v)] = n.clock
		} else {
			n.read[aliasClass(v)] = n.clock
		}
		if !v.IsPrivate() {
			n.shared = n.clock
		}
	})
	// HLSL copies a reference in and out, whatever the callee does with it.
	for _, a := range in.Args {
		if a.Op == ir.OpRef {
			n.read[a.Var] = n.clock
		}
	}
}
