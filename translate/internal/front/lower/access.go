package lower

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// The user's vectors and matrices are arrays and structs in Go. This file bridges the difference where memory holds
// them as the GPU's own: Go may index a vector at run time, and may count through a matrix with one index.

// declareLayout makes the type of the buffer v and its layout agree on what is a vector or a matrix. A uniform takes the
// layout's word for it, which packs it tightly. Storage keeps the IR's type, since it may be indexed and written.
func (l *lowerer) declareLayout(v *ir.Var) {
	if v.Space == ir.Storage {
		v.Layout = layoutLike(v.Layout, v.Type)
	} else if t := l.typeLike(v.Type, v.Layout); t != v.Type {
		l.declared[v], v.Type = v.Type, t
	}
}

// typeLike returns t with a vector or a matrix wherever layout has one.
func (l *lowerer) typeLike(t *ir.Type, layout *shader.Type) *ir.Type {
	switch layout.Kind {
	case shader.Vector:
		return ir.Vector(t.Member(0), int(layout.Len))
	case shader.Matrix:
		return ir.Matrix(int(layout.Len), int(layout.Elem.Len))
	case shader.Array:
		return l.m.Array(l.typeLike(t.Elem, layout.Elem), t.Len)
	case shader.Struct:
		fields := slices.Clone(t.Fields)
		for i := range fields {
			fields[i].Type = l.typeLike(fields[i].Type, layout.Members[i].Type)
		}
		if !slices.Equal(fields, t.Fields) {
			return ir.NewStruct(t.Name, fields)
		}
	}
	return t
}

// layoutLike returns layout with an array or a struct wherever t has one.
func layoutLike(layout *shader.Type, t *ir.Type) *shader.Type {
	out := *layout
	switch t.Kind {
	case ir.KindArray:
		if layout.Kind == shader.Matrix && t.Elem == ir.Float {
			out.Len, out.Elem = uint32(t.Len), layout.Elem.Elem
		}
		out.Kind, out.Elem = shader.Array, layoutLike(out.Elem, t.Elem)
	case ir.KindStruct:
		out.Kind, out.Len, out.Elem, out.Members = shader.Struct, 0, nil, slices.Clone(layout.Members)
		for i := range out.Members {
			out.Members[i].Type = layoutLike(out.Members[i].Type, t.Member(i))
		}
	}
	return &out
}

// regroup converts between a matrix and the array of its elements.
func (l *lowerer) regroup(x *ir.Instr, t *ir.Type) *ir.Instr {
	members := make([]*ir.Instr, t.NumMembers())
	for i := range members {
		if t.Elem == ir.Float {
			rows := x.Type.Elem.Len
			members[i] = l.b.Extract(l.b.Extract(x, i/rows), i%rows)
			continue
		}
		column := make([]*ir.Instr, t.Elem.Len)
		for row := range column {
			column[row] = l.b.Extract(x, i*len(column)+row)
		}
		members[i] = l.b.Construct(t.Elem, column...)
	}
	return l.b.Construct(t, members...)
}

// plainIndex returns an index as a number to compute with.
func (l *lowerer) plainIndex(index *ir.Instr) *ir.Instr {
	if index.Op == ir.OpWithin {
		return l.b.Select(index.Args[0], index.Args[1], l.m.Int(-1))
	}
	return index
}

// splitLane takes the last step off path if that chooses a vector's component at run time, or is out of range.
func (l *lowerer) splitLane(v *ir.Var, path []*ir.Instr) (vector []*ir.Instr, lane *ir.Instr) {
	if len(path) == 0 {
		return path, nil
	}
	vector, lane = slices.Clip(path[:len(path)-1]), path[len(path)-1]
	switch t := v.Type.At(vector); {
	case t.Kind == ir.KindMatrix && l.declared[v] != nil && l.declared[v].At(path) == ir.Float:
		i, rows := l.b.Unsigned(l.plainIndex(lane)), l.m.Uint(uint32(t.Elem.Len))
		return l.splitLane(v, append(vector, l.b.Binary(ir.OpDiv, i, rows), l.b.Bitcast(ir.Int, l.b.Binary(ir.OpRem, i, rows))))
	case t.Kind != ir.KindVector || lane.IsConst() && lane.Bits < uint64(t.Len):
		return path, nil
	}
	return vector, l.plainIndex(lane)
}

// loadAt reads v at a path that follows its Go type.
func (l *lowerer) loadAt(v *ir.Var, path []*ir.Instr) *ir.Instr {
	path, lane := l.splitLane(v, path)
	if lane == nil {
		return l.b.Load(v, path...)
	}
	result := l.b.Load(v, append(path, l.m.Int(0))...)
	for i := 1; i < v.Type.At(path).Len; i++ {
		result = l.b.Select(l.b.Binary(ir.OpEq, lane, l.m.Int(i)), l.b.Load(v, append(path, l.m.Int(i))...), result)
	}
	return result
}

// storeAt writes x to v at a path that follows its Go type.
func (l *lowerer) storeAt(v *ir.Var, path []*ir.Instr, x *ir.Instr) {
	path, lane := l.splitLane(v, path)
	if lane == nil {
		l.b.Store(v, l.reshape(x, v.Type.At(path)), path...)
		return
	}
	for i := range v.Type.At(path).Len {
		chosen, at := l.b.Binary(ir.OpEq, lane, l.m.Int(i)), append(path, l.m.Int(i))
		if v.IsPrivate() {
			l.b.Store(v, l.b.Select(chosen, x, l.b.Load(v, at...)), at...)
		} else {
			l.b.If(chosen, func() { l.b.Store(v, x, at...) }, nil)
		}
	}
}
