package vk

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// An image is the device's copy of a gpu.Image.
type image struct {
	handle
	view   handle
	host   *gpu.Image
	dim    shader.Dimension
	all    subresourceRange
	layout uint32 // after the commands recorded so far
}

type imageKey struct {
	host     *gpu.Image
	dim      shader.Dimension
	kind     shader.BindingKind
	writable bool
}

func (img *image) isDepth() bool { return img.all.aspect == aspectDepth }

// targetUsage is the usage that lets a draw write an image like host.
func targetUsage(host *gpu.Image) uint32 {
	if host.Format.IsDepth() {
		return usageDepth
	}
	return usageColor
}

// newImage makes an image with host's shape, and undefined contents.
func (f *frame) newImage(host *gpu.Image, dim shader.Dimension, usage uint32) *image {
	d, shape := f.d, shapes[dim]
	if host.Samples == 1 {
		usage |= usageTransfer
	} else {
		usage |= usageSampled | targetUsage(host) // see multisample.go
	}
	info := &imageInfo{
		header: isImage, flags: shape.flags, kind: shape.image, format: imageFormats[host.Format],
		extent: [3]uint32{uint32(host.Width), uint32(host.Height), 1},
		levels: count(host.Levels), layers: uint32(host.Depth), samples: uint32(host.Samples), usage: usage,
	}
	if dim == shader.Dim3D {
		info.extent[2], info.layers = info.layers, 1
	}
	d.checkImage(info, host)

	img := &image{host: host, dim: dim, all: subresourceRange{aspect: aspectColor, levels: info.levels, layers: info.layers}}
	if host.Format.IsDepth() {
		img.all.aspect = aspectDepth
	}
	img.handle = create(&f.scope, "an image", d.CreateImage, d.DestroyImage, info)
	var need memoryRequirements
	d.GetImageMemoryRequirements(d.device, img.handle, &need)
	d.check("binding an image's memory", d.BindImageMemory(d.device, img.handle, f.allocate(need, 0, memoryDeviceLocal), 0))
	img.view = create(&f.scope, "an image view", d.CreateImageView, d.DestroyImageView,
		&viewInfo{header: isView, image: img.handle, kind: shape.view, format: info.format, subresourceRange: img.all})
	return img
}

func (d *Device) checkImage(info *imageInfo, host *gpu.Image) {
	var most imageFormatProperties
	r := errorFormatNotSupported
	if info.format != 0 {
		r = d.GetPhysicalDeviceImageFormatProperties(d.physical, info.format, info.kind, 0, info.usage, info.flags, &most)
	}
	if r == errorFormatNotSupported {
		failf("%s cannot use an image of %s in this way", d.name, host.Format)
	}
	d.check("asking about a format", r)
	for i, n := range info.extent {
		within("the size of an image", n, most.extent[i])
	}
	within("the layers of an image", info.layers, most.layers)
	if most.samples&info.samples == 0 {
		failf("%s cannot give an image of %s %d samples", d.name, host.Format, host.Samples)
	}
}

func (d *Device) formatFeatures(format uint32) formatProperties {
	var p formatProperties
	d.GetPhysicalDeviceFormatProperties(d.physical, format, &p)
	return p
}

// transition waits for all earlier commands, and puts img in a layout.
func (f *frame) transition(img *image, layout uint32) {
	b := &imageBarrier{
		header: isImageBarrier, src: accessWrite, dst: accessRead | accessWrite, oldLayout: img.layout, newLayout: layout,
		families: [2]uint32{unused, unused}, image: img.handle, subresourceRange: img.all,
	}
	f.d.CmdPipelineBarrier(f.cmd, stageAllCommands, stageAllCommands, 0, 0, nil, 0, 0, 1, b)
	img.layout = layout
}

func (img *image) region(level int) *imageCopy {
	w, h, depth := job.Extent(img.host, img.dim, level)
	return &imageCopy{
		aspect: img.all.aspect, level: uint32(level), layers: img.all.layers,
		extent: [3]uint32{uint32(w), uint32(h), uint32(depth) / img.all.layers},
	}
}

// fill copies the host's pixels to img.
func (f *frame) fill(img *image) {
	if img.host.Samples > 1 {
		f.fillSamples(img)
		return
	}
	f.transition(img, layoutTransferDst)
	for level, data := range img.host.Levels {
		if img.isDepth() {
			checkDepths(data)
		}
		f.d.CmdCopyBufferToImage(f.cmd, f.newHostBuffer(data, len(data)).handle, img.handle, layoutTransferDst, 1, img.region(level))
	}
}

// checkDepths fails on a value that Vulkan forbids copying into a depth image.
func checkDepths(data []byte) {
	for word := range slices.Chunk(data, 4) {
		if z := math.Float32frombits(binary.NativeEndian.Uint32(word)); !(z >= 0 && z <= 1) {
			failf("a depth image holds %v, and Vulkan takes only 0 to 1", z)
		}
	}
}

// fetch copies the largest level of img, the only one that is ever written, to the host's pixels.
func (f *frame) fetch(img *image) {
	if img.host.Samples > 1 {
		f.fetchSamples(img)
		return
	}
	data := img.host.Levels[0]
	staging := f.newHostBuffer(nil, len(data))
	f.transition(img, layoutTransferSrc)
	f.d.CmdCopyImageToBuffer(f.cmd, img.handle, layoutTransferSrc, staging.handle, 1, img.region(0))
	f.results = append(f.results, func() { copy(data, staging.bytes) })
}

// bindImage uploads host for b, and brings it back if b is writable.
func (f *frame) bindImage(b shader.Binding, host *gpu.Image) imageDescriptor {
	key := imageKey{host, b.Dimension, b.Kind, b.Writable()}
	img := f.images[key]
	if img == nil {
		usage, layout := uint32(usageSampled), uint32(layoutSampled)
		if b.Kind == shader.StorageTexture {
			largest := *host
			largest.Levels = host.Levels[:1]
			host, usage, layout = &largest, usageStorage, layoutGeneral
		}
		img = f.newImage(host, b.Dimension, usage)
		f.fill(img)
		f.transition(img, layout)
		f.images[key] = img
	}
	if b.Writable() {
		f.readBacks = append(f.readBacks, func() { f.fetch(img) })
	}
	return imageDescriptor{view: img.view, layout: img.layout}
}

func (f *frame) bindSampler(b shader.Binding, s gpu.ComparisonSampler) handle {
	const allLevels = 1000
	return create(&f.scope, "a sampler", f.d.CreateSampler, f.d.DestroySampler, &samplerInfo{
		header: isSampler, mag: filters[s.Mag], min: filters[s.Min], mip: filters[s.Mip],
		wrap:          [3]uint32{wraps[s.WrapU], wraps[s.WrapV], wraps[s.WrapW]},
		compareEnable: bool32(b.SamplerType == shader.Comparison), compare: compares[s.Compare],
		maxLevel: allLevels,
	})
}
