package lower

import (
	"go/types"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Most of an arena is spare room, and the copies that append has left behind.
// A compactor finds the rows that a variable leads to, so that only they become a table.
type compactor struct {
	*lowerer
	contents map[*ir.Var]ir.Value
	live     map[*arena][]bool
	before   map[*arena][]int // how many live rows come before each row, and before the end
	tags     map[*cell]map[int]bool
	visited  map[*cell]bool
}

func (l *lowerer) newCompactor(root *cell, arenas []*arena, contents map[*ir.Var]ir.Value) *compactor {
	k := &compactor{l, contents, map[*arena][]bool{}, map[*arena][]int{}, map[*cell]map[int]bool{}, map[*cell]bool{}}
	if len(arenas) == 0 {
		return k
	}
	for _, a := range arenas {
		k.live[a] = make([]bool, a.size())
	}
	k.markAll(root)
	for _, a := range arenas {
		before := make([]int, a.size()+1)
		for i, live := range k.live[a] {
			if before[i+1] = before[i]; live {
				before[i+1]++
			}
		}
		k.before[a] = before
	}
	return k
}

func (k *compactor) markAll(c *cell) {
	if c == nil || c.global || k.visited[c] {
		return
	}
	k.visited[c] = true
	n := 1
	for _, length := range c.dims {
		n *= length
	}
	for i := range n {
		k.mark(c, i)
	}
}

// mark follows the references in element i of c, which counts through all the arrays that c is within.
func (k *compactor) mark(c *cell, i int) {
	if is[*types.Array](c.typ) && c.members != nil {
		for j := range numMembers(c.typ) {
			k.mark(c.members[0], i*numMembers(c.typ)+j)
		}
		return
	}
	for _, m := range c.members {
		k.mark(m, i)
	}
	if c.tag == nil {
		return
	}
	if k.tags[c] == nil {
		k.tags[c] = map[int]bool{}
	}
	tag := int(k.contents[c.tag][i])
	k.tags[c][tag] = true
	for _, x := range c.alts {
		if x.tag == tag {
			k.markTarget(x, i)
		}
	}
}

func (k *compactor) markTarget(x *cellAlt, i int) {
	for _, part := range x.parts {
		k.mark(part, i)
	}
	a, ofRows := k.arenaOf(x.head)
	if a == nil {
		if k.originOf(x.head) != nil {
			k.markAll(x.root().cell)
		}
		return
	}
	part := func(j int) int { return int(k.contents[x.parts[j].leaf][i]) }
	start, end := part(0), part(0)+1
	if ofRows {
		// Go does not say how much room append leaves, so what has never been in a slice can go.
		for end = start + part(2); end > start+part(1) && k.contents[a.reached][end-1] == 0; {
			end--
		}
	}
	for row := start; row < min(end, a.size()); row++ {
		if !k.live[a][row] {
			k.live[a][row] = true
			k.mark(a.rows, row)
		}
	}
}

// cell drops the alternatives that c never is, and renumbers the rows that it refers to.
// That includes what is left over from earlier values, as a nil slice that is indexed goes there.
func (k *compactor) cell(c *cell) {
	if tags := k.tags[c]; tags != nil {
		c.alts = slices.DeleteFunc(c.alts, func(x *cellAlt) bool { return !tags[x.tag] })
	}
	for _, x := range c.alts {
		a, ofRows := k.arenaOf(x.head)
		if a == nil {
			continue
		}
		before, starts := k.before[a], k.contents[x.parts[0].leaf]
		moved := func(row uint64) uint64 { return uint64(before[min(row, uint64(a.size()))]) }
		for i, start := range starts {
			if !ofRows {
				starts[i] = min(moved(start), max(moved(uint64(a.size())), 1)-1)
				continue
			}
			starts[i] = moved(start)
			for _, part := range x.parts[1:] {
				count := k.contents[part.leaf]
				count[i] = moved(start+count[i]) - starts[i]
			}
		}
	}
}

// variable cuts v down to its live rows, if it is a part of an arena. An array has at least one.
func (k *compactor) variable(v *ir.Var) {
	a := k.origins[v].arena
	if a == nil {
		return
	}
	width := v.Type.Elem.NumScalars()
	var kept ir.Value
	for row, live := range k.live[a] {
		if live {
			kept = append(kept, k.contents[v][row*width:][:width]...)
		}
	}
	if kept == nil {
		kept = make(ir.Value, width)
	}
	v.Type, k.contents[v] = k.m.Array(v.Type.Elem, len(kept)/width), kept
}
