package randprog

import (
	"fmt"
	"slices"
)

// maxPush is the size of push constants that every Vulkan device has.
const maxPush = 128

// fieldForms are the kinds of field in a random layout.
var fieldForms = []string{"bool", "narrow", "32-bit", "64-bit", "vector", "matrix", "array", "struct", "blank"}

func layoutFeatures() (all []string) {
	for _, form := range fieldForms {
		all = append(all, form+" field in a buffer")
	}
	return all
}

func (g *generator) fieldType(form string, structs []*typ) *typ {
	switch form {
	case "bool":
		return boolean
	case "narrow":
		return integer(pick(g, 8, 16), g.oneIn(2))
	case "64-bit":
		return g.wideInteger()
	case "vector":
		return vectorOf(g.between(2, 4), pick(g, f32, f32, i32, u32, boolean))
	case "matrix":
		return matrixOf(g.between(2, 4), g.between(2, 4))
	case "array":
		return arrayOf(g.between(1, 5), g.fieldType(pick(g, fieldForms...), structs))
	case "blank":
		return arrayOf(g.between(1, 4), pick(g, u8, u32, f32))
	case "struct":
		if len(structs) > 0 {
			return pick(g, structs...)
		}
	}
	return pick(g, f32, i32, u32)
}

// layoutStruct declares a struct of at most limit bytes, which may hold the earlier ones.
func (g *generator) layoutStruct(limit int, earlier []*typ) *typ {
	forms := fieldForms
	if g.oneIn(3) {
		forms = []string{"32-bit", "vector", "vector", "matrix", "struct", "blank"} // these often suit a target as they are
	}
	var fields []field
	var features []string
	for want := g.between(1, 6); want > 0; {
		form := pick(g, forms...)
		f := field{name: g.name("F"), typ: g.fieldType(form, earlier)}
		if form == "blank" {
			f.name = "_"
		}
		if (&typ{kind: structKind, fields: append(slices.Clip(fields), f)}).size() <= limit {
			fields, features = append(fields, f), append(features, form+" field in a buffer")
		}
		if slices.ContainsFunc(fields, func(f field) bool { return !f.isBlank() }) {
			want--
		} else if len(fields) > 1 || len(fields) == 1 && fields[0].typ.size() > limit-4 {
			fields, features = nil, nil // blanks must leave room for data
		}
	}
	t := g.declareStruct(g.name("S")+"@", fields)
	g.decls[len(g.decls)-1].with(features...)
	return t
}

// element returns t, padded if no API could bind a slice of it.
func (g *generator) element(t *typ) *typ {
	size := t.size()
	if size <= 2 || size%4 == 0 {
		return t
	}
	return g.declareStruct(g.name("S")+"@", []field{{name: g.name("F"), typ: t}, {name: "_", typ: arrayOf(4-size%4, u8)}})
}

// bufferRoles are the buffers of a layout program, and how an invocation reaches its own part of each.
var bufferRoles = []struct {
	name, access string
	writable     bool
}{
	{"uniform", "r.Uniform", false},
	{"storage", "r.Storage", false},
	{"push", "r.Push", false},
	{"slice", "r.Slice[(i*5+3)%64]", false},
	{"writable slice", "r.Out[i]", true},
	{"writable storage", "r.Lanes[i]", true}, // neighbours may share a word
}

// layoutEntry makes a program that moves data between buffers of random layouts.
func (g *generator) layoutEntry() {
	g.declareLibrary()
	var structs []*typ
	for _, limit := range []int{pick(g, 8, 48), maxPush, 256} {
		structs = append(structs, g.layoutStruct(limit, structs))
	}
	some := func() *typ {
		if g.oneIn(5) {
			return g.fieldType(pick(g, fieldForms...), structs[:1])
		}
		return pick(g, structs...)
	}
	types := []*typ{some(), some(), pick(g, structs[:2]...), g.element(some()), g.element(some()), some()}
	g.declare("Resources@", src("type Resources@ struct {\n$}", join("", []*node{
		line("Uniform $", types[0]),
		line("Storage $ `shader:\"storage\"`", types[1]),
		line("Push $ `shader:\"push\"`", types[2]),
		line("Slice []$", types[3]),
		line("Out []$ $", types[4], writableTag),
		line("Lanes [$]$ $", invocations, types[5], writableTag),
		src("Trace []uint32 $\n", writableTag),
	})))

	g.palette = []*typ{u32, i32, u8, boolean}
	g.fn, g.calm, g.depth = &function{trace: "h"}, true, 1
	g.add(&variable{name: "i", typ: u32, bound: invocations})
	for i, role := range bufferRoles {
		g.add(&variable{name: role.access, typ: types[i], writable: role.writable})
	}
	list := []*node{src("h := i\n")}
	for range 14 {
		list = append(list, g.apply(layoutStatements, nil))
	}
	g.declare("Shader@", src(entryFormat, invocations, join("", append(list, src("r.Trace[i] = h\n")))))
}

func (g *generator) layoutRules() []rule {
	var rules []rule
	for i, role := range bufferRoles {
		add := func(verb string, weight int, build func(*variable) *node) {
			rules = append(rules, rule{fmt.Sprint(role.name, " ", verb), weight, func(*typ) *node { return build(g.vars[1+i]) }})
		}
		add("read by field", 2, g.observe)
		add("read at a varying index", 2, func(v *variable) *node { return g.record(g.word(g.within(v, (*typ).isScalar))) })
		add("read whole", 2, func(v *variable) *node {
			local := g.local(v.typ, true)
			return line("$ := $\n$", local, v, g.observe(local))
		})
		add("compared", 1, func(v *variable) *node {
			p := g.within(v, (*typ).isData)
			return g.record(src("choose@[uint32]($ == $, 1, 2)", p.node, g.read(p.of)))
		})
		if !role.writable {
			continue
		}
		add("written whole", 3, func(v *variable) *node { return line("$ = $", v, g.stored(v.typ)) })
		add("written by field", 12, func(v *variable) *node {
			p := g.within(v, pick(g, (*typ).isData, (*typ).isScalar))
			return line("$ = $", p.node, g.stored(p.of))
		})
	}
	return rules
}

// stored returns a value that was read or put together, but not computed.
func (g *generator) stored(t *typ) *node {
	defer g.keep()()
	g.depth = 0
	if t.isComposite() && t.size() <= 64 && g.oneIn(3) {
		return g.literal(t, g.sparseOperand)
	}
	return g.operand(t)
}
