package randprog

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	boolKind kind = iota
	intKind
	floatKind
	arrayKind
	structKind
	pointerKind // never nil
	sliceKind   // never empty
	funcKind    // never nil
	ifaceKind   // never nil
)

// A typ is a Go type. Two with the same name are the same.
type typ struct {
	kind     kind
	name     string
	bits     int // of a scalar
	signed   bool
	elem     *typ // also the component of a vector
	len      int  // also of a vector
	fields   []field
	declared bool // by the program, so it can have methods
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

func (f field) isBlank() bool { return f.name == "_" }

func (t *typ) String() string    { return t.name }
func (t *typ) is(u *typ) bool    { return t.name == u.name }
func (t *typ) isVector() bool    { return t.kind == structKind && t.elem != nil }
func (t *typ) isMatrix() bool    { return t.kind == arrayKind && t.name[0] != '[' }
func (t *typ) isScalar() bool    { return t.kind <= floatKind }
func (t *typ) isComposite() bool { return t.kind == arrayKind || t.kind == structKind }
func (t *typ) isData() bool      { return t.kind <= structKind }
func (t *typ) isInt() bool       { return t.kind == intKind }
func (t *typ) isArray() bool     { return t.kind == arrayKind }

func integer(bits int, signed bool) *typ {
	name := fmt.Sprint("int", bits)
	if !signed {
		name = "u" + name
	}
	return &typ{kind: intKind, name: name, bits: bits, signed: signed}
}

var (
	widths  = []int{8, 16, 32, 64}
	boolean = &typ{kind: boolKind, name: "bool", bits: 8}
	f32     = &typ{kind: floatKind, name: "float32", bits: 32}
	u8      = integer(8, false)
	i8      = integer(8, true)
	u32     = integer(32, false)
	i32     = integer(32, true)
	// counter is the int of a loop, which no statement assigns to.
	counter = &typ{kind: intKind, name: "int", bits: 64, signed: true}
	// typeParam is any integer, so its constants are those that fit them all.
	typeParam = &typ{kind: intKind, name: "T", bits: 7}
)

func arrayOf(n int, elem *typ) *typ {
	return &typ{kind: arrayKind, name: fmt.Sprintf("[%d]%s", n, elem), elem: elem, len: n}
}

func pointerTo(t *typ) *typ { return &typ{kind: pointerKind, name: "*" + t.name, elem: t} }
func sliceOf(t *typ) *typ   { return &typ{kind: sliceKind, name: "[]" + t.name, elem: t} }

var vectorPrefix = map[string]string{"float32": "", "int32": "I", "uint32": "U", "bool": "B"}

func vectorOf(n int, elem *typ) *typ {
	t := &typ{kind: structKind, name: fmt.Sprintf("gpu.%sVec%d", vectorPrefix[elem.name], n), elem: elem, len: n}
	for _, name := range "XYZW"[:n] {
		t.fields = append(t.fields, field{name: string(name), typ: elem})
	}
	return t
}

func matrixOf(columns, rows int) *typ {
	t := arrayOf(columns, vectorOf(rows, f32))
	t.name = fmt.Sprint("gpu.Mat", columns)
	if rows != columns {
		t.name += fmt.Sprint("x", rows)
	}
	return t
}

// parts returns the types of what one selector, index or * reaches from t.
func (t *typ) parts() []*typ {
	if t.kind != structKind && t.elem != nil {
		return []*typ{t.elem}
	}
	var parts []*typ
	for _, f := range t.fields {
		if !f.isBlank() {
			parts = append(parts, f.typ)
		}
	}
	return parts
}

// holds reports whether t, or something reached from it, is wanted.
func (t *typ) holds(want func(*typ) bool) bool {
	return want(t) || slices.ContainsFunc(t.parts(), func(p *typ) bool { return p.holds(want) })
}

// layout returns t's size and alignment on a 64-bit host.
func (t *typ) layout() (size, align int) {
	switch t.kind {
	case arrayKind:
		size, align = t.elem.layout()
		return size * t.len, align
	case structKind:
		align = 1
		for _, f := range t.fields {
			s, a := f.typ.layout()
			size, align = roundUp(size, a)+s, max(align, a)
		}
		return roundUp(size, align), align
	}
	return t.bits / 8, t.bits / 8
}

func (t *typ) size() int {
	size, _ := t.layout()
	return size
}

func roundUp(n, to int) int { return (n + to - 1) / to * to }

// zero returns the simplest expression of a data type.
func (t *typ) zero() string {
	switch {
	case t.kind == boolKind:
		return "false"
	case t.isScalar():
		return t.name + "(0)"
	}
	return t.name + "{}"
}

func (g *generator) declareStruct(name string, fields []field) *typ {
	var lines []*node
	for _, f := range fields {
		if f.embedded {
			lines = append(lines, line("$", f.typ))
		} else {
			lines = append(lines, line("$ $", f.name, f.typ))
		}
	}
	g.declare(name, src("type $ struct {\n$}", name, join("", lines)))
	return &typ{kind: structKind, name: name, fields: fields, declared: true}
}

func (g *generator) anyInteger() *typ {
	if g.oneIn(4) {
		return g.wideInteger()
	}
	return integer(pick(g, widths...), g.oneIn(2))
}

// wideInteger returns a type of 64 bits, most often one that does not say so.
func (g *generator) wideInteger() *typ {
	t := integer(64, g.oneIn(2))
	if !g.oneIn(3) {
		t.name = strings.TrimSuffix(t.name, "64")
	}
	return t
}

// choosePalette picks the few types that a program uses, so that its values often meet.
func (g *generator) choosePalette() {
	g.palette = []*typ{u32, pick(g, i32, i32, u32), g.anyInteger(), g.anyInteger(), boolean}
	if g.oneIn(2) {
		named := *g.anyInteger()
		name := g.name("N") + "@"
		g.declare(name, src("type $ $", name, &named))
		named.name, named.declared = name, true
		g.palette = append(g.palette, &named)
	}
	switch n := g.between(2, 4); g.rand.IntN(4) {
	case 0:
		g.palette = append(g.palette, f32, vectorOf(n, f32), matrixOf(g.between(2, 4), n))
	case 1, 2:
		g.palette = append(g.palette, vectorOf(n, pick(g, i32, u32)))
	}
	small := func(t *typ) bool { return t.size() <= 24 }
	g.palette = append(g.palette, arrayOf(g.between(2, 6), g.typeWhere((*typ).isInt)))
	var inner *typ
	for range 2 {
		var fields []field
		if inner != nil && g.oneIn(2) {
			fields = append(fields, field{inner.name, inner, true})
		}
		for range g.between(1, 3) {
			fields = append(fields, field{name: g.name("F"), typ: g.typeWhere(small)})
		}
		inner = g.declareStruct(g.name("S")+"@", fields)
		g.palette = append(g.palette, inner, arrayOf(g.between(2, 4), g.typeWhere(small)))[:len(g.palette)+g.between(1, 2)]
	}
	param, result := g.intType(), g.intType()
	g.funcType = &typ{kind: funcKind, name: fmt.Sprintf("func(%s) %s", param, result)}
	g.funcParam, g.funcResult = param, result
}

// typeWhere returns a wanted type of the palette, or nil.
func (g *generator) typeWhere(want func(*typ) bool) *typ { return pickWhere(g, g.palette, want) }

func (g *generator) intType() *typ  { return g.typeWhere((*typ).isInt) }
func (g *generator) dataType() *typ { return pick(g, g.palette...) }

func (g *generator) unsignedType() *typ {
	return g.typeWhere(func(t *typ) bool { return t.isInt() && !t.signed })
}

// referenceType returns a type that a GPU does not have.
func (g *generator) referenceType() *typ {
	switch g.rand.IntN(8) {
	case 0, 1:
		return sliceOf(g.typeWhere((*typ).isArray).elem)
	case 2:
		return g.funcType
	case 3:
		if t := g.interfaceType(); t != nil {
			return t
		}
	}
	return pointerTo(g.dataType())
}
