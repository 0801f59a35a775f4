package dxbc

import "slices"

// The fields of tokens.
const (
	extended = 1 << 31 // another token follows

	extendedOffsets    = 1
	extendedDimension  = 2
	extendedReturnType = 3

	oneComponent = 1
	byMask       = 2
	bySwizzle    = 2 | 1<<2
	bySelection  = 2 | 2<<2

	identitySwizzle = bySwizzle | 0xe4<<4
)

// An encoder appends the tokens of a program.
type encoder struct {
	*program
	tokens []uint32
}

// instruction appends one that rest completes.
func (e *encoder) instruction(op opcode, controls uint32, rest func()) {
	at := len(e.tokens)
	e.tokens = append(e.tokens, uint32(op&^secondResult)|controls)
	rest()
	e.tokens[at] |= uint32(len(e.tokens)-at) << 24
}

func (e *encoder) encode(in *instr) {
	// Each word of the result takes the lane of its component, in every operand.
	var lanes []uint8
	mask := uint32(0)
	for _, w := range in.result() {
		lanes, mask = append(lanes, e.component(w)), mask|1<<e.component(w)
	}
	controls, extensions := in.controls, slices.Concat(in.extensions, e.resourceExtensions(in))
	if in.precise {
		controls |= mask << 19
	}
	if extensions != nil {
		controls |= extended
	}
	e.instruction(in.op, controls, func() {
		for i, token := range extensions {
			if i < len(extensions)-1 {
				token |= extended
			}
			e.tokens = append(e.tokens, token)
		}
		for i, o := range in.operands {
			if i == 0 && in.op&secondResult != 0 {
				e.register(word{file: fileNull}, 0)
			}
			e.operand(o, lanes)
			if i == 0 && in.op.hasTwoResults() && in.op&secondResult == 0 {
				e.register(word{file: fileNull}, 0)
			}
		}
	})
}

// resourceExtensions returns the tokens by which model 5.0 repeats the declaration of a resource that is read.
func (e *encoder) resourceExtensions(in *instr) []uint32 {
	for _, o := range in.operands {
		if o.shape == swizzled && o.words[0].file.isBound() && !e.hasSpaces {
			r := e.resources[o.words[0].of]
			return []uint32{extendedDimension | r.dimension().code<<6, extendedReturnType | r.returnType()*0x1111<<6}
		}
	}
	return nil
}

func (e *encoder) component(w word) uint8 {
	if w.file == fileTemp {
		return e.temps[w.temp].component
	}
	return w.component
}

func (e *encoder) operand(o operand, lanes []uint8) {
	first := o.words[0]
	if o.shape == lanewise && len(lanes) == 1 {
		o.shape = scalar
	}
	// A lane that is not used repeats the first word, so that it reads nothing unwritten.
	laid := [4]word{first, first, first, first}
	if first.file == fileImmediate {
		laid = [4]word{}
	}
	for i, w := range o.words {
		if o.shape == lanewise || o.shape == swizzled {
			i = int(lanes[i])
		}
		laid[i] = w
	}
	selection := uint32(0)
	switch {
	case first.file == fileImmediate && o.shape == scalar:
		e.immediates(oneComponent, laid[:1])
		return
	case first.file == fileImmediate:
		e.immediates(byMask, laid[:])
		return
	case o.shape == whole:
	case o.shape == written && first.file.isScalarOutput():
		selection = oneComponent
	case o.shape == written || o.shape == stored:
		selection = byMask
		for _, w := range o.words {
			selection |= 1 << (4 + e.component(w))
		}
	case o.shape == scalar:
		selection = bySelection | uint32(e.component(first))<<4
	default:
		selection = bySwizzle
		for i, w := range laid {
			selection |= uint32(e.component(w)) << (4 + 2*i)
		}
	}
	e.register(first, selection)
}

func (f file) isScalarOutput() bool {
	return f == fileDepth || f == fileDepthGreater || f == fileDepthLess || f == fileCoverageOut
}

func (e *encoder) immediates(selection uint32, words []word) {
	e.tokens = append(e.tokens, selection|uint32(fileImmediate)<<12)
	for _, w := range words {
		if w.modifier == negated { // of an integer, since a float's is applied at once
			w.index = -w.index
		}
		e.tokens = append(e.tokens, w.index)
	}
}

// indices returns the numbers that name w's register. The last is where a temp may be added.
func (e *encoder) indices(w word) []uint32 {
	switch w.file {
	case fileTemp:
		return []uint32{e.temps[w.temp].register}
	case fileInput, fileOutput, fileTable, fileShared:
		return []uint32{w.index}
	case fileIndexable:
		return []uint32{w.of, w.index}
	}
	if !w.file.isBound() {
		return nil
	}
	r := e.resources[w.of]
	indices := []uint32{r.id, r.slot.Index + w.index}
	if w.file == fileConstants {
		indices = []uint32{r.id, r.slot.Index, w.index}
	}
	if !e.hasSpaces {
		return indices[1:]
	}
	return indices
}

// register appends an operand that names w's register.
func (e *encoder) register(w word, selection uint32) {
	const relative, sum, extendedModifier = 2, 3, 1
	indices := e.indices(w)
	token := selection | uint32(w.file)<<12 | uint32(len(indices))<<20
	isIndexed := w.file != fileTemp && w.temp != 0
	if last := len(indices) - 1; isIndexed && indices[last] == 0 {
		token, indices = token|relative<<(22+3*last), indices[:last]
	} else if isIndexed {
		token |= sum << (22 + 3*last)
	}
	if w.modifier != 0 {
		e.tokens = append(e.tokens, token|extended, extendedModifier|uint32(w.modifier)<<6)
	} else {
		e.tokens = append(e.tokens, token)
	}
	if e.tokens = append(e.tokens, indices...); isIndexed {
		e.operand(operand{scalar, []word{{temp: w.temp}}}, nil)
	}
}
