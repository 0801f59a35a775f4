package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Retyped reads and writes a variable that a target stores in another type than the code takes it to have.
// The two have the same members, down to the leaves. An access to what holds a leaf is taken apart.
type Retyped struct {
	*ir.Builder
	Var   *ir.Var
	Plain *ir.Type // as the code has it
	Leaves
}

// Leaves reads and writes the parts of a Retyped variable that differ in more than their members' types.
type Leaves interface {
	Is(stored *ir.Type) bool
	LoadLeaf(path []*ir.Instr, plain *ir.Type) *ir.Instr
	StoreLeaf(path []*ir.Instr, x *ir.Instr)
}

// maxUnrolled is the longest array that is copied without a loop.
const maxUnrolled = 8

// Access emits what takes the place of a Load or a Store, and returns the value of a Load.
func (r Retyped) Access(in *ir.Instr) *ir.Instr {
	if in.Op == ir.OpLoad {
		return r.load(in.Path())
	}
	r.store(in.Path(), in.Stored())
	return nil
}

func extended(path []*ir.Instr, step *ir.Instr) []*ir.Instr { return append(slices.Clip(path), step) }

func (r Retyped) load(path []*ir.Instr) *ir.Instr {
	t := r.Plain.At(path)
	switch stored := r.Var.Type.At(path); {
	case stored == t:
		return InRange(r.Load(r.Var, path...))
	case r.Is(stored):
		return r.LoadLeaf(path, t)
	case t.Len > maxUnrolled:
		local := r.Func.NewLocal("copy", t)
		r.For(r.Int(0), r.Int(t.Len), r.Int(1), func(i *ir.Instr) { InRange(r.Store(local, r.load(extended(path, i)), i)) })
		return r.Load(local)
	}
	members := make([]*ir.Instr, t.NumMembers())
	for i := range members {
		members[i] = r.load(extended(path, r.Int(i)))
	}
	return r.Construct(t, members...)
}

func (r Retyped) store(path []*ir.Instr, x *ir.Instr) {
	switch stored := r.Var.Type.At(path); {
	case stored == x.Type:
		InRange(r.Store(r.Var, x, path...))
	case r.Is(stored):
		r.StoreLeaf(path, x)
	case stored.Len > maxUnrolled:
		local := r.Func.NewLocal("copy", x.Type)
		r.Store(local, x)
		r.For(r.Int(0), r.Int(stored.Len), r.Int(1), func(i *ir.Instr) { r.store(extended(path, i), InRange(r.Load(local, i))) })
	default:
		for i := range stored.NumMembers() {
			r.store(extended(path, r.Int(i)), r.Extract(x, i))
		}
	}
}
