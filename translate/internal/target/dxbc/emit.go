package dxbc

import (
	"math"
	"math/bits"
	"slices"
)

// An emitter appends instructions to a program. Each temp that it yields is written once, and
// its operands never change. So it can reuse a result, or merge the instruction behind one into a later one.
type emitter struct {
	*program
	precise bool

	origins  map[temp]computation
	computed map[computation]word // in the current block and those around it
	scope    []computation        // the keys of computed, in order
}

// A computation is one lane of a lanewise instruction.
type computation struct {
	op      opcode
	precise bool
	args    [3]word
}

func (e *emitter) emit(op opcode, operands ...operand) *instr {
	in := &instr{op: op, precise: e.precise && op.yieldsFloat()}
	for _, o := range operands {
		in.operands = append(in.operands, operand{o.shape, slices.Clone(o.words)})
	}
	e.instrs = append(e.instrs, in)
	return in
}

// yield emits an instruction with a result of n words.
func (e *emitter) yield(op opcode, n int, operands ...operand) ([]word, *instr) {
	result := e.newTemps(n)
	return result, e.emit(op, slices.Insert(operands, 0, operand{written, result})...)
}

// nested runs emit for a block, whose results are forgotten after it.
func (e *emitter) nested(emit func()) {
	outer := len(e.scope)
	emit()
	for _, c := range e.scope[outer:] {
		delete(e.computed, c)
	}
	e.scope = e.scope[:outer]
}

// lanes emits a lanewise instruction, unless its results are at hand. An operand of one word serves every lane.
func (e *emitter) lanes(op opcode, args ...[]word) []word {
	keys := make([]computation, len(slices.MaxFunc(args, func(a, b []word) int { return len(a) - len(b) })))
	result := make([]word, len(keys))
	for i := range keys {
		keys[i] = computation{op: op, precise: e.precise && op.yieldsFloat()}
		for k, a := range args {
			keys[i].args[k] = a[i%len(a)]
		}
		result[i] = e.computed[keys[i]]
	}
	if !slices.Contains(result, word{}) {
		return result
	}
	operands := make([]operand, 1+len(args))
	for i, key := range keys {
		if first := slices.Index(keys, key); first < i {
			result[i] = result[first]
			continue
		}
		result[i] = e.newTemps(1)[0]
		e.origins[result[i].temp], e.computed[key], e.scope = key, result[i], append(e.scope, key)
		operands[0].words = append(operands[0].words, result[i])
		for k := range args {
			operands[1+k] = operand{lanewise, append(operands[1+k].words, key.args[k])}
		}
	}
	e.emit(op, operands...)
	return result
}

// behind returns the operands of op, if that computed each word of x. It disregards x's modifiers.
func (e *emitter) behind(x []word, op opcode) (a, b []word, ok bool) {
	for _, w := range x {
		c, known := e.origins[w.temp]
		if !known || w.file != fileTemp || c.op != op || c.precise {
			return nil, nil, false
		}
		a, b = append(a, c.args[0]), append(b, c.args[1])
	}
	return a, b, true
}

// copyTo assigns one word at a time. Merging joins the moves again.
func (e *emitter) copyTo(to, from []word) {
	for i := range to {
		e.instrs = append(e.instrs, move(to[i], from[i]))
	}
}

func each(x []word, change func(w word) word) []word {
	result := make([]word, len(x))
	for i, w := range x {
		result[i] = change(w)
	}
	return result
}

func all(x []word, test func(w word) bool) bool {
	return !slices.ContainsFunc(x, func(w word) bool { return !test(w) })
}

func constant(bits uint32) []word { return []word{immediate(bits)} }
func float(v float32) []word      { return constant(math.Float32bits(v)) }

func isImmediate(w word) bool  { return w.file == fileImmediate && w.modifier == 0 }
func isUnmodified(w word) bool { return w.modifier == 0 }

// are reports whether each word of x is the one of c.
func are(x, c []word) bool { return all(x, func(w word) bool { return w == c[0] }) }

// plain applies the modifiers of a float, for an instruction that would not, or would take them for an integer's.
func (e *emitter) plain(x []word) []word {
	return each(x, func(w word) word {
		if w.modifier == 0 {
			return w
		}
		return e.lanes(opMov, []word{w})[0]
	})
}

func negFloat(x []word) []word {
	return each(x, func(w word) word {
		if w.file == fileImmediate {
			return immediate(w.index ^ signBit)
		}
		w.modifier ^= negated
		return w
	})
}

func absFloat(x []word) []word {
	return each(x, func(w word) word {
		if w.file == fileImmediate {
			return immediate(w.index &^ signBit)
		}
		w.modifier = absolute
		return w
	})
}

// negInt is only for an operand of iadd, imad or imax. It marks an immediate too, as the words of an operand share their modifier.
func negInt(x []word) []word {
	return each(x, func(w word) word {
		w.modifier = negated
		return w
	})
}

// addFloat merges a product into the sum, which Go allows wherever neither is precise.
func (e *emitter) addFloat(x, y []word) []word {
	for _, pair := range [][2][]word{{y, x}, {x, y}} {
		product, rest := pair[0], pair[1]
		a, b, ok := e.behind(product, opMul)
		if sign := product[0].modifier; ok && !e.precise && sign&absolute == 0 && all(product, func(w word) bool { return w.modifier == sign }) {
			if sign == negated {
				a = negFloat(a)
			}
			return e.lanes(opMad, a, b, rest)
		}
	}
	return e.lanes(opAdd, x, y)
}

// divFloat multiplies instead, where the reciprocal is exact.
func (e *emitter) divFloat(x, y []word) []word {
	const significand, one = 1<<23 - 1, 127 << 23
	if all(y, func(w word) bool { return isImmediate(w) && w.index&significand == 0 && w.index > 0 && w.index < 2*one }) {
		return e.lanes(opMul, x, each(y, func(w word) word { return immediate(2*one - w.index) }))
	}
	return e.lanes(opDiv, x, y)
}

func (e *emitter) addInt(x, y []word) []word {
	for _, pair := range [][2][]word{{x, y}, {y, x}} {
		product, rest := pair[0], pair[1]
		if !all(product, isUnmodified) {
			continue
		}
		if are(rest, constant(0)) && len(rest) <= len(product) {
			return product
		}
		if a, b, ok := e.behind(product, opIMul); ok {
			return e.lanes(opIMad, a, b, rest)
		}
		if a, count, ok := e.behind(product, opIShl); ok && all(count, isImmediate) {
			return e.lanes(opIMad, a, each(count, func(w word) word { return immediate(1 << (w.index & 31)) }), rest)
		}
	}
	return e.lanes(opIAdd, x, y)
}

func isPowerOfTwo(w word) bool { return isImmediate(w) && bits.OnesCount32(w.index) == 1 }

func log2(x []word) []word {
	return each(x, func(w word) word { return immediate(uint32(bits.TrailingZeros32(w.index))) })
}

func (e *emitter) mulInt(x, y []word) []word {
	switch {
	case are(y, constant(1)):
		return x
	case all(y, isPowerOfTwo):
		return e.lanes(opIShl, x, log2(y))
	}
	return e.lanes(opIMul, x, y)
}

func (e *emitter) divUint(x, y []word) []word {
	if all(y, isPowerOfTwo) {
		return e.shrUint(x, log2(y))
	}
	return e.lanes(opUDiv, x, y)
}

// divInt divides the magnitudes, and then gives the quotient its sign.
func (e *emitter) divInt(x, y []word) []word {
	sign, size := x, y
	if !all(y, func(w word) bool { return isImmediate(w) && w.index < signBit }) {
		sign, size = e.lanes(opXor, x, y), e.lanes(opIMax, y, negInt(y))
	}
	sign = e.lanes(opIShr, sign, constant(31))
	return e.addInt(e.lanes(opXor, e.divUint(e.lanes(opIMax, x, negInt(x)), size), sign), negInt(sign))
}

func (e *emitter) shrUint(x, count []word) []word {
	if a, first, ok := e.behind(x, opUShr); ok && len(x) == 1 && isImmediate(first[0]) && isImmediate(count[0]) && first[0].index+count[0].index < 32 {
		return e.lanes(opUShr, a, constant(first[0].index+count[0].index))
	}
	return e.lanes(opUShr, x, count)
}

// and takes a field out of a word in one instruction.
func (e *emitter) and(x, mask []word) []word {
	a, count, ok := e.behind(x, opUShr)
	widths := each(mask, func(w word) word { return immediate(uint32(bits.Len32(w.index))) })
	for i := 0; ok && i < len(x); i++ {
		ok = isImmediate(mask[i]) && isImmediate(count[i]) && mask[i].index&(mask[i].index+1) == 0 && widths[i].index+count[i].index < 32
	}
	if ok {
		return e.lanes(opUBfe, widths, count, a)
	}
	return e.lanes(opAnd, x, mask)
}

// test returns words that are not zero where the bools of cond are true, or else, if inverted, where they are false.
func (e *emitter) test(cond []word) (x []word, inverted bool) {
	if a, _, ok := e.behind(cond, opNot); ok {
		x, inverted = e.test(a)
		return x, !inverted
	}
	for _, op := range []opcode{opINe, opIEq} {
		if a, b, ok := e.behind(cond, op); ok && are(b, constant(0)) {
			return a, op == opIEq
		}
	}
	return cond, false
}

// choose relies on true being all ones.
func (e *emitter) choose(cond, x, y []word) []word {
	tested, inverted := e.test(cond)
	switch {
	case are(y, constant(0)) && all(x, isUnmodified) && slices.Equal(tested, cond):
		return e.lanes(opAnd, cond, x)
	case inverted:
		x, y = y, x
	}
	return e.lanes(opMovC, tested, x, y)
}
