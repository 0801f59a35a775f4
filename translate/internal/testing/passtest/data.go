package passtest

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// RandomData returns a program that copies parts of a random Go type from each
// kind of buffer into a slice, and hashes them too, so that a load and a store
// cannot be wrong in the same way.
func RandomData(seed int) *Program {
	const elements = 3
	d := data{Program: New(1), rand: newRand(seed), tidy: seed%2 == 0}
	s := d.shape(3)
	if size := s.layout.Size; size > 2 && size%4 != 0 { // no API binds such a slice
		s = d.structure([]shape{s, d.scalar(shader.Uint32)})
	}
	many := func(n int, padding byte) (bytes []byte) {
		for range n {
			bytes = append(bytes, d.bytes(s.layout, padding)...)
		}
		return bytes
	}
	d.zero = d.Load(d.Bind("zero", ir.Uniform, ir.Uint, Word, make([]byte, 4)))
	hashes := d.Slice("hashes", ir.Uint, Word, make([]byte, 4*8))
	dst := d.Slice("dst", s.t, s.layout, many(elements, 0))
	sources := []*ir.Var{
		d.Slice("slice", s.t, s.layout, many(elements, 0xee)),
		d.Bind("uniform", ir.Uniform, s.t, s.layout, many(1, 0xee)),
		d.Bind("value", ir.Storage, s.t, s.layout, many(1, 0xee)),
	}
	if s.layout.Size <= 128 {
		block := d.structure([]shape{s})
		sources = append(sources, d.Bind("push", ir.Push, block.t, block.layout, many(1, 0xee)))
	}
	for i := range 8 {
		src, path := sources[i%len(sources)], d.path(s.t)
		var first []*ir.Instr
		if src.Space == ir.Push {
			first = append(first, d.Int(0))
		} else if src.Type.IsUnsized() {
			first = append(first, d.index(elements))
		}
		x := d.Load(src, append(first, path...)...)
		d.Store(dst, x, append([]*ir.Instr{d.index(elements)}, path...)...)
		d.Store(hashes, d.hash(d.Unsigned(d.Length(dst)), x), d.Int(i))
	}
	return d.Program
}

type data struct {
	*Program
	rand *rand.Rand
	tidy bool      // prefer the types that targets can declare
	zero *ir.Instr // which the compiler cannot see through
}

type shape struct {
	t      *ir.Type
	layout *shader.Type
	align  uint32
}

var scalars = map[shader.Kind]struct {
	t           *ir.Type
	size, align uint32
}{
	shader.Bool: {ir.Bool, 1, 1}, shader.Int8: {ir.Int, 1, 1}, shader.Uint8: {ir.Uint, 1, 1},
	shader.Int16: {ir.Int, 2, 2}, shader.Uint16: {ir.Uint, 2, 2},
	shader.Int32: {ir.Int, 4, 4}, shader.Uint32: {ir.Uint, 4, 4}, shader.Float32: {ir.Float, 4, 4},
	shader.Int64: {ir.Vector(ir.Uint, 2), 8, 8}, shader.Complex64: {ir.Vector(ir.Float, 2), 8, 4},
	shader.Float64: {ir.Float, 8, 8}, // as under -float64=32
}

func (d *data) scalar(k shader.Kind) shape {
	s := scalars[k]
	return shape{s.t, &shader.Type{Kind: k, Size: s.size}, s.align}
}

func repeated(kind shader.Kind, t *ir.Type, elem shape) shape {
	return shape{t, &shader.Type{Kind: kind, Size: uint32(t.Len) * elem.layout.Size, Len: uint32(t.Len), Elem: elem.layout}, elem.align}
}

func (d *data) vector(k shader.Kind) shape {
	return repeated(shader.Vector, ir.Vector(scalars[k].t, pick(d.rand, 2, 3, 4, 4)), d.scalar(k))
}

func (d *data) shape(depth int) shape {
	switch n := d.rand.IntN(4 + 4*depth); {
	case n == 0 || n == 1 && d.tidy:
		return d.scalar(pick(d.rand, shader.Int32, shader.Uint32, shader.Float32, shader.Int64, shader.Complex64))
	case n == 1 || n == 2 && !d.tidy && d.rand.IntN(2) == 0:
		return d.scalar(pick(d.rand, shader.Bool, shader.Int8, shader.Uint8, shader.Int16, shader.Uint16, shader.Float64))
	case n == 2:
		column := d.vector(shader.Float32)
		return repeated(shader.Matrix, ir.Matrix(2+d.rand.IntN(3), column.t.Len), column)
	case n == 3 && !d.tidy:
		return d.vector(pick(d.rand, shader.Bool, shader.Float32))
	case n == 3:
		return d.vector(pick(d.rand, shader.Int32, shader.Float32))
	case n%3 == 0:
		elem := d.shape(depth - 1)
		length := 1 + d.rand.IntN(5)
		if elem.t.NumScalars() < 8 && d.rand.IntN(6) == 0 {
			length = 70
		}
		return repeated(shader.Array, d.Array(elem.t, length), elem)
	}
	members := make([]shape, 1+d.rand.IntN(4))
	for i := range members {
		members[i] = d.shape(d.rand.IntN(depth))
	}
	if depth == 3 && len(members) == 1 {
		members[0] = d.shape(2)
	}
	return d.structure(members)
}

// structure lays members out as Go does, in a tidy program with blank fields between some.
func (d *data) structure(members []shape) shape {
	s := shape{layout: &shader.Type{Kind: shader.Struct}, align: 1}
	pad := func(to uint32) {
		if d.tidy && len(members) > 1 && d.rand.IntN(3) > 0 {
			to = 16
		}
		s.layout.Size = (s.layout.Size + to - 1) / to * to
	}
	var fields []ir.Field
	for i, m := range members {
		pad(m.align)
		name := fmt.Sprint("F", i)
		fields = append(fields, ir.Field{Name: name, Type: m.t})
		s.layout.Members = append(s.layout.Members, shader.Member{Name: name, Offset: s.layout.Size, Type: m.layout})
		s.layout.Size += m.layout.Size
		s.align = max(s.align, m.align)
	}
	pad(s.align)
	s.t = ir.NewStruct("S", fields)
	return s
}

// bytes returns a random value.
func (d *data) bytes(layout *shader.Type, padding byte) (out []byte) {
	float := func() uint32 { return math.Float32bits(float32(d.rand.NormFloat64())) }
	switch layout.Kind {
	case shader.Bool:
		return []byte{byte(d.rand.IntN(2))}
	case shader.Float32, shader.Complex64:
		return binary.LittleEndian.AppendUint64(nil, uint64(float())<<32|uint64(float()))[:layout.Size]
	case shader.Float64:
		x := pick(d.rand, d.rand.NormFloat64(), 0, math.Inf(-1), 1e39, -1e-60, math.MaxFloat32, 1+0x1p-24, 1+0x3p-24, 2-0x1p-30)
		return binary.LittleEndian.AppendUint64(nil, math.Float64bits(x))
	case shader.Vector, shader.Matrix, shader.Array:
		for range layout.Len {
			out = append(out, d.bytes(layout.Elem, padding)...)
		}
		return out
	case shader.Struct:
		for range layout.Size {
			out = append(out, padding)
		}
		for _, m := range layout.Members {
			copy(out[m.Offset:], d.bytes(m.Type, padding))
		}
		return out
	}
	return binary.LittleEndian.AppendUint64(nil, d.rand.Uint64())[:layout.Size]
}

// index returns an index below n, which is most often not a constant.
func (d *data) index(n int) *ir.Instr {
	i := d.Int(d.rand.IntN(n))
	return pick(d.rand, i, d.Binary(ir.OpAdd, d.Bitcast(ir.Int, d.zero), i), d.Binary(ir.OpAdd, d.zero, d.Unsigned(i)))
}

func (d *data) path(t *ir.Type) (path []*ir.Instr) {
	for !t.IsScalar() && d.rand.IntN(4) > 0 {
		step := d.Int(d.rand.IntN(t.NumMembers()))
		if t.Kind == ir.KindArray || t.Kind == ir.KindMatrix {
			step = d.index(t.Len)
		}
		path, t = append(path, step), t.Member(int(step.Bits))
	}
	return path
}

func (d *data) hash(h, x *ir.Instr) *ir.Instr {
	if x.Type == ir.Bool {
		x = d.Select(x, d.Uint(1), d.Uint(0))
	}
	if x.Type.IsScalar() {
		return d.Binary(ir.OpAdd, d.Binary(ir.OpMul, h, d.Uint(31)), d.Unsigned(x))
	}
	for i := range x.Type.NumMembers() {
		if i < 5 || i == x.Type.NumMembers()-1 {
			h = d.hash(h, d.Extract(x, i))
		}
	}
	return h
}
