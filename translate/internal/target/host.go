package target

import (
	"slices"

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

// sampledImages turns each storage texture that is only read into a sampled one, in the code and in a copy of m.Info.
// It reports whether there was any.
func sampledImages(m *ir.Module) (found bool) {
	info := *m.Info
	info.Bindings = slices.Clone(info.Bindings)
	isRead := func(b shader.Binding) bool { return b.Kind == shader.StorageTexture && !b.Writable() }
	for in := range m.All() {
		if in.Op == ir.OpTexture && isRead(info.Bindings[in.Texture.Image.Var.Index]) && (in.Texture.Op == ir.TexLoad || in.Texture.Op == ir.TexSize) {
			op := *in.Texture // clones of a module share it
			op.Roles = append(slices.Clip(op.Roles), ir.RoleLevel)
			in.Texture, in.Args = &op, append(in.Args, m.Int(0))
		}
	}
	for i, b := range info.Bindings {
		if isRead(b) {
			info.Bindings[i].Kind, info.Bindings[i].Format, found = shader.SampledTexture, "", true
		}
	}
	m.Info = &info
	return found
}

// beyond returns what m needs and the host cannot supply, once a back end has completed info.
func beyond(model binding.Model, m *shader.Module, info *shader.TargetInfo) (refusals []backend.Refusal) {
	refuse := func(format string, args ...any) { refusals = append(refusals, backend.Refuse(nil, format, args...)) }
	host, limits := info.Host.Slot.Index, model.Limits
	switch {
	case info.Host.Size == 0:
	case limits != nil && host >= limits.UniformBuffers:
		refuse("%s has %d uniform buffers a stage, and target %s needs one more for values from the host; merge some into one struct", limits.Name, limits.UniformBuffers, info.Target)
	case exceeds(host+1, model.Sizes.Buffers) || slices.Contains(info.VertexBuffers, host):
		refuse("%s has %d buffers a stage, and target %s needs one more for values from the host; merge some into one struct", model.Sizes.API, model.Sizes.Buffers, info.Target)
	}
	for _, c := range m.Specs {
		if c.Used && limits != nil && limits.NoSpecs {
			refuse("%s cannot set a specialization constant such as %s; tag it push instead", limits.Name, c.Name)
		}
	}
	return refusals
}
