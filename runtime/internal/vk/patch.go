package vk

import (
	"fmt"
	"slices"
)

// More SPIR-V opcodes and operands, for patches.
const (
	opTypeBool, opTypeStruct, opTypeForwardPointer, opFunctionCall = 20, 30, 39, 57
	opAccessChain, opMemberDecorate, opImage, opImageQuerySizeLod  = 65, 72, 100, 103
	opCopyObject, opSelect, opIEqual, opINotEqual, opSLessThan     = 83, 169, 170, 171, 177
	opShiftRightLogical, opLoopMerge, opSelectionMerge             = 194, 246, 247
	opBranch, opBranchConditional, opKill                          = 249, 250, 252
	classUniform, classPrivate, classStorageBuffer                 = 2, 6, 12
	decorBlock, decorBufferBlock, decorOffset                      = 2, 3, 35
	builtInGroupCount, builtInGroupID, builtInGlobalID             = 24, 26, 28
	headerWords                                                    = 5
)

// A patch changes a module. What its assembler makes is added to the module's own sections.
type patch struct {
	assembler
	header []uint32
	code   [][]uint32        // the module's instructions
	types  map[string]uint32 // by opcode and operands, as most may be declared only once
}

func opcode(in []uint32) uint32 { return in[0] & 0xffff }

func newPatch(module []uint32) *patch {
	module = slices.Clone(module)
	p := &patch{header: module[:headerWords], types: map[string]uint32{}}
	p.last = p.header[3] - 1
	for rest := module[headerWords:]; len(rest) > 0; {
		n := int(rest[0] >> 16)
		if n == 0 || n > len(rest) {
			failf("the SPIR-V is cut short or damaged: run go generate")
		}
		in := rest[:n:n]
		if p.code, rest = append(p.code, in), rest[n:]; isType(in) && n > 1 {
			p.types[fmt.Sprint(opcode(in), in[2:])] = in[1]
		}
	}
	p.int = p.typ(opTypeInt, 32, 1)
	return p
}

func isType(in []uint32) bool { return opTypeVoid <= opcode(in) && opcode(in) <= opTypeForwardPointer }

// minor returns the x of the module's version, 1.x.
func (p *patch) minor() uint32 { return p.header[1] >> 8 & 0xff }

// index returns the place of the first instruction with an opcode, or -1.
func (p *patch) index(op uint32) int {
	return slices.IndexFunc(p.code, func(in []uint32) bool { return opcode(in) == op })
}

// typ returns a type, which it declares unless the module has.
func (p *patch) typ(op uint32, operands ...uint32) uint32 {
	key := fmt.Sprint(op, operands)
	if p.types[key] == 0 {
		p.types[key] = p.declare(op, operands...)
	}
	return p.types[key]
}

func (p *patch) newID() uint32 {
	p.last++
	return p.last
}

// emit appends an instruction to the body as it is.
func (p *patch) emit(op uint32, operands ...uint32) {
	p.body = append(p.body, instruction(op, operands...)...)
}

// replace puts the body in place of instruction i, and empties it.
func (p *patch) replace(i int) { p.code[i], p.body = p.body, nil }

// words returns the changed module, with what is left in the body as its last function.
func (p *patch) words() []uint32 {
	p.header[3] = p.last + 1
	types, functions := slices.IndexFunc(p.code, isType), p.index(opFunction)
	return slices.Concat(p.header, slices.Concat(p.code[:types]...), p.decorations,
		slices.Concat(p.code[types:functions]...), p.globals, slices.Concat(p.code[functions:]...), p.body)
}
