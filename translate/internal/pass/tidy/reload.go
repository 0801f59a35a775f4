package tidy

import (
	"cmp"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/undo"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Reload rematerializes values, so that the text needs fewer temporaries. The optimizer forwards stores and merges
// loads, which would print as "float t = x; x = t + y; use(t)". Reload reads a
// variable again at each use where it is known to hold the value, and repeats
// operations that cost nothing, such as v.x.
var Reload = pass.Pass{Name: "reload", Needs: ir.SimpleJumps, Leaves: ir.Reloaded, Run: func(m *ir.Module) {
	effects := m.Effects()
	for _, f := range m.Funcs {
		r := reloader{effects: effects, uses: f.Uses(), holders: ir.NewSide[[]holder](f), origins: ir.NewSide[*ir.Instr](f)}
		r.block(f.Body)
		pass.DropUnused(f)
	}
}}

type reloader struct {
	effects ir.Effects
	uses    *ir.Side[int]
	holders *ir.Side[[]holder]
	changed undo.Map[varPart, int] // when each was last written
	origins *ir.Side[*ir.Instr]    // the value that each repetition stands for
	clock   int
}

// A holder is a place that has held a value since some time.
type holder struct {
	v     *ir.Var
	path  []*ir.Instr
	since int
}

// A varPart is one member of a variable, or one of the two below.
type varPart struct {
	v      *ir.Var
	member int
}

const (
	everyMember = -1 // the whole variable, or a member whose index is not known
	someMember  = -2 // changes whenever any member does
)

// maxRepeats bounds the operations that are repeated for one operand, and the holders tried for it.
const maxRepeats = 4

func (r *reloader) block(b *ir.Block) {
	var held []*ir.Instr
	for in := range b.Drain() {
		value := r.copied(in)
		for i, a := range in.Args {
			if r.isFree(a, maxRepeats) {
				in.Args[i] = r.repeat(b, a, in, maxRepeats)
				r.origins.Set(in.Args[i], a)
			}
		}
		b.Instrs = append(b.Instrs, in)
		r.construct(in)
		r.write(in)
		if value != nil {
			r.clock++
			r.holders.Set(value, append(r.holders.Get(value), holder{in.Var, in.Path(), r.clock}))
			held = append(held, value)
		}
	}
	for _, value := range held {
		all := r.holders.Get(value)
		r.holders.Set(value, all[:len(all)-1])
	}
}

// copied returns the value that the place which in accesses holds afterwards, if the place is as good a name for it.
func (r *reloader) copied(in *ir.Instr) *ir.Instr {
	if in.Op != ir.OpLoad && in.Op != ir.OpStore || !ir.AllConst(in.Path()) {
		return nil
	}
	if space := in.Var.Space; space == ir.Storage || space == ir.Workgroup || space == ir.Output {
		return nil
	}
	value := in
	if in.Op == ir.OpStore {
		value = in.Stored()
	}
	if !value.InBlock() || value.Name != "" && value.Name != in.Var.Name {
		return nil
	}
	if value == in {
		in.Name = ""
	}
	return value
}

func (r *reloader) construct(in *ir.Instr) {
	if in.Op == ir.OpLoop {
		mark := r.changed.Mark()
		for _, inner := range in.Blocks {
			for x := range inner.All() {
				r.write(x)
			}
		}
		parts := r.rollBack(mark)
		for _, inner := range in.Blocks {
			r.change(parts...)
			r.block(inner)
		}
		r.change(parts...)
		return
	}
	var parts []varPart
	for _, arm := range in.Blocks {
		mark := r.changed.Mark()
		r.block(arm)
		if written := r.rollBack(mark); arm.Jump() == nil {
			parts = append(parts, written...)
		}
	}
	r.change(parts...)
}

// rollBack forgets the changes since mark, and returns the parts that they touched.
func (r *reloader) rollBack(mark int) (parts []varPart) {
	seen := map[varPart]bool{}
	for _, c := range r.changed.Since(mark) {
		if !seen[c.Key] {
			seen[c.Key] = true
			parts = append(parts, c.Key)
		}
	}
	r.changed.RollBack(mark)
	return parts
}

func (r *reloader) change(parts ...varPart) {
	r.clock++
	for _, part := range parts {
		r.changed.Set(part, r.clock)
	}
}

func (r *reloader) write(in *ir.Instr) {
	r.effects.Accesses(in, func(v *ir.Var, write bool) {
		if !write || !v.IsPrivate() {
			return
		}
		member := everyMember
		if path := in.Path(); len(path) > 0 && path[0].IsConst() {
			member = int(path[0].Bits)
		}
		r.change(varPart{v, member}, varPart{v, someMember})
	})
}

// holderOf returns the oldest place that still holds value, among the last few.
func (r *reloader) holderOf(value *ir.Instr) (holder, bool) {
	all := r.holders.Get(value)
	for _, h := range all[max(0, len(all)-maxRepeats):] {
		member := someMember
		if len(h.path) > 0 {
			member = int(h.path[0].Bits)
		}
		if h.since > max(r.changed.Get(varPart{h.v, member}), r.changed.Get(varPart{h.v, everyMember})) {
			return h, true
		}
	}
	return holder{}, false
}

// isFree reports whether value can be had here from a variable, or by repeating what costs nothing.
func (r *reloader) isFree(value *ir.Instr, budget int) bool {
	if _, ok := r.holderOf(value); ok {
		return true
	}
	if value.Name != "" || budget == 0 {
		return false
	}
	switch value.Op {
	case ir.OpSplat:
		return true
	case ir.OpExtract, ir.OpSwizzle, ir.OpBitcast:
		x := r.operand(value)
		// A load that has gone stale would need a temporary, however many uses it has.
		return !x.InBlock() || x.Name != "" || r.isFree(x, budget-1) || r.uses.Get(x) > 1 && len(r.holders.Get(x)) == 0
	}
	return false
}

// operand returns the first operand of value, as it was before this pass.
func (r *reloader) operand(value *ir.Instr) *ir.Instr {
	return cmp.Or(r.origins.Get(value.Args[0]), value.Args[0])
}

// repeat appends to b what yields value, which is free, for user.
func (r *reloader) repeat(b *ir.Block, value, user *ir.Instr, budget int) *ir.Instr {
	out := &ir.Instr{Type: value.Type, Pos: user.Pos, Site: user.Site}
	if h, ok := r.holderOf(value); ok {
		out.Op, out.Var, out.Args, out.Safe = ir.OpLoad, h.v, slices.Clone(h.path), ir.AllSafe
	} else {
		x := r.operand(value)
		if r.isFree(x, budget-1) {
			x = r.repeat(b, x, user, budget-1)
		}
		out.Op, out.Bits, out.Args = value.Op, value.Bits, []*ir.Instr{x}
	}
	b.Instrs = append(b.Instrs, out)
	return out
}
