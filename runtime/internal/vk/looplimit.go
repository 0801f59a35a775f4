package vk

// Older lavapipe counts the passes of all the loops that a group of invocations
// runs, and from the 65,535th on it leaves every loop after one pass, silently.
// So a loop of two passes, run last, tells whether any before it was cut short.

import (
	"slices"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
)

// The words of the buffer that a watched shader gets.
const (
	wordPasses = iota // 2, which the driver cannot foresee and so cannot unroll
	wordCut           // set if the last loop made fewer
)

// watchLoops gives p a slot in which its shaders report a loop that the driver cuts short, if they have loops.
func (p *program) watchLoops() {
	var stages shader.Stages
	for _, m := range p.modules {
		if hasLoop(m.SPIRV) {
			stages |= stageSets[m.Stage]
		}
	}
	if stages != 0 {
		p.watch = p.addOwn(stages, descriptorStorageBuffer)
	}
}

func hasLoop(code []uint32) bool {
	for at := headerWords; at < len(code); at += max(int(code[at]>>16), 1) {
		if opcode(code[at:]) == opLoopMerge {
			return true
		}
	}
	return false
}

// newWatch returns the contents of that slot for one command. A report fails the batch before any result is copied back.
func (f *frame) newWatch(p *program) bufferDescriptor {
	b := f.hostBuffer(&f.watches, 8)
	words := wordsOf(b.mapped)
	words[wordPasses], words[wordCut] = 2, 0
	f.checks = append(f.checks, func() {
		if words[wordCut] == 0 {
			return
		}
		var names []string
		for _, m := range p.modules {
			names = append(names, m.Name)
		}
		failf("%s: %s cut a loop short: this lavapipe allows an invocation 65,535 passes of all its loops together; "+
			"spread the work over more invocations, or use Mesa %d or later, a GPU or runtime/cpu", strings.Join(names, " with "), f.d.name, soundLavapipe)
	})
	return bufferDescriptor{b.handle, uint64(b.offset), 8}
}

var stageSets = map[shader.Stage]shader.Stages{shader.VertexStage: shader.InVertex, shader.FragmentStage: shader.InFragment, shader.ComputeStage: shader.InCompute}

// reportCutLoops gives the module a new entry point, which calls the old one and then runs the loop of two passes.
func (p *patch) reportCutLoops(slot shader.Slot) {
	entry := p.index(opEntryPoint)
	old, main := p.code[entry][2], p.newID()
	zero, one, boolean, void := p.constant(0), p.constant(1), p.typ(opTypeBool), p.typ(opTypeVoid)
	private := func() uint32 {
		return p.value(&p.globals, opVariable, p.typ(opTypePointer, classPrivate, p.int), classPrivate, zero)
	}
	passes, killed := private(), private()
	buffer, pointer := p.wordBuffer(slot)
	word := func(i int) uint32 { return p.do(opAccessChain, pointer, buffer, p.constant(i)) }

	// A fragment may be discarded because a loop was cut, so it must live to report that.
	kills, function := false, uint32(0)
	for i, in := range p.code {
		switch op := opcode(in); {
		case op == opExecutionMode && in[1] == old:
			in[1] = main
		case op == opFunction:
			function = in[2]
		case op == opKill && function == old:
			p.emit(opStore, killed, one)
			p.emit(opReturn)
			p.replace(i)
			kills = true
		}
	}
	operands := p.code[entry][1:]
	if operands[1] = main; p.minor() >= 4 { // from where an entry point lists every global
		p.code[entry] = instruction(opEntryPoint, append(operands, passes, killed, buffer)...)
	}

	p.emit(opFunction, void, main, 0, p.typ(opTypeFunction, void))
	p.emit(opLabel, p.newID())
	p.do(opFunctionCall, void, old)
	wanted := p.do(opLoad, p.int, word(wordPasses))
	tooFew := func() uint32 { return p.do(opSLessThan, boolean, p.do(opLoad, p.int, passes), wanted) }
	p.while(tooFew, func() { p.emit(opStore, passes, p.do(opIAdd, p.int, p.do(opLoad, p.int, passes), one)) })
	p.when(p.do(opINotEqual, boolean, p.do(opLoad, p.int, passes), wanted), func(end uint32) {
		p.emit(opStore, word(wordCut), one)
		p.emit(opBranch, end)
	})
	if kills {
		p.when(p.do(opIEqual, boolean, p.do(opLoad, p.int, killed), one), func(uint32) { p.emit(opKill) })
	}
	p.emit(opReturn)
	p.emit(opFunctionEnd)
}

// wordBuffer declares a storage buffer of two ints, and returns it with the type of a pointer to one.
func (p *patch) wordBuffer(slot shader.Slot) (buffer, pointer uint32) {
	class, kind := uint32(classUniform), uint32(decorBufferBlock)
	if p.minor() >= 3 {
		class, kind = classStorageBuffer, decorBlock
	}
	block := p.declare(opTypeStruct, p.int, p.int)
	p.decorations = slices.Concat(p.decorations, instruction(opDecorate, block, kind),
		instruction(opMemberDecorate, block, 0, decorOffset, 0), instruction(opMemberDecorate, block, 1, decorOffset, 4))
	return p.variable(class, block, []uint32{decorSet, slot.Group}, []uint32{decorBinding, slot.Index}), p.typ(opTypePointer, class, p.int)
}

// while emits a loop. cond returns a bool.
func (p *patch) while(cond func() uint32, body func()) {
	head, pass, next, end := p.newID(), p.newID(), p.newID(), p.newID()
	p.emit(opBranch, head)
	p.emit(opLabel, head)
	goOn := cond()
	p.emit(opLoopMerge, end, next, 0)
	p.emit(opBranchConditional, goOn, pass, end)
	p.emit(opLabel, pass)
	body()
	p.emit(opBranch, next)
	p.emit(opLabel, next)
	p.emit(opBranch, head)
	p.emit(opLabel, end)
}

// when emits a branch. then must end its block, and gets the label that follows.
func (p *patch) when(cond uint32, then func(end uint32)) {
	arm, end := p.newID(), p.newID()
	p.emit(opSelectionMerge, end, 0)
	p.emit(opBranchConditional, cond, arm, end)
	p.emit(opLabel, arm)
	then(end)
	p.emit(opLabel, end)
}
