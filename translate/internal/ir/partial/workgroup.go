package partial

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// IsFilledFirst reports whether the invocations between them store to all of
// the workgroup variable v, and then meet at a barrier, before any reads it.
// It finds out by working out each store's indices for every invocation.
func IsFilledFirst(m *ir.Module, v *ir.Var, effects ir.Effects) bool {
	size := m.Info.WorkgroupSize
	f := filler{v: v, effects: effects, size: size, count: int(size[0] * size[1] * size[2]), values: map[*ir.Instr][]ir.Value{}}
	return f.block(m.Entry().Body, make([]bool, v.Type.NumScalars()))
}

type filler struct {
	v       *ir.Var
	effects ir.Effects
	size    [3]uint32
	count   int
	values  map[*ir.Instr][]ir.Value // in each invocation, or nil if that is not known
}

// block reports whether each read of the variable in b comes after it is filled. covered is what
// was stored on the way in. All invocations reach a barrier, so all have run what leads to it.
func (f *filler) block(b *ir.Block, covered []bool) bool {
	covered, start := slices.Clone(covered), 0
	for i, in := range b.Instrs {
		if in.Op == ir.OpBarrier || in.Blocks != nil && holdsBarrier(in) {
			f.cover(covered, b.Instrs[start:i], slices.Repeat([]bool{true}, f.count))
			if start = i; !slices.Contains(covered, false) && (in.Op == ir.OpBarrier || f.startsWithBarrier(in, b.Instrs[:i])) {
				return true
			}
			if slices.ContainsFunc(in.Blocks, func(inner *ir.Block) bool { return !f.block(inner, covered) }) {
				return false
			}
		} else if f.reads(in) {
			return false
		}
	}
	return true
}

func holdsBarrier(construct *ir.Instr) bool {
	for in := range construct.All() {
		if in.Op == ir.OpBarrier {
			return true
		}
	}
	return false
}

func (f *filler) reads(top *ir.Instr) (reads bool) {
	for in := range top.All() {
		f.effects.Accesses(in, func(v *ir.Var, write bool) { reads = reads || v == f.v && !write })
	}
	return reads
}

// startsWithBarrier reports whether in is a loop whose first pass is sure to come to a barrier before it does anything else.
func (f *filler) startsWithBarrier(in *ir.Instr, before []*ir.Instr) bool {
	if in.Op != ir.OpLoop || len(before) == 0 {
		return false
	}
	r := rehearsal{v: f.v, values: map[*ir.Instr]uint64{}, progress: progress{counters: map[*ir.Var]uint64{}}}
	if start := before[len(before)-1]; start.Op == ir.OpStore && start.Var != f.v {
		r.execute(start)
	}
	for _, x := range in.Blocks[0].Instrs {
		switch {
		case x.Op == ir.OpBarrier:
			return true
		case x.IsPure() || x.Op == ir.OpLoad && x.Var != f.v:
			r.execute(x)
		case x.Op != ir.OpIf:
			return false
		default:
			if cond, ok := r.known(x.Args[0]); !ok || len(x.Blocks[1-cond].Instrs) > 0 {
				return false
			}
		}
	}
	return false
}

// cover marks the scalars that the active invocations are sure to store to.
func (f *filler) cover(covered []bool, code []*ir.Instr, active []bool) {
	for _, in := range code {
		switch {
		case in.Op == ir.OpStore && in.Var == f.v:
			f.mark(covered, in, active)
		case in.Op != ir.OpIf:
		case !f.stores(in.Blocks[0]) && !f.stores(in.Blocks[1]):
		case f.known(in.Args[0]) != nil:
			for i, arm := range in.Blocks {
				taken := slices.Clone(active)
				for j, cond := range f.known(in.Args[0]) {
					taken[j] = taken[j] && cond[0] == uint64(1-i)
				}
				f.cover(covered, arm.Instrs, taken)
			}
		default:
			for _, store := range in.Blocks[0].Instrs {
				same := func(other *ir.Instr) bool {
					return other.Op == ir.OpStore && other.Var == f.v && slices.Equal(other.Path(), store.Path())
				}
				if same(store) && slices.ContainsFunc(in.Blocks[1].Instrs, same) {
					f.mark(covered, store, active)
				}
			}
		}
	}
}

func (f *filler) stores(b *ir.Block) bool {
	return slices.ContainsFunc(b.Instrs, func(in *ir.Instr) bool {
		return in.Var == f.v || in.Op == ir.OpIf && slices.ContainsFunc(in.Blocks, f.stores)
	})
}

func (f *filler) mark(covered []bool, store *ir.Instr, active []bool) {
	var indices [][]ir.Value
	for _, step := range store.Path() {
		if indices = append(indices, f.known(step)); f.known(step) == nil {
			return
		}
	}
invocations:
	for j := range f.count {
		t, at := f.v.Type, 0
		for _, index := range indices {
			i := index[j][0]
			if i >= uint64(t.NumMembers()) {
				continue invocations
			}
			t, at = t.Member(int(i)), at+t.ScalarOffset(int(i))
		}
		for k := 0; active[j] && k < t.NumScalars(); k++ {
			covered[at+k] = true
		}
	}
}

// known returns x in each invocation, if it depends only on the invocation's place in its workgroup.
func (f *filler) known(x *ir.Instr) []ir.Value {
	values, done := f.values[x]
	if done {
		return values
	}
	f.values[x] = nil
	var each func(j uint32) ir.Value
	switch {
	case x.IsConst():
		c := ir.Flatten(nil, x)
		each = func(uint32) ir.Value { return c }
	case x.Op == ir.OpLoad && x.Var.Builtin == ir.LocalIndex:
		each = func(j uint32) ir.Value { return ir.Value{uint64(j)} }
	case x.Op == ir.OpLoad && x.Var.Builtin == ir.LocalID && len(x.Args) == 0:
		each = func(j uint32) ir.Value {
			return ir.Value{uint64(j % f.size[0]), uint64(j / f.size[0] % f.size[1]), uint64(j / f.size[0] / f.size[1])}
		}
	case x.IsPure() && len(x.Args) > 0 && !x.Type.IsFloat() && !slices.ContainsFunc(x.Args, func(a *ir.Instr) bool { return f.known(a) == nil }):
		operands, args := make([][]ir.Value, len(x.Args)), make([]ir.Value, len(x.Args))
		for i, a := range x.Args {
			operands[i] = f.known(a)
		}
		each = func(j uint32) ir.Value {
			for i := range args {
				args[i] = operands[i][j]
			}
			return ir.Eval(x, args)
		}
	default:
		return nil
	}
	values = make([]ir.Value, f.count)
	for j := range values {
		values[j] = each(uint32(j))
	}
	f.values[x] = values
	return values
}
