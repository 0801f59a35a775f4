package ir

import (
	"fmt"
	"strings"
)

// A Kind is the class of a Type.
type Kind uint8

// The kinds of type.
const (
	KindBool Kind = iota
	KindInt
	KindUint
	KindFloat
	KindDouble
	KindVector
	KindMatrix
	KindArray
	KindStruct
)

// A Type is compared by address. Instructions without a value have a nil Type.
type Type struct {
	Kind   Kind
	Len    int   // components, columns or elements; 0 for a buffer's array, whose length the host sets
	Elem   *Type // a vector's scalar, a matrix's column or an array's element
	Name   string
	Fields []Field

	// Synthetic marks a struct that the compiler made up, which passes may take apart.
	Synthetic bool

	scalars int
}

// A Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
}

// The scalar types.
var (
	Bool   = &Type{Kind: KindBool, scalars: 1}
	Int    = &Type{Kind: KindInt, scalars: 1}
	Uint   = &Type{Kind: KindUint, scalars: 1}
	Float  = &Type{Kind: KindFloat, scalars: 1}
	Double = &Type{Kind: KindDouble, scalars: 1}
)

var vectors, matrices = func() (v [KindDouble + 1][5]*Type, m [5][5]*Type) {
	for _, s := range []*Type{Bool, Int, Uint, Float, Double} {
		v[s.Kind][1] = s
		for n := 2; n <= 4; n++ {
			v[s.Kind][n] = &Type{Kind: KindVector, Len: n, Elem: s, scalars: n}
		}
	}
	for c := 2; c <= 4; c++ {
		for r := 2; r <= 4; r++ {
			m[c][r] = &Type{Kind: KindMatrix, Len: c, Elem: v[KindFloat][r], scalars: c * r}
		}
	}
	return v, m
}()

// Vector returns the vector of n scalars, or the scalar itself if n is 1.
func Vector(scalar *Type, n int) *Type { return vectors[scalar.Kind][n] }

// Matrix returns the column-major matrix of floats.
func Matrix(cols, rows int) *Type { return matrices[cols][rows] }

// NewStruct returns a struct type distinct from all others. It needs at least one field.
func NewStruct(name string, fields []Field) *Type {
	t := &Type{Kind: KindStruct, Name: name, Fields: fields}
	for _, f := range fields {
		t.scalars += f.Type.scalars
	}
	return t
}

type arrayKey struct {
	elem *Type
	len  int
}

// Array returns the array of n elems, or for n = 0 a buffer's unsized array.
func (m *Module) Array(elem *Type, n int) *Type {
	key := arrayKey{elem, n}
	t := m.pool.arrays[key]
	if t == nil {
		t = &Type{Kind: KindArray, Len: n, Elem: elem, scalars: n * elem.scalars}
		m.pool.arrays[key] = t
	}
	return t
}

// IsScalar reports whether t is a bool or a number.
func (t *Type) IsScalar() bool { return t.Kind <= KindDouble }

// IsNumeric reports whether t is a scalar or a vector, which is what operators take.
func (t *Type) IsNumeric() bool { return t.Kind <= KindVector }

// IsInteger reports whether t is an integer or a vector of them.
func (t *Type) IsInteger() bool { s := t.Scalar(); return s == Int || s == Uint }

// IsFloat reports whether t is a float or a double, or a vector of them.
func (t *Type) IsFloat() bool { s := t.Scalar(); return s == Float || s == Double }

// IsUnsized reports whether t is a buffer's array.
func (t *Type) IsUnsized() bool { return t.Kind == KindArray && t.Len == 0 }

// Scalar returns a vector's component type, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.Kind == KindVector {
		return t.Elem
	}
	return t
}

// Lanes returns a vector's length, and 1 for any other type.
func (t *Type) Lanes() int {
	if t.Kind == KindVector {
		return t.Len
	}
	return 1
}

// WithScalar returns the type of t's shape whose components are s.
func (t *Type) WithScalar(s *Type) *Type { return Vector(s, t.Lanes()) }

// NumMembers returns how many fields, elements, columns or components t has.
func (t *Type) NumMembers() int {
	if t.Kind == KindStruct {
		return len(t.Fields)
	}
	return t.Len
}

// Member returns the type of member i.
func (t *Type) Member(i int) *Type {
	if t.Kind == KindStruct {
		return t.Fields[i].Type
	}
	return t.Elem
}

// At returns the type at the end of a path of member indices.
func (t *Type) At(path []*Instr) *Type {
	for _, step := range path {
		t = t.Member(int(step.Bits))
	}
	return t
}

// NumScalars returns how many scalars a value of t holds.
func (t *Type) NumScalars() int { return t.scalars }

// ScalarOffset returns how many scalars come before member i.
func (t *Type) ScalarOffset(i int) int {
	if t.Kind != KindStruct {
		return i * t.Elem.scalars
	}
	n := 0
	for _, f := range t.Fields[:i] {
		n += f.Type.scalars
	}
	return n
}

// Contains reports whether t or any type within it satisfies match.
func (t *Type) Contains(match func(*Type) bool) bool {
	if match(t) || t.Elem != nil && t.Elem.Contains(match) {
		return true
	}
	for _, f := range t.Fields {
		if f.Type.Contains(match) {
			return true
		}
	}
	return false
}

// HoldsArray reports whether t is an array, or has one inside.
func (t *Type) HoldsArray() bool {
	return t.Contains(func(t *Type) bool { return t.Kind == KindArray })
}

func (t *Type) String() string {
	if t == nil {
		return "void"
	}
	switch t.Kind {
	case KindVector:
		return fmt.Sprintf("%vx%d", t.Elem, t.Len)
	case KindMatrix:
		return fmt.Sprintf("mat%dx%d", t.Len, t.Elem.Len)
	case KindArray:
		if t.Len == 0 {
			return "[]" + t.Elem.String()
		}
		return fmt.Sprintf("[%d]%v", t.Len, t.Elem)
	case KindStruct:
		if t.Name != "" {
			return t.Name
		}
		names := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			names[i] = f.Type.String()
		}
		return "{" + strings.Join(names, ", ") + "}"
	}
	return [...]string{"bool", "i32", "u32", "f32", "f64"}[t.Kind]
}
