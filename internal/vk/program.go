package vk

import (
	"bytes"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A program is the stages of a job, with the descriptors that they use.
type program struct {
	stages []*job.Stage
	sets   [][]setBinding
	writes [][]descriptorWrite // parallel to sets; the set itself is not filled in
	push   []pushRange         // none or one
	pushed []byte
	watch  *shader.Slot // where shaders report a loop that was cut short, if they do
}

// load checks the stages against the device and each other, and uploads their resources.
func (f *frame) load(stages []*job.Stage, inputs []shader.HostInputs) *program {
	var modules []*shader.Module
	for _, s := range stages {
		f.d.checkModule(s.Module)
		f.d.checkFiltering(s)
		modules = append(modules, s.Module)
	}
	layout, err := shader.Merge(shader.SPIRV, modules...)
	must(err)

	p := &program{stages: stages}
	for _, e := range layout.Entries {
		if e.Stages == 0 {
			continue
		}
		within("the number of groups", uint64(e.Slot.Group)+1, f.d.limits.boundSets)
		for len(p.sets) <= int(e.Slot.Group) {
			p.sets, p.writes = append(p.sets, nil), append(p.writes, nil)
		}
		p.add(e.Slot, e.Stages, f.describe(p, e, inputs))
	}
	if layout.PushStages != 0 {
		within("the size of the push constants", layout.PushSize, f.d.limits.pushSize)
		p.push, p.pushed = []pushRange{{stages: stageFlags(layout.PushStages), size: layout.PushSize}}, p.pushBytes()
	}
	if f.d.oldLavapipe {
		f.watchLoops(p)
	}
	return p
}

func (p *program) add(slot shader.Slot, stages shader.Stages, w descriptorWrite) {
	w.header, w.number = isDescriptorWrite, slot.Index
	p.sets[slot.Group] = append(p.sets[slot.Group], setBinding{number: slot.Index, kind: w.kind, count: w.count, stages: stageFlags(stages)})
	p.writes[slot.Group] = append(p.writes[slot.Group], w)
}

// describe uploads the contents of one slot.
func (f *frame) describe(p *program, e shader.LayoutEntry, inputs []shader.HostInputs) descriptorWrite {
	b, user := e.Binding, e.Users[0]
	w := descriptorWrite{kind: descriptorKinds[b.Kind], count: max(b.Count, 1)}
	switch e.Role {
	case shader.PushEntry:
		w.buffer = f.bindBuffer(b, p.pushBytes())
	case shader.HostEntry:
		block := make([]byte, b.Size)
		for _, u := range e.Users {
			for i, x := range p.stages[u.Module].Module.Target(shader.SPIRV).Host.Fill(inputs[u.Module]) {
				block[i] |= x // the stages agree on any word that both have
			}
		}
		w.buffer = f.bindBuffer(b, block)
	case shader.PairEntry:
		s := p.stages[user.Module]
		pair := s.Module.Target(shader.SPIRV).Pairs[user.Index]
		both := f.bindImage(b, s.Resources[pair.Texture].Images[pair.Element])
		if pair.Sampler >= 0 {
			both.sampler = f.bindSampler(s.Module.Bindings[pair.Sampler], s.Resources[pair.Sampler].Sampler)
		} else {
			both.sampler = f.bindSampler(b, gpu.ComparisonSampler{Sampler: nearest})
		}
		w.kind, w.images = descriptorCombined, &both
	case shader.BindingEntry:
		switch r := p.resource(e); b.Kind {
		case shader.UniformBuffer, shader.StorageBuffer:
			w.buffer = f.bindBuffer(b, r.Bytes)
		case shader.Sampler:
			w.images = &imageDescriptor{sampler: f.bindSampler(b, r.Sampler)}
		default:
			var images []imageDescriptor
			for _, img := range r.Images {
				images = append(images, f.bindImage(b, img))
			}
			w.images = first(images)
		}
	}
	return w
}

var nearest = gpu.Sampler{Mag: gpu.Nearest, Min: gpu.Nearest, Mip: gpu.Nearest}

// resource returns what the stages bind to a slot, which can hold only one thing.
func (p *program) resource(e shader.LayoutEntry) job.Resource {
	r := p.stages[e.Users[0].Module].Resources[e.Users[0].Index]
	for _, u := range e.Users[1:] {
		other := p.stages[u.Module].Resources[u.Index]
		sameBytes := job.SpanOf(r.Bytes) == job.SpanOf(other.Bytes) || !e.Binding.Writable() && bytes.Equal(r.Bytes, other.Bytes)
		if !sameBytes || r.Sampler != other.Sampler || !slices.Equal(r.Images, other.Images) {
			failf("both stages use %s at group %d, binding %d, but were given different values for it", e.Binding.Field, e.Slot.Group, e.Slot.Index)
		}
	}
	return r
}

func (p *program) pushBytes() []byte {
	var data []byte
	for _, s := range p.stages {
		if !s.Module.Push.Used {
			continue
		}
		if data != nil && !bytes.Equal(data, s.Push) {
			failf("both stages use the push constants, but were given different values for them")
		}
		data = s.Push
	}
	return data
}

// bind records the binding of a pipeline, and of p's descriptors and push constants.
func (f *frame) bind(point uint32, pl *pipeline, p *program) {
	d := f.d
	f.barrier() // after the uploads
	d.CmdBindPipeline(f.cmd, point, pl.handle)
	for _, r := range p.push {
		d.CmdPushConstants(f.cmd, pl.layout, r.stages, 0, r.size, first(p.pushed))
	}
	if len(p.sets) == 0 {
		return
	}
	var sizes []poolSize
	for _, b := range slices.Concat(p.sets...) {
		sizes = append(sizes, poolSize{b.kind, b.count})
	}
	pool := create(&f.scope, "a descriptor pool", d.CreateDescriptorPool, d.DestroyDescriptorPool,
		&descriptorPoolInfo{header: isDescriptorPool, sets: count(p.sets), sizes: listOf(sizes)})
	sets := make([]handle, len(p.sets))
	d.check("allocating descriptors", d.AllocateDescriptorSets(d.device, &setAllocateInfo{isSetAllocate, pool, listOf(pl.sets)}, &sets[0]))
	for i, writes := range p.writes {
		for j := range writes {
			writes[j].set = sets[i]
		}
		if len(writes) > 0 {
			d.UpdateDescriptorSets(d.device, count(writes), &writes[0], 0, 0)
		}
	}
	d.CmdBindDescriptorSets(f.cmd, point, pl.layout, 0, count(sets), &sets[0], 0, 0)
}
