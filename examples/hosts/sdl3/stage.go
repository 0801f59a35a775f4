package main

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A stage is an entry point with its resources in SDL's tables, each in the order of its slots.
type stage struct {
	code, entry []byte
	samplers    []samplerPair
	buffers     []handle // those that are only read
	writable    []writableBuffer
	written     [][]byte // the Go memory behind writable
	uniforms    [][]byte
}

// stage uploads all of m's resources, used or not, since SDL allows no gap in a table.
// It knows no shader: the reflection says where each field is, and where it goes.
func (d *device) stage(m *shader.Module, resources any, host shader.HostInputs) *stage {
	s := &stage{code: m.Code(shader.SPIRV), entry: []byte(m.Target(shader.SPIRV).Entry + "\x00")}
	var bound shader.Bound
	if err := bound.Bind(m, resources); err != nil {
		d.failf("%w", err)
		return s
	}
	slots, err := bound.AllSlots(shader.SPIRV, host)
	if err != nil {
		d.failf("%w", err)
	}
	textures := count(m.Target(shader.SPIRV).Pairs)
	for _, slot := range slots {
		data := slices.Concat(slot.Bytes, make([]byte, slot.Size-len(slot.Bytes)))
		switch b, index := slot.Binding, slot.Slot.Index; {
		case b.Kind == shader.UniformBuffer:
			put(&s.uniforms, index, data)
		case b.Kind == shader.StorageBuffer && b.Writable():
			put(&s.written, index, slot.Bytes)
			put(&s.writable, index, writableBuffer{buffer: d.buffer(bufferComputeWrite, data)})
		case b.Kind == shader.StorageBuffer: // these are numbered after the textures
			put(&s.buffers, index-textures, d.buffer(bufferGraphicsRead|bufferComputeRead, data))
		case slot.Role == shader.PairEntry && b.Dimension == shader.Dim2D && slot.Images != nil:
			put(&s.samplers, index, d.samplerPair(slot.Images[0], slot.Sampler.Sampler))
		default:
			d.failf("%s: this host binds only buffers and sampled 2D textures", b.Field)
		}
	}
	return s
}

// bind records the binding of all that s only reads, with the functions for its stage.
func (s *stage) bind(commands, pass handle, push pushUniform, samplers bindSamplers, buffers bindBuffers) {
	for slot, data := range s.uniforms {
		push(commands, uint32(slot), first(data), count(data))
	}
	samplers(pass, 0, first(s.samplers), count(s.samplers))
	buffers(pass, 0, first(s.buffers), count(s.buffers))
}

// put sets an entry of a table, which grows to hold it.
func put[T any](table *[]T, index uint32, entry T) {
	for count(*table) <= index {
		*table = append(*table, *new(T))
	}
	(*table)[index] = entry
}
