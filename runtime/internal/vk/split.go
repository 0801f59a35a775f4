package vk

// A dispatch of more workgroups than the device takes runs in parts. vkCmdDispatchBase is held to the same
// limit, so the module is patched to add what a uniform buffer holds to the built-in inputs that differ.

import (
	"slices"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/shader"
)

// shiftedInputs lists those inputs, each of which has a row of 16 bytes in the buffer.
var shiftedInputs = []uint32{builtInGlobalID, builtInGroupID, builtInGroupCount}

func (f *frame) dispatchInParts(c *hal.Dispatch, p *program, pl *pipeline, contents []descriptor) {
	d, most := f.d, f.d.limits.groupCount
	var base [3]uint32
	for base[2] < c.Groups[2] {
		var part [3]uint32
		var rows [12]uint32
		for i := range part {
			part[i] = min(most[i], c.Groups[i]-base[i])
			rows[i], rows[4+i], rows[8+i] = base[i]*c.Module.WorkgroupSize[i], base[i], c.Groups[i]-part[i]
		}
		shift := f.constant(bytesOf(rows[:]), 0)
		contents[len(contents)-1].buffer = bufferDescriptor{shift.handle, uint64(shift.offset), 4 * uint64(len(rows))}
		f.bind(bindCompute, p, pl, contents, []*hal.Stage{&c.Stage})
		d.CmdDispatch(f.cmd, part[0], part[1], part[2])

		// The validation layer cannot tell that the parts are one dispatch.
		f.barrier()
		f.note(stageCompute, f.accesses)
		for i := range base {
			if base[i] += part[i]; base[i] < c.Groups[i] || i == 2 {
				break
			}
			base[i] = 0
		}
	}
}

// shiftInputs makes every load of the shiftedInputs add its row of the buffer at slot.
func (p *patch) shiftInputs(slot shader.Slot) {
	vector := p.typ(opTypeVector, p.int, 3)
	block := p.declare(opTypeStruct, vector, vector, vector)
	p.decorations = append(p.decorations, instruction(opDecorate, block, decorBlock)...)
	for row := range count(shiftedInputs) {
		p.decorations = append(p.decorations, instruction(opMemberDecorate, block, row, decorOffset, 16*row)...)
	}
	buffer := p.variable(classUniform, block, []uint32{decorSet, slot.Group}, []uint32{decorBinding, slot.Index})

	chains := map[uint32][]uint32{} // for each pointer to an input or a component of one, the way to its shift
	for i, in := range p.code {
		switch op := opcode(in); {
		case op == opEntryPoint && p.minor() >= 4: // from where an entry point lists every global
			p.code[i] = instruction(opEntryPoint, append(in[1:], buffer)...)
		case op == opDecorate && in[2] == decorBuiltIn && slices.Contains(shiftedInputs, in[3]):
			chains[in[1]] = []uint32{buffer, p.constant(slices.Index(shiftedInputs, in[3]))}
		case op == opAccessChain && chains[in[3]] != nil:
			chains[in[2]] = slices.Concat(chains[in[3]], in[4:])
		case op == opLoad && chains[in[3]] != nil:
			chain, typ := chains[in[3]], vector
			if len(chain) > 2 {
				typ = p.int
			}
			shift := p.do(opLoad, typ, p.do(opAccessChain, p.typ(opTypePointer, classUniform, typ), chain...))
			p.emit(opIAdd, in[1], in[2], p.do(opLoad, in[1], in[3]), shift)
			p.replace(i)
		}
	}
}
