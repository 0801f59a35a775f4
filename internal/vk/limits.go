package vk

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// readLaterLimits reads the limits that Vulkan 1.1 and 1.3 added.
func (d *Device) readLaterLimits() {
	three := &maintenance3Properties{isMaintenance3, math.MaxUint32, math.MaxUint64}
	four := &maintenance4Properties{isMaintenance4, math.MaxUint64}
	if d.version >= version13 {
		three.header = three.before(&four.header)
	}
	if d.version >= version11 {
		d.GetPhysicalDeviceProperties2(d.physical, &deviceProperties2{header: isProperties2.before(&three.header)})
	}
	d.setDescriptors, d.allocationSize = three.setDescriptors, min(three.allocationSize, four.bufferSize)
}

// checkSize fails unless one buffer or block of memory can have that many bytes.
func (d *Device) checkSize(size uint64) {
	if size > d.allocationSize {
		failf("%d bytes are more than the device's limit of %d for one buffer or image: %w", size, d.allocationSize, ErrOutOfMemory)
	}
}

// descriptors counts those of p that are of one of the kinds and visible to one of the stages.
func (p *program) descriptors(stages uint32, kinds ...uint32) (n uint32) {
	for _, set := range p.sets {
		for _, b := range set {
			if b.stages&stages != 0 && slices.Contains(kinds, b.kind) {
				n += b.count
			}
		}
	}
	return n
}

// checkDescriptors fails unless the device can bind all of p, beside some colour targets.
func (d *Device) checkDescriptors(p *program, colors uint32) {
	const anyStage = ^uint32(0)
	l := &d.limits
	for _, set := range p.sets {
		n := uint32(0)
		for _, b := range set {
			n += b.count
		}
		within("the bindings of a group", n, d.setDescriptors)
	}
	for _, class := range []struct {
		name          string
		kinds         []uint32
		perStage, all uint32
	}{
		{"samplers", []uint32{descriptorSampler, descriptorCombined}, l.samplers, l.allSamplers},
		{"textures", []uint32{descriptorSampledImage, descriptorCombined}, l.sampledImages, l.allSampledImages},
		{"storage textures", []uint32{descriptorStorageImage}, l.storageImages, l.allStorageImages},
		{"uniform buffers", []uint32{descriptorUniformBuffer}, l.uniformBuffers, l.allUniformBuffers},
		{"storage buffers", []uint32{descriptorStorageBuffer}, l.storageBuffers, l.allStorageBuffers},
	} {
		for _, s := range p.stages {
			within("the "+class.name+" of a stage", p.descriptors(stageBits[s.Module.Stage], class.kinds...), class.perStage)
		}
		within("the "+class.name+" of all stages", p.descriptors(anyStage, class.kinds...), class.all)
	}
	for _, s := range p.stages {
		stage := stageBits[s.Module.Stage]
		outputs := p.descriptors(stage, descriptorStorageImage, descriptorStorageBuffer)
		if s.Module.Stage == shader.FragmentStage {
			outputs += colors
			within("the storage bindings and colour targets of a fragment shader", outputs, l.fragmentWritables)
		}
		inputs := p.descriptors(stage, descriptorSampledImage, descriptorCombined, descriptorUniformBuffer)
		within("the resources of a stage", inputs+outputs, l.stageResources)
	}
}

// checkFiltering fails if s might filter a texture whose format the device cannot. The reflection does not
// tell which sampler reads which texture, so it goes by WebGPU's rule: a sampler that is tagged
// unfilterable reads depth textures and those tagged so, and a plain one reads the rest.
func (d *Device) checkFiltering(s *job.Stage) {
	linear := map[shader.SamplerType]bool{}
	for i, b := range s.Module.Bindings {
		if sampler := s.Resources[i].Sampler; b.Used && min(sampler.Mag, sampler.Min, sampler.Mip) == gpu.Linear {
			linear[b.SamplerType] = true
		}
	}
	filtered := map[shader.SampleType]bool{
		shader.SampleFloat:        linear[shader.Filtering],
		shader.SampleUnfilterable: linear[shader.NonFiltering],
		shader.SampleDepth:        linear[shader.NonFiltering],
	}
	for i, b := range s.Module.Bindings {
		if !b.Used || b.Kind != shader.SampledTexture || b.Multisampled || !filtered[b.SampleType] {
			continue
		}
		for _, img := range s.Resources[i].Images {
			if d.formatFeatures(imageFormats[img.Format]).optimal&formatLinear == 0 {
				failf("%s: %s cannot filter %s; give its sampler the filter gpu.Nearest", b.Field, d.name, img.Format)
			}
		}
	}
}
