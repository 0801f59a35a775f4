package dxbc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// definitions returns the contents of RDEF, from which D3DReflect gives the bindings and the constant buffers.
// A binding has the name that it has in shadergen's reflection, and so has a constant buffer's one variable.
func (p *program) definitions() []byte {
	const headerWords, bufferWords, variableWords, typeWords, memberWords = 15, 6, 10, 9, 3
	bound, buffers := p.used(fileSampler, fileResource, fileUAV, fileConstants), p.used(fileConstants)
	magic, bindingWords := fourCC("RD11"), 8
	if p.hasSpaces {
		magic, bindingWords = 0x25441313, 10
	}
	var c chunk
	header := c.reserve(headerWords)
	firstBinding := c.reserve(bindingWords * len(bound))
	firstBuffer := c.reserve(bufferWords * len(buffers))
	at := firstBinding
	for _, r := range bound {
		at = c.set(at, append([]uint32{c.text(r.Name)}, r.definition()...)[:bindingWords]...)
	}
	for _, r := range buffers {
		const isUsed, none = 2, ^uint32(0)
		variable := c.reserve(variableWords)
		c.set(variable, c.text(r.Name), 0, r.v.Layout.Size, isUsed, c.describe(r.v.Type, r.v.Layout), 0, none, 0, none, 0)
		at = c.set(at, c.text(r.Name), 1, variable, r.rows()*rowBytes, 0, 0)
	}
	const noPreshader = 0x100
	version := programTypes[p.info.Stage].reflected<<16 | 5<<8 | p.minorVersion()
	c.set(header, uint32(len(buffers)), firstBuffer*bit(len(buffers) > 0), uint32(len(bound)), firstBinding, version, noPreshader, c.text("shadergen"),
		magic, 4*headerWords, 4*bufferWords, uint32(4*bindingWords), 4*variableWords, 4*typeWords, 4*memberWords, 0)
	return c.bytes()
}

// definition returns a D3D12_SHADER_INPUT_BIND_DESC, after its name and in the order of the chunk.
func (r *resource) definition() []uint32 {
	const constants, texture, sampler, writableTexture, bytes, writableBytes = 0, 2, 3, 4, 7, 8
	const userPacked, comparison, fourComponents = 1, 2, 3 << 2
	var kind, returns, dimension, samples, flags uint32
	switch {
	case r.file == fileConstants:
		kind = constants
	case r.file == fileSampler:
		kind, flags = sampler, bit(r.SamplerType == shader.Comparison)*comparison
	case r.isTexture():
		kind, returns, dimension, samples = texture, r.returnType(), r.dimension().reflected, -bit(!r.Multisampled)
		if r.file == fileUAV {
			kind = writableTexture
		}
		flags = bit(r.SampleType != shader.SampleDepth && (r.Access != shader.ReadWrite || r.Format.Channels() > 1)) * fourComponents
	default:
		kind, returns, dimension = bytes, r.returnType(), r.dimension().reflected
		if r.file == fileUAV {
			kind = writableBytes
		}
	}
	return []uint32{kind, returns, dimension, samples, r.slot.Index, r.count(), flags | userPacked, r.slot.Group, r.id}
}

// A baseType is a scalar's name in HLSL, and its D3D_SHADER_VARIABLE_TYPE.
type baseType struct {
	name   string
	number uint32
}

var baseTypes = map[*ir.Type]baseType{ir.Int: {"int", 2}, ir.Float: {"float", 3}, ir.Uint: {"uint", 19}, ir.Double: {"double", 39}}

// describe adds the record of a type, and returns where it is.
func (c *chunk) describe(t *ir.Type, layout *shader.Type) uint32 {
	const scalarClass, vectorClass, columnMajorClass, structClass = 0, 1, 3, 5
	elements := 0 // an array of arrays counts as one
	for ; t.Kind == ir.KindArray; t, layout = t.Elem, layout.Elem {
		elements = max(elements, 1) * t.Len
	}
	class, base, rows, columns := uint32(scalarClass), baseTypes[t.Scalar()], 1, t.NumScalars()
	var members []uint32
	switch t.Kind {
	case ir.KindVector:
		class, base.name = vectorClass, fmt.Sprint(base.name, columns)
	case ir.KindMatrix:
		class, base, rows, columns = columnMajorClass, baseTypes[ir.Float], t.Elem.Len, t.Len
		base.name = fmt.Sprintf("float%dx%d", rows, columns)
	case ir.KindStruct:
		class, base.name = structClass, cmp.Or(t.Name, "<unnamed>")
		for i, f := range t.Fields {
			members = append(members, c.text(f.Name), c.describe(f.Type, layout.Members[i].Type), layout.Members[i].Offset)
		}
	}
	name, firstMember := c.text(base.name), c.add(members...)*bit(members != nil)
	return c.add(class|base.number<<16, uint32(rows|columns<<16), uint32(elements|len(t.Fields)<<16), firstMember, 0, 0, 0, 0, name)
}

// The places of the counts in STAT.
const (
	statInstructions = 0
	statTemps        = 1
	statDeclarations = 3
	statIndexable    = 10
	statPerSample    = 28
	statWords        = 37
)

// counted holds the instructions that each of the other counts is of.
var counted = map[int][]opcode{
	4: {opAdd, opDiv, opDp2, opDp2 + 1, opDp2 + 2, opEq, opExp, opFrc, opGe, opLog, opLt, opMad, opMin, opMax, opMul, opNe,
		opRsq, opSqrt, opSin, opCos, opDdxCoarse, opDdxFine, opDdyCoarse, opDdyFine},
	5:  {opIAdd, opIEq, opIGe, opILt, opIMad, opIMax, opIMin, opIMul, opINe, opINeg, opIShl, opIShr},
	6:  {opAnd, opNot, opOr, opXor, opUDiv, opURem, opULt, opUGe, opUMax, opUMin, opUShr},
	7:  {opRet, opBreak, opContinue},
	8:  {opIf, opLoop, opSwitch},
	14: {opSample, opSampleL, opGather4},
	15: {opLd, opLdMS, opLdTyped, opLdRaw, opLdStructured},
	16: {opSampleC, opSampleCLz, opGather4C},
	17: {opSampleB},
	18: {opSampleD},
	19: {opMov},
	20: {opMovC},
	21: {opFToI, opFToU, opIToF, opUToF, opF32ToF16, opF16ToF32, opDToF, opFToD, opRoundNE, opRoundNI, opRoundPI, opRoundZ},
	34: {opSync},
	36: {opStoreTyped, opStoreRaw, opStoreStructured},
}

// statistics returns the contents of STAT, which D3DReflect gives as a D3D11_SHADER_DESC.
func (p *program) statistics() []byte {
	const statAtomics = 35
	counts, byOpcode := make([]uint32, statWords), map[opcode]uint32{}
	for _, in := range p.instrs {
		byOpcode[in.op]++
		counts[statAtomics] += bit(in.op.isAtomic())
	}
	for place, ops := range counted {
		for _, op := range ops {
			counts[place] += byOpcode[op]
		}
	}
	counts[statInstructions], counts[statTemps] = uint32(len(p.instrs)), p.numRegisters
	for _, v := range p.indexable {
		counts[statIndexable] += numRows(v.Type)
	}
	read := slices.DeleteFunc(slices.Clone(p.inputs), func(e *element) bool { return e.read == 0 })
	counts[statDeclarations] = uint32(len(read) + len(p.outputs))
	counts[statPerSample] = bit(slices.ContainsFunc(read, func(e *element) bool { return e.mode >= modeSample || e.system == systemSampleIndex }))
	return wordBytes(counts)
}
