package vk

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A pass is the render pass that a draw needs.
type pass struct {
	attachments []attachment
	colors      []attachmentRef // by location
	depth       []attachmentRef // none or one

	views    []handle
	clears   [][4]uint32
	accesses []access
	area     rect
	keeps    bool // it clears nothing
}

func (f *frame) newPass(c *hal.Draw) *pass {
	d, frame := f.d, c.Frame()
	p := &pass{area: rect{width: uint32(frame.Width), height: uint32(frame.Height)}, keeps: true}
	within("the width of a target", p.area.width, d.limits.framebufferWidth)
	within("the height of a target", p.area.height, d.limits.framebufferHeight)
	attach := func(v hal.View, usage uint32, clear [4]uint32, clears, clearsStencil bool) attachmentRef {
		img := imageOf(v.Memory)
		d.checkUsage(img, usage)
		layout := gpu.Select[uint32](layoutColor, layoutDepth, usage == usageDepth)
		p.attachments = append(p.attachments, attachment{
			format: imageFormats[img.shape.Format], samples: uint32(frame.Samples),
			load: loadClear * bool32(clears), stencilLoad: loadClear * bool32(clearsStencil),
			initialLayout: layout, finalLayout: layout,
		})
		p.views, p.clears, p.accesses = append(p.views, img.view(v, shader.Dim2D, img.aspects)), append(p.clears, clear), append(p.accesses, viewAccess(v, layout, true))
		p.keeps = p.keeps && !clears && !clearsStencil
		return attachmentRef{count(p.views) - 1, layout}
	}
	for i, t := range c.Color {
		ref := attachmentRef{index: unused}
		if t.Image != nil {
			ref = attach(c.ColorViews[i], usageColor, hal.ClearBits(t.Image.Format, valueOf(t.Clear)), t.Clear != nil, false)
		}
		p.colors = append(p.colors, ref)
	}
	if t := c.Depth; t.Image != nil {
		clear := [4]uint32{math.Float32bits(valueOf(t.Clear)), uint32(valueOf(t.ClearStencil))}
		p.depth = append(p.depth, attach(c.DepthView, usageDepth, clear, t.Clear != nil, t.ClearStencil != nil))
	}
	return p
}

func valueOf[T any](p *T) T { return *gpu.Select(p, new(T), p == nil) }

// renderPass returns the VkRenderPass for p. Programs have few kinds, so the device keeps them all.
func (d *Device) renderPass(p *pass) handle {
	key := string(slices.Concat(bytesOf([]uint32{count(p.colors)}), bytesOf(p.colors), bytesOf(p.attachments)))
	if d.renderPasses[key] == 0 {
		d.renderPasses[key] = create(&d.root, "a render pass", d.CreateRenderPass, d.DestroyRenderPass, &renderPassInfo{
			header: isRenderPass, attachmentCount: count(p.attachments), attachments: first(p.attachments),
			subpasses: listOf([]subpass{{colors: listOf(p.colors), depth: first(p.depth)}}),
		})
	}
	return d.renderPasses[key]
}

// enterPass readies the frame for the draw at hand. It stays in the open pass if that has the same targets, and the draw need not wait.
func (f *frame) enterPass(p *pass) {
	d := f.d
	if open := f.pass; open != nil && p.keeps && slices.Equal(p.views, open.views) && slices.Equal(p.colors, open.colors) && !f.mustWait(f.accesses) {
		f.note(stageAllGraphics, f.accesses)
		return
	}
	f.sync(stageAllGraphics, append(f.accesses, p.accesses...)...)
	handle := d.renderPass(p)
	framebuffer := create(&f.scope, "a framebuffer", d.CreateFramebuffer, d.DestroyFramebuffer,
		&framebufferInfo{header: isFramebuffer, pass: handle, views: listOf(p.views), width: p.area.width, height: p.area.height, layers: 1})
	d.CmdBeginRenderPass(f.cmd, &renderPassBegin{isRenderPassBegin, handle, framebuffer, p.area, listOf(p.clears)}, 0)
	f.pass = p
}

func (f *frame) endPass() {
	if f.pass != nil {
		f.d.CmdEndRenderPass(f.cmd)
		f.pass = nil
	}
}
