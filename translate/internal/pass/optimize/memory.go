package optimize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/undo"
)

// A memory is what Forward knows of the contents of variables at one point. Its changes can be undone.
type memory struct {
	m     *ir.Module
	roots map[*ir.Var]*known
	clock int
	log   undo.Log[change]
}

// A change records the old state of an entry, or else the index of a member that was added to it.
type change struct {
	k     *known
	old   known
	added *ir.Instr
}

// A known is an entry in the tree that describes the contents of a variable. It is for the whole, or for one member.
type known struct {
	base    *ir.Instr         // its value, except where a member overrides it, or nil
	members map[uint64]*known // at constant indices
	dynamic map[*ir.Instr]*known
	changed bool // members differ from base
	varying bool // an attempt to rebuild the whole from its members has failed
	version int  // of a whole variable: it changes with every write
}

func (c change) Undo() {
	switch {
	case c.added == nil:
		*c.k = c.old
	case c.added.IsConst():
		delete(c.k.members, c.added.Bits)
	default:
		delete(c.k.dynamic, c.added)
	}
}

func (mem *memory) set(k *known, to known) {
	to.version = k.version
	mem.log.Add(change{k: k, old: *k})
	*k = to
}

func (mem *memory) root(v *ir.Var) *known {
	if mem.roots[v] == nil {
		mem.roots[v] = &known{}
	}
	return mem.roots[v]
}

func (k *known) find(step *ir.Instr) *known {
	if step.IsConst() {
		return k.members[step.Bits]
	}
	return k.dynamic[step]
}

// child returns the entry for a member of k, adding it if need be.
func (mem *memory) child(k *known, step *ir.Instr, base func() *ir.Instr) *known {
	c := k.find(step)
	switch {
	case c != nil:
		return c
	case step.IsConst():
		if c = (&known{base: base()}); k.members == nil {
			k.members = map[uint64]*known{}
		}
		k.members[step.Bits] = c
	default:
		if c = (&known{}); k.dynamic == nil {
			k.dynamic = map[*ir.Instr]*known{}
		}
		k.dynamic[step] = c
	}
	mem.log.Add(change{k: k, added: step})
	return c
}

// remember records that reading v at path gave x.
func (mem *memory) remember(v *ir.Var, path []*ir.Instr, x *ir.Instr) {
	k := mem.root(v)
	for _, step := range path {
		k = mem.child(k, step, func() *ir.Instr { return nil })
	}
	mem.set(k, known{base: x, members: k.members, dynamic: k.dynamic})
}

// write records that v at path now holds x, or something unknown if x is nil.
func (mem *memory) write(b *ir.Builder, v *ir.Var, path []*ir.Instr, x *ir.Instr) {
	k := mem.root(v)
	mem.set(k, *k)
	mem.clock++
	k.version = mem.clock
	for i, step := range path {
		// The write may touch any member whose index is not known to differ.
		next := known{}
		if step.IsConst() && (k.base == nil || step.Bits < uint64(k.base.Type.NumMembers())) {
			next = known{base: k.base, members: k.members, changed: true}
		} else if same := k.dynamic[step]; same != nil {
			next.dynamic = map[*ir.Instr]*known{step: same}
		}
		mem.set(k, next)
		parent := k
		k = mem.child(k, step, func() *ir.Instr {
			if parent.base == nil || i == len(path)-1 {
				return nil
			}
			return b.Extract(parent.base, int(step.Bits))
		})
	}
	mem.set(k, known{base: x})
}

// maxAssembled is the most members that a value which is not constant is rebuilt from.
const maxAssembled = 16

// whole returns the value of type t that k describes, or nil.
func (mem *memory) whole(b *ir.Builder, k *known, t *ir.Type) *ir.Instr {
	if !k.changed {
		return k.base
	}
	n := t.NumMembers()
	if k.varying || n == 0 || k.base == nil && len(k.members) < n || n > maxAssembled*(len(k.members)+1) {
		return nil
	}
	members := make([]*ir.Instr, n)
	for i := range members {
		if c := k.members[uint64(i)]; c != nil {
			members[i] = mem.whole(b, c, t.Member(i))
		} else if k.base != nil && (k.base.IsConst() || k.base.Op == ir.OpConstruct || t.Kind == ir.KindVector) {
			members[i] = b.Extract(k.base, i)
		}
		if members[i] == nil || n > maxAssembled && !members[i].IsConst() {
			next := *k
			next.varying = true // so that the next load does not try again
			mem.set(k, next)
			return nil
		}
	}
	x := b.Construct(t, members...)
	mem.set(k, known{base: x, members: k.members, dynamic: k.dynamic})
	return x
}

// read returns the value that is known to hold what v has at path, and the rest of the path within that.
func (mem *memory) read(b *ir.Builder, v *ir.Var, path []*ir.Instr) (x *ir.Instr, rest []*ir.Instr) {
	k, t := mem.root(v), v.Type
	for i, step := range path {
		c := k.find(step)
		switch {
		case c == nil && step.IsConst():
			return k.base, path[i:]
		case c == nil:
			return mem.whole(b, k, t), path[i:]
		}
		k, t = c, t.Member(int(step.Bits))
	}
	return mem.whole(b, k, t), nil
}
