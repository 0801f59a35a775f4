package backend

import (
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// sdlUniformBuffers is how many SDL3 has for a stage. Package typesys has counted all but the host block.
const sdlUniformBuffers = 4

// SDLPairs lists the combined image samplers that SDL3 binds. A texture and a
// sampler of one slot are separate variables that read the same descriptor.
// Where only the sampler is used, a texture that it samples fills the slot.
func SDLPairs(m *ir.Module, info *shader.TargetInfo) (pairs []shader.SamplerPair) {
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

// SDLRefusals returns what m does that SDL3 cannot supply, once a back end has completed info.
func SDLRefusals(m *ir.Module, info *shader.TargetInfo) (refusals []Refusal) {
	vulkan := info.Target == shader.SPIRV || info.Target == shader.GLSL450
	if !vulkan && info.Target != shader.HLSL && info.Target != shader.MSL {
		return nil
	}
	if info.Host.Size > 0 && info.Host.Slot.Index >= sdlUniformBuffers {
		refusals = append(refusals, Refuse(nil, "SDL3 has %d uniform buffers a stage, and target %s needs one more for values from the host; merge some into one struct", sdlUniformBuffers, info.Target))
	}
	for _, c := range m.Info.Specs {
		if c.Used && info.Target != shader.HLSL { // where it is a macro
			refusals = append(refusals, Refuse(nil, "SDL3 cannot set a specialization constant such as %s; tag it push instead", c.Name))
		}
	}
	for _, b := range m.Info.Bindings {
		if vulkan && b.Used && b.Kind == shader.StorageTexture && !b.Writable() {
			refusals = append(refusals, Refuse(nil, "on Vulkan, SDL3 binds no storage image that is only read, such as %s; make it a texture such as gpu.Texture2D, and call Load", b.Field))
		}
	}
	return refusals
}
