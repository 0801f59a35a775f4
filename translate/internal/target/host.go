package target

import (
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/binding"
)

// combinedSamplers lists the combined image samplers that the host binds. A texture and a
// sampler of one slot are separate variables that read the same descriptor.
// Where only the sampler is used, a texture that it samples fills the slot.
func combinedSamplers(m *ir.Module, info *shader.TargetInfo) (pairs []shader.SamplerPair) {
	bySlot := map[shader.Slot]shader.SamplerPair{}
	for i, b := range m.Info.Bindings {
		if b.Kind == shader.SampledTexture {
			bySlot[info.Slots[i]] = shader.SamplerPair{Texture: i, Sampler: -1, Slot: info.Slots[i]}
		}
	}
	for in := range m.All() {
		if in.Op != ir.OpTexture || in.Texture.Sampler.Var == nil {
			continue
		}
		sampler := in.Texture.Sampler.Var.Index
		p := bySlot[info.Slots[sampler]]
		if p.Sampler = sampler; !m.Info.Bindings[p.Texture].Used {
			p.Texture = in.Texture.Image.Var.Index
		}
		bySlot[p.Slot] = p
	}
	for i, b := range m.Info.Bindings {
		if b.Kind == shader.SampledTexture {
			pairs = append(pairs, bySlot[info.Slots[i]])
		}
	}
	return pairs
}

// beyond returns what m needs and the host cannot supply, once a back end has completed info.
func beyond(limits *binding.Limits, m *shader.Module, info *shader.TargetInfo) (refusals []backend.Refusal) {
	refuse := func(format string, args ...any) { refusals = append(refusals, backend.Refuse(nil, format, args...)) }
	if info.Host.Size > 0 && info.Host.Slot.Index >= limits.UniformBuffers {
		refuse("%s has %d uniform buffers a stage, and target %s needs one more for values from the host; merge some into one struct", limits.Name, limits.UniformBuffers, info.Target)
	}
	for _, c := range m.Specs {
		if c.Used && limits.NoSpecs {
			refuse("%s cannot set a specialization constant such as %s; tag it push instead", limits.Name, c.Name)
		}
	}
	for _, b := range m.Bindings {
		if limits.NoReadOnlyImages && b.Used && b.Kind == shader.StorageTexture && !b.Writable() {
			refuse("on Vulkan, %s binds no storage image that is only read, such as %s; make it a texture such as gpu.Texture2D, and call Load", limits.Name, b.Field)
		}
	}
	return refusals
}
