package dxbc

import (
	"iter"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A program is a shader in the model's own instructions.
type program struct {
	info      *shader.Module
	hasSpaces bool // it is of model 5.1, and not 5.0
	instrs    []*instr

	// temps is indexed by temp. Registers are given to them last.
	temps        []tempInfo
	numRegisters uint32

	inputs, outputs signature
	resources       []*resource
	indexable       []*ir.Var // by x register
	shared          []*ir.Var // by g register
	constants       [][4]uint32
}

// A temp is a variable of one word. Zero is none.
type temp int32

type tempInfo struct {
	// pinned is set if the hardware or FXC's habit fixes its component. It then shares
	// a register only with the others of the operand that writes it.
	pinned    bool
	component uint8
	register  uint32
}

func (p *program) newTemps(n int) []word {
	words := make([]word, n)
	for i := range words {
		words[i].temp, p.temps = temp(len(p.temps)), append(p.temps, tempInfo{})
	}
	return words
}

// pinnedTemps returns temps that will be the first components of a register.
func (p *program) pinnedTemps(n int) []word {
	words := p.newTemps(n)
	for i, w := range words {
		p.temps[w.temp] = tempInfo{pinned: true, component: uint8(i)}
	}
	return words
}

// A file is a kind of register, by the format's number for it.
type file uint8

const (
	fileTemp         file = 0
	fileInput        file = 1
	fileOutput       file = 2
	fileIndexable    file = 3
	fileImmediate    file = 4
	fileSampler      file = 6
	fileResource     file = 7
	fileConstants    file = 8
	fileTable        file = 9 // the immediate constant buffer
	fileDepth        file = 12
	fileNull         file = 13
	fileCoverageOut  file = 15
	fileUAV          file = 30
	fileShared       file = 31
	fileGlobalID     file = 32
	fileGroupID      file = 33
	fileLocalID      file = 34
	fileCoverageIn   file = 35
	fileLocalIndex   file = 36
	fileDepthGreater file = 38
	fileDepthLess    file = 39
)

// isBound reports whether the host binds what f holds.
func (f file) isBound() bool {
	return f == fileSampler || f == fileResource || f == fileConstants || f == fileUAV
}

// A word is one component of a register, or an immediate.
type word struct {
	file      file
	modifier  modifier
	component uint8
	temp      temp   // the word itself, or in another file what is added to index
	index     uint32 // a register, a row, an element of an array of textures, or an immediate's bits
	of        uint32 // the x register, or the place in program.resources
}

// A modifier changes a word as it is read. It is for floats, but that some instructions negate an integer.
type modifier uint8

const (
	negated modifier = 1 << iota
	absolute
)

const signBit = 1 << 31

func immediate(bits uint32) word { return word{file: fileImmediate, index: bits} }

// isTemp reports whether w is a temp as it is.
func (w word) isTemp() bool { return w.file == fileTemp && w.modifier == 0 }

// components returns n words of w's register, from w on.
func (w word) components(n int) []word {
	words := make([]word, n)
	for i := range words {
		words[i] = w
		words[i].component += uint8(i)
	}
	return words
}

// An operand is up to four words. They may lie anywhere, until they have been packed into one register.
type operand struct {
	shape shape
	words []word
}

// A shape says how an operand's words are laid on the four components.
type shape uint8

const (
	written  shape = iota // the result; it has no words if there is none
	lanewise              // a word for each of the result's
	swizzled              // likewise, of a resource or what is read as one
	scalar
	vector // in order, whatever the result's
	stored // memory that takes so many words
	whole  // a register with no components
)

// An instr is an instruction. Its first operand is the result, if it has one.
type instr struct {
	op         opcode
	controls   uint32
	precise    bool
	extensions []uint32
	operands   []operand
}

func move(to, from word) *instr {
	return &instr{op: opMov, operands: []operand{{written, []word{to}}, {lanewise, []word{from}}}}
}

// result returns the words that in writes to a register.
func (in *instr) result() []word {
	if len(in.operands) == 0 || in.operands[0].shape != written {
		return nil
	}
	return in.operands[0].words
}

// isLanewise reports whether in computes each word of its result from one word of each operand.
func (in *instr) isLanewise() bool {
	for i, o := range in.operands {
		if i > 0 && o.shape != lanewise {
			return false
		}
	}
	return in.result() != nil
}

// asCopy reports whether in copies one temp to another.
func (in *instr) asCopy() (to, from temp, ok bool) {
	if in.op != opMov || in.controls != 0 || len(in.result()) != 1 {
		return 0, 0, false
	}
	dst, src := in.result()[0], in.operands[1].words[0]
	return dst.temp, src.temp, dst.isTemp() && src.isTemp()
}

// temps yields each temp that in names, and whether it writes it.
func (in *instr) temps() iter.Seq2[*temp, bool] {
	return func(yield func(*temp, bool) bool) {
		for _, o := range in.operands {
			for i := range o.words {
				if w := &o.words[i]; w.temp != 0 && !yield(&w.temp, o.shape == written && w.file == fileTemp) {
					return
				}
			}
		}
	}
}
