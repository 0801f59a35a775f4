package lower

import (
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/rewrite"
)

// Structure is recovered from the dominator tree. A node with one way in is
// emitted where it is jumped to. Any other follows a Scope that its dominator
// opens, and is reached by breaking out of that. The markers of package rewrite
// say which nodes the source has inside each loop.

// A node is a basic block, or the part of one from a landing on.
type node struct {
	block  *ssa.BasicBlock
	instrs []ssa.Instruction
	succs  []*node
	preds  []*node // but for those that loop back
	idom   *node
	order  int // in reverse postorder, from 1

	landing   token.Pos // of its Landing marker, if it has one
	continued bool      // it is the post statement of a loop that has a continue

	loop     *loop   // the innermost that it is in
	follower bool    // it is reached by a break, and not emitted where it is jumped to
	inner    []*node // followers that come after this node
	outer    []*node // and those that come after the loop that it heads
}

// A loop is a cycle of nodes with one entrance, and the nodes that the source has inside it.
type loop struct {
	header     *node
	parent     *loop
	latches    []*node
	start, end token.Pos // of a for statement; a loop of gotos has none
}

func (n *node) isHeader() bool { return n.loop != nil && n.loop.header == n }

// phis yields those that n begins with.
func (n *node) phis() iter.Seq[*ssa.Phi] {
	return func(yield func(*ssa.Phi) bool) {
		for _, instr := range n.instrs {
			if phi, ok := instr.(*ssa.Phi); !ok || !yield(phi) {
				return
			}
		}
	}
}

func (lp *loop) contains(inner *loop) bool {
	for inner != nil && inner.header.order > lp.header.order {
		inner = inner.parent
	}
	return inner == lp
}

// structure returns the entry node of fn, or else a block that jumps into the middle of a loop.
func structure(fn *ssa.Function) (entry *node, irreducible *ssa.BasicBlock) {
	nodes := reversePostorder(split(fn))
	var loops []*loop
	for _, n := range nodes {
		for _, s := range n.succs {
			switch {
			case s.order > n.order:
				s.preds = append(s.preds, n)
			case !s.block.Dominates(n.block):
				return nil, s.block
			default:
				if s.loop == nil {
					s.loop = newLoop(s)
					loops = append(loops, s.loop)
				}
				s.loop.latches = append(s.loop.latches, n)
			}
		}
	}
	slices.SortFunc(loops, func(a, b *loop) int { return b.header.order - a.header.order })
	for _, lp := range loops {
		lp.claimCycles()
	}
	for _, n := range nodes[1:] {
		n.joinSourceLoop()
		n.place()
	}
	return nodes[0], nil
}

// split makes the nodes, and returns the first.
func split(fn *ssa.Function) *node {
	first, last := make([]*node, len(fn.Blocks)), make([]*node, len(fn.Blocks))
	for _, b := range fn.Blocks {
		n, start, begun := &node{block: b}, 0, false
		first[b.Index] = n
		for i, instr := range b.Instrs {
			if kind := rewrite.MarkerOf(instr).Kind; kind == rewrite.Landing || kind == rewrite.Continued {
				if begun {
					next := &node{block: b, idom: n}
					n.instrs, n.succs, n, start = b.Instrs[start:i], []*node{next}, next, i
				}
				n.landing, n.continued = instr.Pos(), kind == rewrite.Continued
			}
			_, isPhi := instr.(*ssa.Phi)
			begun = begun || !isPhi
		}
		n.instrs, last[b.Index] = b.Instrs[start:], n
	}
	for _, b := range fn.Blocks {
		for _, s := range b.Succs {
			last[b.Index].succs = append(last[b.Index].succs, first[s.Index])
		}
		if d := b.Idom(); d != nil {
			first[b.Index].idom = last[d.Index]
		}
	}
	return first[0]
}

func reversePostorder(entry *node) []*node {
	var nodes []*node
	var visit func(*node)
	visit = func(n *node) {
		n.order = -1
		for _, s := range slices.Backward(n.succs) {
			if s.order == 0 {
				visit(s)
			}
		}
		nodes = append(nodes, n)
	}
	visit(entry)
	slices.Reverse(nodes)
	for i, n := range nodes {
		n.order = i + 1
	}
	return nodes
}

func newLoop(header *node) *loop {
	lp := &loop{header: header}
	for _, instr := range header.instrs {
		if m := rewrite.MarkerOf(instr); m.Kind == rewrite.Head {
			lp.start, lp.end = instr.Pos(), token.Pos(m.Number)
			break
		}
	}
	return lp
}

// claimCycles gives lp the nodes that can come back to its header. Inner loops have had their turn.
func (lp *loop) claimCycles() {
	work := slices.Clone(lp.latches)
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if n.loop == nil {
			n.loop = lp
			work = append(work, n.preds...)
			continue
		}
		outermost := n.loop
		for outermost.parent != nil {
			outermost = outermost.parent
		}
		if outermost != lp {
			outermost.parent = lp
			work = append(work, outermost.header.preds...)
		}
	}
}

// joinSourceLoop puts n in the loop that the source has it in, though it may never come back to the header.
func (n *node) joinSourceLoop() {
	lp := n.preds[0].loop
	outside := func(p *node) bool { return !lp.contains(p.loop) }
	for lp != nil && (!lp.start.IsValid() || n.landing.IsValid() && (n.landing < lp.start || n.landing >= lp.end) || slices.ContainsFunc(n.preds, outside)) {
		lp = lp.parent
	}
	around := &n.loop
	if n.isHeader() {
		around = &n.loop.parent
	}
	if lp != nil && (*around == nil || (*around).header.order < lp.header.order) {
		*around = lp
	}
}

// place decides where n is emitted.
func (n *node) place() {
	var left *loop
	for lp := n.idom.loop; lp != nil && !lp.contains(n.loop); lp = lp.parent {
		left = lp
	}
	switch {
	case left != nil:
		n.follower, left.header.outer = true, append(left.header.outer, n)
	case len(n.preds) > 1:
		n.follower, n.idom.inner = true, append(n.idom.inner, n)
	}
}
