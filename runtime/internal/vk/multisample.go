package vk

// Vulkan cannot copy between a buffer and a multisampled image. But the bytes
// of one with n samples are those of a plain image n times as wide, so a draw
// carries the samples between the two.

import (
	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func (f *frame) fillSamples(m *hal.Memory) {
	if !f.d.Supports(shader.FeatureSampleRateShading, shader.FragmentStage) {
		failf("%s lacks %s, so it cannot be given the contents of a multisampled image", f.d.name, shader.FeatureSampleRateShading)
	}
	wide := f.widen(m, hal.AsTexture)
	f.fill(wide)
	f.carry(m, wide)
}

func (f *frame) fetchSamples(m *hal.Memory) {
	wide := f.widen(m, hal.AsTarget)
	f.carry(wide, m)
	f.fetch(wide)
}

func (f *frame) widen(m *hal.Memory, usage hal.Usage) *hal.Memory {
	switch {
	case m.Shape != shader.Dim2D:
		failf("a multisampled texture must be 2d, not %s", m.Shape)
	case m.Image.Format == gpu.Depth32FloatStencil8:
		failf("a multisampled stencil cannot move between Go and a Vulkan device; make it with device.NewImage")
	}
	return f.scratchImage(hal.Widen(m.Image), shader.Dim2D, usage)
}

// carry draws src into dst. One of them is multisampled, and the other wide.
func (f *frame) carry(dst, src *hal.Memory) {
	module := func(s shader.Stage, code []uint32, bindings ...shader.Binding) *shader.Module {
		return &shader.Module{
			Stage: s, SPIRV: code, Bindings: bindings,
			Targets: []shader.TargetInfo{{Target: shader.SPIRV, Entry: "main", Slots: make([]shader.Slot, len(bindings))}},
		}
	}
	c := new(hal.Draw)
	c.Count, c.Instances = 3, 1
	c.Vertex.Module = module(shader.VertexStage, coverShader())
	c.Fragment.Module = module(shader.FragmentStage, carryShader(hal.SampleType(src.Image.Format), src.Image.Samples, dst.Image.Samples),
		shader.Binding{Kind: shader.SampledTexture, Access: shader.ReadOnly, Dimension: shader.Dim2D, Used: true})
	c.Fragment.Module.Outputs.Variables = make([]shader.Variable, 1)
	c.Fragment.Resources = make([]shader.Resource, 1)
	for layer := range dst.Image.Depth {
		to := hal.View{Memory: dst, Levels: 1, Layer: layer, Layers: 1}
		c.Fragment.Places = []hal.Place{{Views: []hal.View{{Memory: src, Levels: 1, Layer: layer, Layers: 1}}}}
		if dst.Image.Format.IsDepth() {
			c.Depth, c.DepthView = shader.DepthTarget{Image: dst.Image, Clear: new(float32), Compare: gpu.Always}, to
		} else {
			c.Color, c.ColorViews = []shader.ColorTarget{{Image: dst.Image, Clear: new(gpu.Vec4)}}, []hal.View{to}
		}
		f.draw(c)
		f.endCommand()
	}
}
