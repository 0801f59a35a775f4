package vk

// This file moves the pixels of images: from Go, to Go, and between images.

import (
	"math"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// loadImage gives the device the image of one batch.
func (f *frame) loadImage(m *hal.Memory) {
	f.newImage(m)
	fill, fetch := f.fill, f.fetch
	if m.Image.Samples > 1 {
		fill, fetch = f.fillSamples, f.fetchSamples
	}
	if !m.Blank {
		fill(m)
	}
	if m.ReadBack {
		f.readBacks = append(f.readBacks, func() { fetch(m) })
	}
}

// regions returns where a level goes in a buffer. A stencil follows all the depths.
func (img *image) regions(level int, b *buffer) []imageCopy {
	w, h, depth := hal.Extent(img.shape, img.dim, level)
	all := img.all()
	r := imageCopy{
		offset: uint64(b.offset), subresource: subresource{img.aspects &^ aspectStencil, uint32(level), 0, all.layers},
		extent: [3]uint32{uint32(w), uint32(h), uint32(depth) / all.layers},
	}
	if img.aspects&aspectStencil == 0 {
		return []imageCopy{r}
	}
	stencil := r
	stencil.offset, stencil.aspect = r.offset+4*uint64(w*h*depth), aspectStencil
	return []imageCopy{r, stencil}
}

// fill copies the pixels of m to its image.
func (f *frame) fill(m *hal.Memory) {
	img := imageOf(m)
	for level, data := range m.Image.Levels {
		if m.Image.Format.IsDepth() {
			data = packDepths(data, img.aspects&aspectStencil != 0)
		}
		staging := f.constant(data, 0)
		regions := img.regions(level, staging)
		f.sync(stageTransfer, img.access(level, 1, layoutTransferDst, true))
		f.d.CmdCopyBufferToImage(f.cmd, staging.handle, img.handle, layoutTransferDst, count(regions), &regions[0])
	}
}

// packDepths lays out a level of depths as Vulkan takes it, and fails on a value that it forbids.
func packDepths(data []byte, hasStencil bool) []byte {
	words, step := wordsOf(data), gpu.Select(1, 2, hasStencil)
	depths, stencils := make([]uint32, 0, len(words)/step), []byte(nil)
	for i := 0; i < len(words); i += step {
		if z := math.Float32frombits(words[i]); !(z >= 0 && z <= 1) {
			failf("a depth image holds %v, and Vulkan takes only 0 to 1", z)
		}
		if depths = append(depths, words[i]); hasStencil {
			s := math.Float32frombits(words[i+1])
			if s != float32(uint8(s)) {
				failf("an image holds the stencil value %v, which is not a whole number from 0 to 255", s)
			}
			stencils = append(stencils, uint8(s))
		}
	}
	return append(bytesOf(depths), stencils...)
}

// fetch copies the first level of m's image, the only one that a batch's own image can have written, to its pixels.
func (f *frame) fetch(m *hal.Memory) {
	img, data := imageOf(m), m.Image.Levels[0]
	staging := f.hostBuffer(nil, len(data))
	regions := img.regions(0, staging)
	f.sync(stageTransfer, img.access(0, 1, layoutTransferSrc, false))
	f.d.CmdCopyImageToBuffer(f.cmd, img.handle, layoutTransferSrc, staging.handle, count(regions), &regions[0])
	f.results = append(f.results, func() {
		if img.aspects&aspectStencil == 0 {
			copy(data, staging.mapped)
			return
		}
		words, depths := wordsOf(data), wordsOf(staging.mapped)
		for i, s := range staging.mapped[len(data)/2:][:len(data)/8] {
			words[2*i], words[2*i+1] = depths[i], math.Float32bits(float32(s))
		}
	})
}

func (f *frame) clearImage(img *image) {
	all := img.all()
	f.sync(stageTransfer, img.access(0, int(all.levels), layoutTransferDst, true))
	clear := gpu.Select(f.d.CmdClearColorImage, f.d.CmdClearDepthStencilImage, img.aspects != aspectColor)
	clear(f.cmd, img.handle, layoutTransferDst, new([4]uint32), 1, &all)
}

func (f *frame) copyImage(c *hal.CopyImage) {
	dst, src, from := imageOf(c.Dst), imageOf(c.Src), c.SrcAt
	if dst == src && c.DstAt.Level == from.Level {
		_, _, depth := hal.Extent(src.shape, src.dim, from.Level)
		src, from.Level = imageOf(f.duplicate(hal.View{Memory: c.Src, Level: from.Level, Levels: 1, Layers: depth}, 0).Memory), 0
	}
	corner := func(at gpu.Texel) imageCorner {
		if src.dim == shader.Dim3D {
			return imageCorner{subresource{src.aspects, uint32(at.Level), 0, 1}, [3]uint32{uint32(at.X), uint32(at.Y), uint32(at.Z)}}
		}
		return imageCorner{subresource{src.aspects, uint32(at.Level), uint32(at.Z), uint32(c.Depth)}, [3]uint32{uint32(at.X), uint32(at.Y)}}
	}
	box := &imageBox{corner(from), corner(c.DstAt), [3]uint32{uint32(c.Width), uint32(c.Height), uint32(gpu.Select(1, c.Depth, src.dim == shader.Dim3D))}}
	f.sync(stageTransfer, src.access(from.Level, 1, layoutTransferSrc, false), dst.access(c.DstAt.Level, 1, layoutTransferDst, true))
	f.d.CmdCopyImage(f.cmd, src.handle, layoutTransferSrc, dst.handle, layoutTransferDst, 1, box)
}
