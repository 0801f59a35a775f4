package randprog

import (
	"fmt"
	"slices"
	"strconv"
)

var exprRules = map[kind]ruleSet{
	boolKind: boolExprs, intKind: intExprs, floatKind: floatExprs, arrayKind: compositeExprs, structKind: compositeExprs,
	pointerKind: pointerExprs, sliceKind: sliceExprs, funcKind: funcExprs, ifaceKind: ifaceExprs,
}

// expr returns an operand of type t. It is never a constant, since Go refuses constants that overflow.
func (g *generator) expr(t *typ) *node {
	defer g.keep()()
	var n *node
	g.noAlloc = g.noAlloc && !t.isData()
	if g.depth--; g.depth < 0 && t.isData() {
		n = g.leaf(t)
	} else {
		n = g.apply(exprRules[t.kind], t)
	}
	n.typ = t
	return n
}

// operand is expr, or sometimes a constant.
func (g *generator) operand(t *typ) *node {
	if t.isData() && g.oneIn(4) {
		return g.constant(t)
	}
	return g.expr(t)
}

// calmly returns an expression that writes nothing.
func (g *generator) calmly(t *typ) *node {
	defer g.keep()()
	g.calm = true
	return g.expr(t)
}

func (g *generator) read(t *typ) *node {
	if p := g.place(t.is, false); p != nil {
		return src("$", p.node)
	}
	return nil
}

func (g *generator) leaf(t *typ) *node {
	if t.isInt() && g.fn.inputs && g.oneIn(3) {
		return g.input(t)
	}
	if n := g.read(t); n != nil && !g.oneIn(6) {
		return n
	}
	switch t.kind {
	case boolKind:
		return g.comparison(g.intType())
	case floatKind:
		return g.intToFloat(t)
	case intKind:
		if v := pickWhere(g, g.vars, func(v *variable) bool { return v.typ.isInt() }); v != nil {
			return src("$($)", t, v)
		}
		return src("$($)", t, g.fn.trace)
	}
	return g.literal(t, g.sparseOperand)
}

// sparseOperand keeps literals of many parts short.
func (g *generator) sparseOperand(t *typ) *node {
	if g.oneIn(2) {
		return g.constant(t)
	}
	return g.expr(t)
}

func (g *generator) input(t *typ) *node {
	if !g.fn.inputs {
		return nil
	}
	buffer := "In"
	if t.bits == 64 && !g.oneIn(4) {
		buffer = "Wide"
	}
	if g.oneIn(2) {
		return src("$(r.$[i+$])", t, buffer, g.rand.IntN(elements-invocations))
	}
	return src("$(r.$[(i*$+$)%$])", t, buffer, g.between(2, 9), g.rand.IntN(elements), elements)
}

func (g *generator) constant(t *typ) *node {
	var n *node
	switch t.kind {
	case boolKind:
		n = src("$", g.oneIn(2))
	case floatKind:
		n = src("float32($)", g.between(-8, 8))
	case intKind:
		n = src("$($)", t, g.number(t))
	default:
		n = g.literal(t, g.constant)
	}
	n.typ = t
	return n
}

// number returns a value of the integer type t, most often one at an edge.
func (g *generator) number(t *typ) string {
	top, power := uint64(1)<<(t.bits-1), uint64(1)<<g.rand.IntN(t.bits)
	x := pick(g, 0, 1, 2, 3, 7, ^uint64(0), ^uint64(1), top, top-1, power, power-1, -power, g.rand.Uint64(), g.rand.Uint64N(100))
	spare := 64 - t.bits
	if t.signed {
		return strconv.FormatInt(int64(x<<spare)>>spare, 10)
	}
	return strconv.FormatUint(x<<spare>>spare, 10)
}

// literal returns a composite literal, whose parts come from part.
func (g *generator) literal(t *typ, part func(*typ) *node) *node {
	fields := t.fields
	for i := 0; t.kind == arrayKind && i < t.len; i++ {
		fields = append(fields, field{name: strconv.Itoa(i), typ: t.elem})
	}
	var parts []*node
	var features []string
	keyed := g.oneIn(2) || slices.ContainsFunc(fields, field.isBlank)
	for _, i := range g.rand.Perm(len(fields)) {
		if !keyed {
			i = len(parts)
		}
		f := fields[i]
		if f.isBlank() || (keyed || t.kind == arrayKind) && g.oneIn(3) {
			features = append(features, "partial literal")
			continue
		}
		var value *node
		if f.typ.isComposite() && t.kind == arrayKind && g.oneIn(2) {
			value = g.literal(f.typ, part).with("nested literal")
			value.text[0] = "{" // the type is implied
		} else {
			value = part(f.typ)
		}
		if keyed {
			value = src("$: $,", f.name, value).with("keyed literal")
			value.role = removable
		} else {
			value = src("$,", value)
		}
		parts = append(parts, value)
	}
	return src("${$}", t, join(" ", parts)).with(features...)
}

// dataRules make values of any type that a GPU has.
func (g *generator) dataRules() []rule {
	return []rule{
		{"read", 12, g.read},
		{"call", 8, g.call},
		{"constant table", 2, func(t *typ) *node {
			if t == typeParam {
				return nil
			}
			table, name := arrayOf(g.between(2, 5), t), g.name("table")+"@"
			g.declare(name, src("var $ = $", name, g.constant(table)))
			return src("$[$]", name, g.index(table))
		}},
		{"part of a value", 2, func(t *typ) *node {
			whole := g.typeWhere(func(u *typ) bool { return u.isArray() && u.elem.is(t) })
			if whole == nil {
				return nil
			}
			return src("$[$]", g.expr(whole), g.index(whole))
		}},
		{"generic function", 1, g.choice},
		{"generic type", 1, func(t *typ) *node {
			return src("new(ring@[$]).push($).push($).at($)", t, g.expr(t), g.operand(t), g.expr(u32))
		}},
		{"writing call", 3, func(t *typ) *node {
			if g.calm {
				return nil
			}
			return src("exchange@($, $)", g.expr(pointerTo(t)), g.operand(t))
		}},
	}
}

func (g *generator) choice(t *typ) *node {
	return src("choose@[$]($, $, $)", t, g.expr(boolean), g.expr(t), g.operand(t))
}

var (
	arithmetic  = []string{"+", "-", "*", "/", "%", "&", "|", "^", "&^", "<<", ">>"}
	comparisons = []string{"==", "!=", "<", "<=", ">", ">="}
)

func operatorFeature(op string, bits int) string { return fmt.Sprintf("%d-bit %s", bits, op) }

func operatorFeatures() (all []string) {
	for _, bits := range widths {
		for _, ops := range [][]string{arithmetic, comparisons, {"negation", "complement", "conversion"}} {
			for _, op := range ops {
				all = append(all, operatorFeature(op, bits))
			}
		}
	}
	return all
}

// counted notes the use of an operator, unless its width is a type parameter's.
func counted(n *node, op string, t *typ) *node {
	if t == typeParam {
		return n
	}
	return n.with(operatorFeature(op, t.bits))
}

// rightOperand returns one with which op cannot panic.
func (g *generator) rightOperand(op string, t *typ) *node {
	switch op {
	case "/", "%":
		if v := pickWhere(g, g.vars, func(v *variable) bool { return v.nonzero && v.typ.is(t) }); v != nil {
			return src(v.name)
		}
		if c := g.number(t); c != "0" && g.oneIn(3) {
			return src(c)
		}
		return src("($ | $)", g.expr(t), pick(g, 1, 1, 2, 16))
	case "<<", ">>":
		switch g.rand.IntN(4) {
		case 0:
			return src("$", pick(g, g.rand.IntN(t.bits), g.rand.IntN(t.bits), t.bits-1, t.bits, 32, 65))
		case 1:
			return g.expr(g.unsignedType())
		}
		return src("($ & $)", g.expr(g.intType()), pick(g, 7, t.bits-1, 2*t.bits-1))
	}
	return g.operand(t)
}

func (g *generator) intRules() []rule {
	return []rule{
		{"input", 4, g.input},
		{"arithmetic", 40, func(t *typ) *node {
			op := pick(g, arithmetic...)
			return counted(src("($ $ $)", g.expr(t), op, g.rightOperand(op, t)), op, t)
		}},
		{"constant on the left", 4, func(t *typ) *node {
			if op := pick(g, "-", "&^", "<<", ">>"); op[0] == '<' || op[0] == '>' {
				return src("($ $ ($ & 127))", g.constant(t), op, g.expr(g.intType()))
			} else if g.oneIn(2) {
				return src("($ $ $)", g.constant(t), op, g.expr(t))
			}
			return src("($ $ ($ | 1))", g.constant(t), pick(g, "/", "%"), g.expr(t))
		}},
		{"negation", 3, func(t *typ) *node { return counted(src("(-$)", g.expr(t)), "negation", t) }},
		{"complement", 3, func(t *typ) *node { return counted(src("(^$)", g.expr(t)), "complement", t) }},
		{"conversion", 10, func(t *typ) *node {
			return counted(src("$($)", t, g.expr(pick(g, g.intType(), g.intType(), g.anyInteger()))), "conversion", t)
		}},
		{"min and max", 3, g.extreme},
		{"value of known range", 3, func(t *typ) *node {
			return src("($($) - $)", t, g.index(arrayOf(g.between(2, 20), t)), g.expr(t))
		}},
		{"read beside a writing call", 5, g.readAndWrite},
		{"float to integer", 6, func(t *typ) *node {
			if g.typeWhere(f32.is) == nil {
				return nil
			}
			return src("$(int32($ * $))", t, g.expr(f32), pick(g, "1", "0.25", "1000"))
		}},
		{"integer vector to scalar", 3, func(t *typ) *node {
			v := g.typeWhere(func(u *typ) bool { return u.isVector() && u.elem.isInt() })
			if v == nil {
				return nil
			}
			if g.oneIn(2) {
				return src("$($.Dot($))", t, g.expr(v), g.operand(v))
			}
			return src("$($.$())", t, g.expr(v), pick(g, "Sum", "MinComponent", "MaxComponent"))
		}},
		{"math/bits", 2, func(t *typ) *node {
			u := integer(pick(g, widths...), false)
			if g.oneIn(3) {
				return src("$(bits.RotateLeft$($, int($)))", t, u.bits, g.expr(u), g.expr(i8))
			}
			return src("$(bits.$$($))", t, pick(g, "OnesCount", "LeadingZeros", "TrailingZeros", "Len", "Reverse"), u.bits, g.expr(u))
		}},
		{"constant string", 1, func(t *typ) *node {
			s := pick(g, texts...)
			return src("$($[$])", t, strconv.Quote(s), g.index(arrayOf(len(s), u8)))
		}},
		{"variadic call", 2, func(t *typ) *node {
			if g.oneIn(3) {
				return src("digest@($, $...)", g.expr(t), g.expr(sliceOf(t)))
			}
			args := []*node{g.expr(t)}
			for range g.rand.IntN(4) {
				args = append(args, g.operand(t))
			}
			return src("digest@($)", join(", ", args))
		}},
		{"len and cap", 2, func(t *typ) *node {
			if v := pickWhere(g, g.vars, func(v *variable) bool { return v.typ.kind == sliceKind }); v != nil {
				return src("$($($))", t, pick(g, "len", "cap"), v)
			}
			return nil
		}},
		{"call of a random generic function", 2, g.genericCall},
		{"call of a function value", 6, g.funcValueCall},
		{"call through an interface", 5, g.interfaceCall},
	}
}

// texts has bytes above 127, and one that is not valid UTF-8.
var texts = []string{"shader", "añb", "世x", "q\xffz"}

func (g *generator) extreme(t *typ) *node {
	return src("$($, $)", pick(g, "min", "max"), g.expr(t), g.operand(t))
}

// readAndWrite uses a variable beside a call that changes it.
func (g *generator) readAndWrite(t *typ) *node {
	v := pickWhere(g, g.vars, func(v *variable) bool { return v.writable && v.typ.is(t) })
	if v == nil || g.calm {
		return nil
	}
	write := src("exchange@(&$, $)", v, g.operand(t))
	return pick(g, src("($ - $)", v, write), src("($ - $)", write, v), src("digest@($, $, $)", v, write, v))
}

func (g *generator) comparison(t *typ) *node {
	op := pick(g, comparisons...)
	n := src("($ $ $)", g.expr(t), op, g.operand(t))
	if t.isInt() {
		counted(n, op, t)
	}
	return n
}

func (g *generator) boolRules() []rule {
	return []rule{
		{"comparison", 36, func(*typ) *node {
			return g.comparison(g.typeWhere(func(t *typ) bool { return t.isInt() || t == f32 }))
		}},
		{"test of a bit", 14, func(*typ) *node { return src("($&$ == 0)", g.expr(g.intType()), 1<<g.rand.IntN(4)) }},
		{"comparison of known range", 4, func(*typ) *node {
			n := g.between(2, 9)
			return src("(int32($) $ $)", g.index(arrayOf(n, u8)), pick(g, comparisons...), pick(g, 0, 1, n-1, n))
		}},
		{"!", 3, func(t *typ) *node { return src("(!$)", g.expr(t)) }},
		{"&& and ||", 12, func(t *typ) *node { return src("($ $ $)", g.expr(t), pick(g, "&&", "||"), g.expr(t)) }},
		{"&& and || with a side effect", 8, func(t *typ) *node {
			u := g.intType()
			if write := g.readAndWrite(u); write != nil {
				return src("($ $ $ < $)", g.expr(t), pick(g, "&&", "||"), write, g.operand(u))
			}
			return nil
		}},
		{"== of values", 6, func(*typ) *node {
			t := g.dataType()
			if g.oneIn(4) {
				return src("same@($, $)", g.expr(t), g.operand(t))
			}
			return src("($ $ $)", g.expr(t), pick(g, "==", "!="), g.operand(t))
		}},
		{"== of pointers", 2, func(*typ) *node {
			t := pointerTo(g.dataType())
			return src("($ $ $)", g.expr(t), pick(g, "==", "!="), g.expr(t))
		}},
		{"vector comparison", 3, func(*typ) *node {
			if t := g.typeWhere((*typ).isVector); t != nil {
				return src("$.$()", g.mask(t), pick(g, "Any", "All"))
			}
			return nil
		}},
		{"comparison of strings", 1, func(t *typ) *node {
			text := func() string { return strconv.Quote(pick(g, texts...)) }
			return src("(choose@($, $, $) $ $)", g.expr(t), text(), text(), pick(g, comparisons...), text())
		}},
	}
}
