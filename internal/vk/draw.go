package vk

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Draw runs j, waits for it, and writes the results to its targets and resources.
func (d *Device) Draw(j *job.Draw) error {
	if err := j.Validate(); err != nil {
		return err
	}
	return d.run(j.Vertex.Module.Name+" with "+j.Fragment.Module.Name, func(f *frame) {
		p := f.load([]*job.Stage{&j.Vertex, &j.Fragment}, []shader.HostInputs{j.HostInputs(&j.Vertex), j.HostInputs(&j.Fragment)})
		s := &graphicsState{topology: topologies[j.Topology], cull: cullModes[j.Cull]}
		d.checkDescriptors(p, count(j.Color))
		d.checkVertexOutputs(j)
		f.bindVertices(j, s)
		f.render(p, s, f.bindTargets(j, s), func() {
			switch {
			case j.Count == 0:
			case j.Indices != nil:
				d.CmdDrawIndexed(f.cmd, uint32(j.Count), uint32(j.Instances), uint32(j.First), int32(j.BaseVertex), uint32(j.FirstInstance))
			default:
				d.CmdDraw(f.cmd, uint32(j.Count), uint32(j.Instances), uint32(j.First), uint32(j.FirstInstance))
			}
		})
	})
}

func (d *Device) checkVertexOutputs(j *job.Draw) {
	sized := false
	for _, v := range j.Vertex.Module.Outputs.Variables {
		sized = sized || v.Builtin == shader.PointSize
		if v.Builtin == "" {
			within("the locations of the varyings", v.Location+1, min(d.limits.vertexOutputs, d.limits.fragmentInputs)/4)
		}
	}
	if j.Topology == shader.Points && !sized {
		failf("to draw points on Vulkan, the vertex shader must return a field tagged point_size")
	}
}

func (f *frame) bindVertices(j *job.Draw, s *graphicsState) {
	d, buffers := f.d, j.Vertex.Module.VertexBuffers
	for i, b := range buffers {
		if len(b.Attributes) == 0 {
			continue
		}
		within("the number of vertex buffers", i+1, d.limits.vertexBuffers)
		within("the size of "+b.Name, b.Stride, d.limits.vertexStride)
		s.bindings = append(s.bindings, vertexBinding{uint32(i), b.Stride, bool32(b.Step == shader.PerInstance)})
		for _, a := range b.Attributes {
			within("the locations of the attributes", a.Location+1, d.limits.attributes)
			within("the offset of "+a.Name, a.Offset, d.limits.attributeOffset)
			format, known := vertexFormats[a.Format]
			if !known || d.formatFeatures(format).buffer&formatVertex == 0 {
				failf("%s: %s has no vertex format %q", a.Name, d.name, a.Format)
			}
			s.attributes = append(s.attributes, vertexAttribute{a.Location, uint32(i), format, a.Offset})
		}
		d.CmdBindVertexBuffers(f.cmd, uint32(i), 1, &f.upload(j.Vertices[i].Bytes, 0).handle, new(uint64))
	}
	if j.Indices != nil {
		if j.Count > 0 {
			within("the largest index", slices.Max(j.Indices[j.First:][:j.Count]), d.limits.indexValue)
		}
		const uint32Indices = 1
		d.CmdBindIndexBuffer(f.cmd, f.upload(bytesOf(j.Indices), 0).handle, 0, uint32Indices)
	}
}

// bindTargets returns the colour targets by location, then any depth target.
func (f *frame) bindTargets(j *job.Draw, s *graphicsState) []target {
	d := f.d
	within("the number of colour targets", len(j.Color), min(d.limits.colorAttachments, d.limits.fragmentOutputs))
	targets := make([]target, len(j.Color))
	s.blends = make([]blendAttachment, len(j.Color))
	for i, c := range j.Color {
		if c.Image == nil {
			continue
		}
		var clear *[4]uint32
		if c.Clear != nil {
			clear = new(job.ClearBits(c.Image.Format, *c.Clear))
		}
		targets[i] = f.newTarget(c.Image, c.Layer, clear)
		if b := c.Blend; b != nil {
			if d.formatFeatures(imageFormats[c.Image.Format]).optimal&formatBlend == 0 {
				failf("%s cannot blend %s", d.name, c.Image.Format)
			}
			s.blends[i] = blendAttachment{enable: 1, src: factors[b.Src], dst: factors[b.Dst], srcAlpha: factors[b.SrcAlpha], dstAlpha: factors[b.DstAlpha]}
		}
		s.blends[i].writeMask = allChannels * bool32(j.Writes(i))
	}
	if d.features[independentBlend] == 0 && len(slices.Compact(slices.Clone(s.blends))) > 1 {
		failf("%s must blend and write all colour targets alike", d.name)
	}
	if z := j.Depth; z.Image != nil {
		var clear *[4]uint32
		if z.Clear != nil {
			clear = &[4]uint32{math.Float32bits(*z.Clear)}
		}
		targets = append(targets, f.newTarget(z.Image, z.Layer, clear))
		s.depth = depthState{test: 1, write: bool32(!z.ReadOnly), compare: compares[z.Compare]}
	}
	return targets
}

func (f *frame) newTarget(host *gpu.Image, layer int, clear *[4]uint32) target {
	img := f.newImage(job.Layer(host, layer), shader.Dim2D, targetUsage(host))
	if clear == nil {
		f.fill(img)
	}
	f.readBacks = append(f.readBacks, func() { f.fetch(img) })
	return target{img, clear}
}
