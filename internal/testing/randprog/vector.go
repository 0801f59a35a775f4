package randprog

// Every float expression is a whole number of at most floatLimit. The longest
// sum of products below, that of two matrices and a vector, stays under 2^24,
// so no step rounds, however a GPU orders or fuses them.
const floatLimit = 64

func (g *generator) intToFloat(*typ) *node { return src("float32($ >> 1)", g.expr(i8)) }

// limited brings a float, or a vector of them, back within floatLimit.
func limited(n *node, t *typ) *node {
	if t == f32 {
		return src("gpu.Clamp($, -$, $)", n, floatLimit, floatLimit)
	}
	return src("$.Clamp(gpu.Splat$(-$), gpu.Splat$($))", n, t.len, floatLimit, t.len, floatLimit)
}

func (g *generator) floatRules() []rule {
	return []rule{
		{"integer to float", 6, g.intToFloat},
		{"min and max", 3, g.extreme},
		{"float arithmetic", 12, func(t *typ) *node {
			if g.oneIn(2) {
				return src("gpu.$(($ - $) * 0.5)", pick(g, "Floor", "Ceil", "Trunc", "Round", "RoundEven"), g.expr(t), g.operand(t))
			}
			return limited(src("$*$ $ $", g.expr(t), g.operand(t), pick(g, "+", "-"), g.operand(t)), t)
		}},
		{"dot product", 5, func(t *typ) *node {
			v := g.typeWhere((*typ).isMatrix).elem
			return limited(src("$.Dot($)", g.expr(v), g.operand(v)), t)
		}},
	}
}

// mask returns a comparison of two vectors of type t.
func (g *generator) mask(t *typ) *node {
	return src("$.$($)", g.expr(t), pick(g, "Less", "LessEq", "Greater", "GreaterEq", "Eq", "NotEq"), g.operand(t))
}

func (g *generator) compositeRules() []rule {
	vector := func(build func(*typ) *node) func(*typ) *node {
		return func(t *typ) *node {
			if !t.isVector() {
				return nil
			}
			return build(t)
		}
	}
	return []rule{
		{"composite literal", 10, func(t *typ) *node { return g.literal(t, g.sparseOperand) }},
		{"vector arithmetic", 20, vector(g.vectorArithmetic)},
		{"vector select", 3, vector(func(t *typ) *node { return src("$.Select($, $)", g.expr(t), g.operand(t), g.mask(t)) })},
		{"swizzle", 5, vector(func(t *typ) *node {
			v := pickWhere(g, g.vars, func(v *variable) bool { return v.typ.is(t) })
			if v == nil {
				return nil
			}
			var parts []*node
			for range t.len {
				parts = append(parts, src("$.$", v, pick(g, t.fields...).name))
			}
			return src("gpu.$V$($)", vectorPrefix[t.elem.name], t.len, join(", ", parts))
		})},
		{"matrix product", 16, vector(func(t *typ) *node {
			if t.elem != f32 {
				return nil
			}
			n := g.typeWhere((*typ).isMatrix).len
			m := g.expr(matrixOf(n, t.len))
			if g.oneIn(3) {
				m = src("$.$($)", m, pick(g, "Add", "Sub"), g.operand(m.typ))
			} else if g.oneIn(2) {
				m = src("$.Mul($)", m, g.operand(matrixOf(n, n)))
			}
			return limited(src("$.MulVec($)", m, g.operand(vectorOf(n, f32))), t)
		})},
		{"transpose", 8, func(t *typ) *node {
			if !t.isMatrix() {
				return nil
			}
			return src("$.Transpose()", g.expr(matrixOf(t.elem.len, t.len)))
		}},
	}
}

func (g *generator) vectorArithmetic(t *typ) *node {
	if t.elem == f32 {
		return limited(src("$.$($)", g.expr(t), pick(g, "Add", "Sub", "Mul", "Min", "Max"), g.operand(t)), t)
	}
	switch g.rand.IntN(6) {
	case 0:
		return src("$.$($.Or(gpu.$Splat$(1)))", g.expr(t), pick(g, "Div", "Rem"), g.operand(t), vectorPrefix[t.elem.name], t.len)
	case 1:
		return src("$.$($)", g.expr(t), pick(g, "Shl", "Shr"), g.operand(vectorOf(t.len, u32)))
	case 2:
		return src("$.Scale($)", g.expr(t), g.operand(t.elem))
	}
	return src("$.$($)", g.expr(t), pick(g, "Add", "Sub", "Mul", "Min", "Max", "And", "Or", "Xor"), g.operand(t))
}
