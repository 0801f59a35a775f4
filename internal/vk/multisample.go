package vk

// Vulkan cannot copy between a buffer and a multisampled image. But the bytes
// of one with n samples are those of a plain image n times as wide, so a draw
// carries the samples between the two.

import (
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func (f *frame) fillSamples(img *image) {
	if img.dim != shader.Dim2D {
		failf("a multisampled texture must be 2d, not %s", img.dim)
	}
	if !f.d.Supports(shader.FeatureSampleRateShading, shader.FragmentStage) {
		failf("%s lacks %s, so it cannot be given the contents of a multisampled image", f.d.name, shader.FeatureSampleRateShading)
	}
	wide := f.newImage(job.Widen(img.host), shader.Dim2D, usageSampled)
	f.fill(wide)
	f.carry(img, wide)
}

func (f *frame) fetchSamples(img *image) {
	wide := f.newImage(job.Widen(img.host), shader.Dim2D, targetUsage(img.host))
	f.carry(wide, img)
	f.fetch(wide)
}

// carry draws src into dst. One of them is multisampled, and the other wide.
func (f *frame) carry(dst, src *image) {
	stage := func(s shader.Stage, code []uint32) *job.Stage {
		return &job.Stage{Module: &shader.Module{Stage: s, SPIRV: code, Targets: []shader.TargetInfo{{Target: shader.SPIRV, Entry: "main"}}}}
	}
	p := &program{
		stages: []*job.Stage{
			stage(shader.VertexStage, coverShader()),
			stage(shader.FragmentStage, carryShader(job.SampleType(src.host.Format), src.host.Samples, dst.host.Samples)),
		},
		sets:   make([][]setBinding, 1),
		writes: make([][]descriptorWrite, 1),
	}
	f.transition(src, layoutSampled)
	p.add(shader.Slot{}, shader.InFragment, descriptorWrite{kind: descriptorSampledImage, count: 1, images: &imageDescriptor{view: src.view, layout: layoutSampled}})

	s := &graphicsState{topology: topologies[shader.Triangles]}
	if dst.isDepth() {
		s.depth = depthState{test: 1, write: 1, compare: compares[gpu.Always]}
	} else {
		s.blends = []blendAttachment{{writeMask: allChannels}}
	}
	f.render(p, s, []target{{dst, new([4]uint32)}}, func() { f.d.CmdDraw(f.cmd, 3, 1, 0, 0) })
}
