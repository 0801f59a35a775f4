package vk

// The two shaders of multisample.go, assembled here so that the runtime needs
// neither a compiler nor binary files.

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// SPIR-V opcodes and operands.
const (
	opMemoryModel, opEntryPoint, opExecutionMode, opCapability      = 14, 15, 16, 17
	opTypeVoid, opTypeInt, opTypeFloat, opTypeVector, opTypeImage   = 19, 21, 22, 23, 25
	opTypePointer, opTypeFunction, opConstant                       = 32, 33, 43
	opFunction, opFunctionEnd, opVariable, opLoad, opStore          = 54, 56, 59, 61, 62
	opDecorate, opCompositeConstruct, opCompositeExtract            = 71, 80, 81
	opImageFetch, opConvertFToS, opConvertSToF                      = 95, 110, 111
	opIAdd, opIMul, opSDiv, opSMod, opLabel, opReturn               = 128, 132, 135, 139, 248, 253
	classUniformConstant, classInput, classOutput                   = 0, 1, 3
	decorBuiltIn, decorFlat, decorLocation, decorBinding, decorSet  = 11, 14, 30, 33, 34
	builtInPosition, builtInFragCoord, builtInSampleID              = 0, 15, 18
	builtInFragDepth, builtInVertexIndex                            = 22, 42
	modelVertex, modelFragment, modeUpperLeft, modeDepthReplacing   = 0, 4, 7, 12
	capabilityShader, capabilitySampleRate, capabilityInterpolation = 1, 35, 52
	operandLod, operandSample                                       = 2, 0x40
)

// An assembler builds a module of one function, main, whose id is 1.
type assembler struct {
	capabilities, modes, decorations, globals, body []uint32
	inOut                                           []uint32
	last, int, float, vec4                          uint32
}

const mainID = 1

func newAssembler() *assembler {
	a := &assembler{last: mainID, capabilities: instruction(opCapability, capabilityShader)}
	a.int, a.float = a.declare(opTypeInt, 32, 1), a.declare(opTypeFloat, 32)
	a.vec4 = a.declare(opTypeVector, a.float, 4)
	return a
}

func instruction(op uint32, operands ...uint32) []uint32 {
	return append([]uint32{count(operands)<<16 + 1<<16 + op}, operands...)
}

func (a *assembler) declare(op uint32, operands ...uint32) uint32 {
	a.last++
	a.globals = append(a.globals, instruction(op, append([]uint32{a.last}, operands...)...)...)
	return a.last
}

func (a *assembler) value(section *[]uint32, op, typ uint32, operands ...uint32) uint32 {
	a.last++
	*section = append(*section, instruction(op, append([]uint32{typ, a.last}, operands...)...)...)
	return a.last
}

func (a *assembler) do(op, typ uint32, operands ...uint32) uint32 {
	return a.value(&a.body, op, typ, operands...)
}

func (a *assembler) constant(n int) uint32 { return a.value(&a.globals, opConstant, a.int, uint32(n)) }

func (a *assembler) variable(class, typ uint32, decorations ...[]uint32) uint32 {
	v := a.value(&a.globals, opVariable, a.declare(opTypePointer, class, typ), class)
	for _, d := range decorations {
		a.decorations = append(a.decorations, instruction(opDecorate, append([]uint32{v}, d...)...)...)
	}
	if class != classUniformConstant {
		a.inOut = append(a.inOut, v)
	}
	return v
}

func (a *assembler) load(class, typ uint32, decorations ...[]uint32) uint32 {
	return a.do(opLoad, typ, a.variable(class, typ, decorations...))
}

func (a *assembler) output(typ, value uint32, decoration ...uint32) {
	a.body = append(a.body, instruction(opStore, a.variable(classOutput, typ, decoration), value)...)
}

func (a *assembler) finish(model uint32) []uint32 {
	const name = 'm' | 'a'<<8 | 'i'<<16 | 'n'<<24
	void := a.declare(opTypeVoid)
	signature := a.declare(opTypeFunction, void)
	label := a.last + 1
	return slices.Concat(
		[]uint32{0x07230203, 0x10000, 0, label + 1, 0},
		a.capabilities, instruction(opMemoryModel, 0, 1),
		instruction(opEntryPoint, append([]uint32{model, mainID, name, 0}, a.inOut...)...),
		a.modes, a.decorations, a.globals,
		instruction(opFunction, void, mainID, 0, signature), instruction(opLabel, label),
		a.body, instruction(opReturn), instruction(opFunctionEnd))
}

// coverShader returns a vertex shader whose first triangle covers the target.
func coverShader() []uint32 {
	a := newAssembler()
	index := a.load(classInput, a.int, []uint32{decorBuiltIn, builtInVertexIndex})
	coordinate := func(op uint32) uint32 { // index op 2 * 4 - 1
		bit := a.do(op, a.int, index, a.constant(2))
		return a.do(opConvertSToF, a.float, a.do(opIAdd, a.int, a.do(opIMul, a.int, bit, a.constant(4)), a.constant(-1)))
	}
	zero, one := a.value(&a.globals, opConstant, a.float, 0), a.value(&a.globals, opConstant, a.float, math.Float32bits(1))
	a.output(a.vec4, a.do(opCompositeConstruct, a.vec4, coordinate(opSMod), coordinate(opSDiv), zero, one), decorBuiltIn, builtInPosition)
	return a.finish(modelVertex)
}

// carryShader returns a fragment shader that copies the texture at binding 0.
// Sample s of column x in the multisampled image is column x*samples+s in the other.
func carryShader(kind shader.SampleType, srcSamples, dstSamples int) []uint32 {
	a := newAssembler()
	a.modes = instruction(opExecutionMode, mainID, modeUpperLeft)
	scalar, texel := a.float, a.vec4
	switch kind {
	case shader.SampleInt:
		scalar, texel = a.int, a.declare(opTypeVector, a.int, 4)
	case shader.SampleUint:
		scalar = a.declare(opTypeInt, 32, 0)
		texel = a.declare(opTypeVector, scalar, 4)
	}
	const dim2D, sampled = 1, 1
	imageType := a.declare(opTypeImage, scalar, dim2D, 0, 0, bool32(srcSamples > 1), sampled, 0)
	src := a.load(classUniformConstant, imageType, []uint32{decorSet, 0}, []uint32{decorBinding, 0})

	coord := a.load(classInput, a.vec4, []uint32{decorBuiltIn, builtInFragCoord})
	x := a.do(opConvertFToS, a.int, a.do(opCompositeExtract, a.float, coord, 0))
	y := a.do(opConvertFToS, a.int, a.do(opCompositeExtract, a.float, coord, 1))
	n := a.constant(max(srcSamples, dstSamples))
	var operand, which uint32
	if srcSamples > 1 {
		operand, which, x = operandSample, a.do(opSMod, a.int, x, n), a.do(opSDiv, a.int, x, n)
	} else {
		a.capabilities = append(a.capabilities, instruction(opCapability, capabilitySampleRate)...)
		sample := a.load(classInput, a.int, []uint32{decorBuiltIn, builtInSampleID}, []uint32{decorFlat})
		operand, which, x = operandLod, a.constant(0), a.do(opIAdd, a.int, a.do(opIMul, a.int, x, n), sample)
	}
	value := a.do(opImageFetch, texel, src, a.do(opCompositeConstruct, a.declare(opTypeVector, a.int, 2), x, y), operand, which)

	if kind == shader.SampleDepth {
		a.modes = append(a.modes, instruction(opExecutionMode, mainID, modeDepthReplacing)...)
		a.output(a.float, a.do(opCompositeExtract, a.float, value, 0), decorBuiltIn, builtInFragDepth)
	} else {
		a.output(texel, value, decorLocation, 0)
	}
	return a.finish(modelFragment)
}
