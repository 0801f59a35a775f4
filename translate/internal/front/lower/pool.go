package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// Go allocates a variable anew in each pass of a loop. One piece of memory
// serves them all, unless a reference is kept into a later pass, as by
// "best = &hit". Then the variable becomes a pool: an array with an element for
// each reference that can be kept, and one more. Each pass begins by marking
// the elements that are referred to, and allocates one of the others.

const (
	maxPool    = 256 // elements; docs/limits.md lists it
	maxResizes = 8   // each lets one more pool refer to another, and a linked list would go on for ever
)

// A loopScope is a loop in one call, as the variables that it allocates see it.
type loopScope struct {
	outer *loopScope
	kept  []*kept
}

// A kept is a variable that outlives a pass of one loop.
type kept struct {
	target  *origin
	holders []*cell     // the references that carry it into the next pass
	busy    []*ir.Instr // a bit for each element of its pool that they held as the pass began
}

func (p *loopScope) encloses(inner *loopScope) bool {
	for inner != nil && inner != p {
		inner = inner.outer
	}
	return inner == p
}

func (p *loopScope) find(target *origin) *kept {
	if i := slices.IndexFunc(p.kept, func(k *kept) bool { return k.target == target }); i >= 0 {
		return p.kept[i]
	}
	return nil
}

// allocate returns a pointer to zeroed memory that belongs to site.
func (l *lowerer) allocate(site ssa.Value, t types.Type, name string) alt {
	size := l.frame.pools[site]
	if size == onHeap {
		s := l.take(t, l.m.Int(1), l.m.Int(1))
		return l.element(s.array, s.start)
	}
	if size <= 1 {
		c := l.cellFor(site, t, name)
		c.loopScope, c.lifetime = l.loopScope, l.loopScope
		l.zeroCell(c)
		return l.addressOf(c, nil)
	}
	c := l.cellFor(site, types.NewArray(t, int64(size)), name)
	if c.loopScope, c.lifetime = l.loopScope, nil; c.size != size {
		c.size = size
		l.zeroAtEntry(c)
	}
	p := l.element(l.addressOf(c, nil), l.freeElement(c.origin))
	l.store(value{alts: []alt{p}}, t, l.zero(t))
	return p
}

// zeroAtEntry defines c's variables from the start of the function, for what may look at them before Go would.
func (l *lowerer) zeroAtEntry(c *cell) {
	for _, v := range []*ir.Var{c.leaf, c.tag} {
		if v != nil && c.depth == 0 { // newVar has seen to the rest
			l.unit.undefined = append(l.unit.undefined, v)
		}
	}
	for _, m := range c.members {
		l.zeroAtEntry(m)
	}
}

// noteHolder records the loops in which c may carry a reference with head h from one pass into the next.
func (l *lowerer) noteHolder(c *cell, h *head) {
	target := l.originOf(h)
	if target == nil || target.global || target.loopScope == nil {
		return
	}
	for p := l.loopScope; p != nil && !p.encloses(c.lifetime); p = p.outer {
		if !p.encloses(target.loopScope) {
			continue
		}
		k := p.find(target)
		if k == nil {
			k = &kept{target: target}
			p.kept, l.unit.kept = append(p.kept, k), append(l.unit.kept, k)
		}
		if !slices.Contains(k.holders, c) {
			k.holders, l.unit.stale = append(k.holders, c), true
			l.zeroAtEntry(c)
		}
	}
}

// beginPass marks the elements of each pool that an earlier pass has left in use.
func (l *lowerer) beginPass() {
	for _, k := range l.loopScope.kept {
		words := make([]*ir.Var, (k.target.size+31)/32)
		for i := range words {
			words[i] = l.b.Func.NewLocal("busy", ir.Uint)
			l.b.Store(words[i], l.m.Uint(0))
		}
		for _, c := range k.holders {
			l.markHeld(c, nil, k.target, words)
		}
		k.busy = nil
		for _, word := range words {
			k.busy = append(k.busy, l.b.Load(word))
		}
	}
}

// markHeld sets the bit of each element of target that c refers to, within the given indices.
func (l *lowerer) markHeld(c *cell, at []*ir.Instr, target *origin, words []*ir.Var) {
	if len(at) < len(c.dims) {
		l.count(l.m.Int(c.dims[len(at)]), func(i *ir.Instr) { l.markHeld(c, append(at, i), target, words) })
		return
	}
	b := &l.b
	c.read = true
	for _, a := range c.alts {
		if l.originOf(a.head) != target {
			continue
		}
		for i, word := range words {
			held := b.Select(b.Binary(ir.OpEq, b.Load(c.tag, at...), l.m.Int(a.tag)), l.m.Uint(1), l.m.Uint(0))
			// The pool's index is the first part of any reference into it. Another word's bit is shifted out.
			bit := b.Binary(ir.OpSub, b.Unsigned(b.Load(a.parts[0].leaf, at...)), l.m.Uint(uint32(32*i)))
			b.Store(word, b.Binary(ir.OpOr, b.Load(word), b.Binary(ir.OpShl, held, bit)))
		}
	}
}

// freeElement returns the index of an element of the pool that none of the loops around has marked.
func (l *lowerer) freeElement(target *origin) (index *ir.Instr) {
	b := &l.b
	for i := (target.size - 1) / 32; i >= 0; i-- {
		free := l.m.Uint(^uint32(0))
		for p := l.loopScope; p != nil; p = p.outer {
			if k := p.find(target); k != nil && k.busy != nil {
				free = b.Binary(ir.OpAnd, free, b.Not(k.busy[i]))
			}
		}
		lowest := b.Binary(ir.OpAdd, b.Apply(intrinsic.LowestBit, ir.Uint, free), l.m.Uint(uint32(32*i)))
		if index == nil {
			index = lowest
		} else {
			index = b.Select(b.Binary(ir.OpNe, free, l.m.Uint(0)), lowest, index)
		}
	}
	return b.Bitcast(ir.Int, index)
}

// resizePools gives each variable as many elements as its holders need. If it
// reports a change, the function has to be lowered afresh.
func (l *lowerer) resizePools(last bool) (resized bool) {
	need := map[*origin]int{}
	for _, k := range l.unit.kept {
		for _, c := range k.holders {
			n := 1
			for _, length := range c.dims {
				n = min(n*length, maxPool)
			}
			need[k.target] += n
		}
	}
	for _, k := range l.unit.kept {
		switch o, size := k.target, need[k.target]+1; {
		case size <= o.size:
		case (size > maxPool || last) && l.heap == nil:
			l.refuseUnbounded(o)
			return false
		case o.merged:
			o.owner.setPool(o.site, 1) // the copies for later passes now stand apart, and become the pool
			resized = true
		case size > maxPool || last:
			l.mustBeInEntry()
			o.owner.setPool(o.site, onHeap)
			resized = true
		default:
			o.owner.setPool(o.site, size)
			resized = true
		}
	}
	return resized
}

func (l *lowerer) refuseUnbounded(o *origin) {
	name := o.name
	if name == "" {
		name = "this value"
	}
	pos, site := l.b.Pos, l.b.Site
	l.b.Pos, l.b.Site = o.pos, o.calls
	l.errorf("each pass of a loop allocates %s anew, and more than %d of them may be in use at once, as in a linked list, which needs a heap; "+
		"use the elements of an array, or keep the value and not its address", name, maxPool-1)
	l.b.Pos, l.b.Site = pos, site
}
