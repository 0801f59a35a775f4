package devicetest

import (
	"image"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func newImage(t *testing.T, dev device.Device, shape device.Shape) *device.Image {
	t.Helper()
	im, err := device.NewImage(dev, shape)
	check(t, err)
	t.Cleanup(im.Free)
	return im
}

func floats(width, height, depth int, values ...float32) *gpu.Image {
	im, _ := gpu.ImageFromSlice(gpu.R32Float, width, height, depth, values) // nil is refused by whatever gets it
	return im
}

// channel returns one channel of each texel of a level.
func channel(im *gpu.Image, level int, second bool) (values []float32) {
	w, h := max(im.Width>>level, 1), max(im.Height>>level, 1)
	for i := range w * h * im.Depth {
		v := im.At(gpu.Texel{X: i % w, Y: i / w % h, Z: i / w / h, Level: level})
		values = append(values, gpu.Select(v.X, v.Y, second))
	}
	return values
}

func readImage(t *testing.T, im *device.Image) *gpu.Image {
	t.Helper()
	pixels, err := im.Read(t.Context())
	check(t, err)
	return pixels
}

// mipLevels makes each level of an image from the one before, and then changes the last in place.
func mipLevels(t *testing.T, dev device.Device) {
	im, b := newImage(t, dev, device.Shape{Format: gpu.R32Float, Width: 4, Height: 4, Levels: 3}), device.NewBatch(dev)
	equal(t, "a new image", channel(readImage(t, im), 1, false), make([]float32, 4))
	device.CopyImage(b, im.Image(), floats(4, 4, 1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
	for level := range 2 {
		to := im.Level(level + 1)
		device.Dispatch(b, halveShader, &halving{gpu.NewTexture2D(im.Level(level)), gpu.NewStorageTexture2D(to)}, device.Elements(to.Width, to.Height))
	}
	check(t, b.Run(t.Context()))
	got := readImage(t, im)
	equal(t, "the smaller levels", [][]float32{channel(got, 1, false), channel(got, 2, false)}, [][]float32{{5, 9, 21, 25}, {30}})

	inGo := floats(1, 1, 1, 50)
	for _, last := range []*gpu.Image{im.Level(2), im.Level(2), inGo, inGo} {
		device.Dispatch(b, raiseShader, &raising{gpu.NewTexture2D(last), gpu.NewStorageTexture2D(last)}, device.Elements(1, 1))
	}
	check(t, b.Run(t.Context()))
	equal(t, "images that were sampled and written at once", append(channel(readImage(t, im), 2, false), channel(inGo, 0, false)...), []float32{32, 52})

	im.Image().Format = gpu.R32Uint
	refused(t, device.CopyImage(dev, gpu.NewImage(gpu.R32Uint, 4, 4), im.Image()), "no longer has the format")
}

func texels(t *testing.T, dev device.Device) {
	for _, dim := range []shader.Dimension{shader.Dim2DArray, shader.Dim3D} {
		im, err := device.NewImageFrom(dev, floats(3, 2, 2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), dim)
		check(t, err)
		defer im.Free()
		b, part := device.NewBatch(dev), floats(2, 1, 1, -1, -1)
		device.CopyTexels(b, im.Image(), gpu.Texel{X: 1, Y: 1}, floats(2, 1, 2, 20, 21, 22, 23), gpu.Texel{}, 2, 1, 2)
		device.CopyTexels(b, im.Image(), gpu.Texel{X: 1}, im.Image(), gpu.Texel{}, 2, 1, 1)
		device.CopyTexels(b, part, gpu.Texel{X: 1}, im.Image(), gpu.Texel{X: 2, Y: 1, Z: 1}, 1, 1, 1)
		check(t, b.Run(t.Context()))
		equal(t, "the image", channel(readImage(t, im), 0, false), []float32{0, 0, 1, 3, 20, 21, 6, 7, 8, 9, 22, 23})
		equal(t, "the part", channel(part, 0, false), []float32{-1, 23})
		refused(t, device.CopyTexels(dev, part, gpu.Texel{}, im.Image(), gpu.Texel{X: 2}, 2, 1, 1), "the source has no 2x1x1 texels")
	}
}

var (
	everywhere = []corner{{gpu.V2(-1, -1)}, {gpu.V2(1, -1)}, {gpu.V2(-1, 1)}, {gpu.V2(1, 1)}} // it faces front
	firstStrip = []corner{{gpu.V2(-1, -1)}, {gpu.V2(-0.75, -1)}, {gpu.V2(-1, 1)}, {gpu.V2(-0.75, 1)}}
)

// Fill draws a value at a depth, over the whole viewport unless the call has vertices.
func Fill(q device.Queue, value, depth float32, call shader.DrawCall) error {
	if call.Topology = shader.TriangleStrip; call.Vertices == nil {
		call.Vertices = []shader.VertexData{shader.Vertices(everywhere)}
	}
	p := &paint{depth, value}
	return device.Draw(q, stripShader, p, flatShader, p, call)
}

// layered draws to the layers of an array one by one, and samples it whole: in Go's memory, and on the device.
func layered(t *testing.T, dev device.Device) {
	inGo, volume := floats(1, 1, 3, 1, 2, 3), floats(1, 1, 3, 100, 200, 300)
	resident, err := device.NewImageFrom(dev, inGo, "")
	check(t, err)
	defer resident.Free()
	for _, array := range []*gpu.Image{inGo, resident.Image()} {
		b, l := device.NewBatch(dev), layers{gpu.NewTexture2DArray(array), gpu.NewTexture3D(volume), make([]float32, 3)}
		Fill(b, 10, 0, shader.DrawCall{Color: []shader.ColorTarget{{Image: array}}})
		Fill(b, 30, 0, shader.DrawCall{Color: []shader.ColorTarget{{Image: array, Layer: 2}}})
		device.Dispatch(b, readLayersShader, &l, device.Elements(3))
		check(t, b.Run(t.Context()))
		equal(t, "the layers", l.Out, []float32{110, 202, 330})
	}
	equal(t, "the array in Go", channel(inGo, 0, false), []float32{10, 2, 30})
	l := layers{gpu.NewTexture2DArray(inGo), gpu.NewTexture3D(resident.Image()), make([]float32, 3)}
	refused(t, device.Dispatch(dev, readLayersShader, &l, device.Elements(3)), "set its Dimension")
}

func viewports(t *testing.T, dev device.Device) {
	color, depth, b := gpu.NewImage(gpu.R32Float, 8, 2), gpu.NewImage(gpu.Depth32Float, 8, 2), device.NewBatch(dev)
	area := image.Rect(1, 0, 3, 1)
	call := shader.DrawCall{
		Color: []shader.ColorTarget{{Image: color, Clear: &gpu.Vec4{X: 9}}}, Depth: shader.DepthTarget{Image: depth, Clear: new(float32(1))},
		Scissor: &area,
	}
	Fill(b, 1, 0.5, call)
	call.Color[0].Clear, call.Depth.Clear = nil, nil
	area = image.Rectangle{}
	Fill(b, 2, 0, call)

	// The top left quarter of a viewport that reaches past the target, and then all of a small one.
	call.Scissor, call.Viewport, call.DepthRange = nil, new(image.Rect(4, 1, 8, 3)), &[2]float32{0.5, 0}
	call.Vertices = []shader.VertexData{shader.Vertices([]corner{{gpu.V2(-9, 0)}, {gpu.V2(0, 0)}, {gpu.V2(-9, 9)}, {gpu.V2(0, 9)}})}
	Fill(b, 3, 0.25, call)
	call.Vertices, call.Viewport, call.DepthRange = nil, new(image.Rect(-2, 0, 2, 2)), nil
	Fill(b, 4, 0.75, call)
	check(t, b.Run(t.Context()))
	equal(t, "colour", channel(color, 0, false), []float32{4, 1, 1, 9, 9, 9, 9, 9, 4, 4, 9, 9, 3, 3, 9, 9})
	equal(t, "depth", channel(depth, 0, false), []float32{0.75, 0.5, 0.5, 1, 1, 1, 1, 1, 0.75, 0.75, 1, 1, 0.375, 0.375, 1, 1})

	call.Viewport = &image.Rectangle{}
	refused(t, Fill(dev, 0, 0, call), "the viewport (0,0)-(0,0) is empty")
}

// stencil tries one case in each pixel, whose depth starts at 0.5.
func stencil(t *testing.T, dev device.Device) {
	always := func(op shader.StencilOp) shader.Stencil {
		return shader.Stencil{Compare: gpu.Always, Reference: 0x5a, Pass: op}
	}
	cases := []struct {
		before, after float32
		state         shader.Stencil
		depth         float32
		back, drawn   bool
	}{
		{7, 7, always(shader.StencilKeep), 0, false, true},
		{7, 0, always(shader.StencilZero), 0, false, true},
		{7, 0x5a, always(shader.StencilReplace), 0, false, true},
		{7, 8, always(shader.StencilIncrement), 0, false, true},
		{255, 255, always(shader.StencilIncrement), 0, false, true},
		{0, 0, always(shader.StencilDecrement), 0, false, true},
		{7, 248, always(shader.StencilInvert), 0, false, true},
		{255, 0, always(shader.StencilIncrementWrap), 0, false, true},
		{0, 255, always(shader.StencilDecrementWrap), 0, false, true},
		{7, 6, shader.Stencil{Reference: 6, Pass: shader.StencilDecrement}, 0, false, true},
		{7, 9, shader.Stencil{Reference: 9, Fail: shader.StencilReplace}, 0, false, false},
		{7, 8, shader.Stencil{Reference: 6, DepthFail: shader.StencilIncrement, Pass: shader.StencilZero}, 1, false, false},
		{0x17, 0x18, shader.Stencil{Compare: gpu.Equal, Reference: 0x27, IgnoreBits: 0xf0, KeepBits: 0xf0, Pass: shader.StencilInvert}, 0, false, true},
		{7, 3, always(shader.StencilZero), 0, true, true},
	}
	inGo, color := gpu.NewImage(gpu.Depth32FloatStencil8, len(cases), 1), gpu.NewImage(gpu.R32Float, len(cases), 1)
	var stencils, colors []float32
	for x, c := range cases {
		inGo.Set(gpu.Texel{X: x}, gpu.Vec4{X: 1, Y: c.before})
		stencils, colors = append(stencils, c.after), append(colors, gpu.Select[float32](0, 1, c.drawn))
	}
	resident, err := device.NewImageFrom(dev, inGo, "")
	check(t, err)
	defer resident.Free()
	for _, target := range []*gpu.Image{inGo, resident.Image()} {
		b, got := device.NewBatch(dev), gpu.NewImage(gpu.Depth32FloatStencil8, len(cases), 1)
		for x, c := range cases {
			call := shader.DrawCall{
				Color: []shader.ColorTarget{{Image: color}}, Scissor: new(image.Rect(x, 0, x+1, 1)),
				Depth: shader.DepthTarget{Image: target, Stencil: &c.state, BackStencil: &shader.Stencil{Compare: gpu.Always, Reference: 3, Pass: shader.StencilReplace}},
			}
			if x == 0 {
				call.Color[0].Clear, call.Depth.Clear = new(gpu.Vec4), new(float32(0.5))
			}
			if c.back {
				call.Vertices = []shader.VertexData{shader.Vertices([]corner{everywhere[1], everywhere[0], everywhere[3], everywhere[2]})}
			}
			Fill(b, 1, c.depth, call)
		}
		device.CopyImage(b, got, target)
		Fill(b, 0, 1, shader.DrawCall{Color: []shader.ColorTarget{{Image: color}}, Depth: shader.DepthTarget{Image: target, ClearStencil: new(uint8(42))}})
		check(t, b.Run(t.Context()))
		equal(t, "stencil", channel(got, 0, true), stencils)
		equal(t, "colour", channel(color, 0, false), colors)
	}
	equal(t, "the stencil, cleared", channel(inGo, 0, true), slices.Repeat([]float32{42}, len(cases)))
	equal(t, "the depth, not cleared with it", channel(inGo, 0, false)[9:12], []float32{0, 0.5, 0.5})
	refused(t, Fill(dev, 0, 0, shader.DrawCall{Color: []shader.ColorTarget{{Image: color}}, Depth: shader.DepthTarget{Stencil: &cases[0].state}}), "a stencil needs a depth target")
}

// indirect lets a dispatch decide how much the commands after it do.
func indirect(t *testing.T, dev device.Device) {
	b, count, color := device.NewBatch(dev), make([]uint32, 4), gpu.NewImage(gpu.R32Float, 8, 1)
	p := planning{3, &device.Temp[gpu.UVec3](b, 2)[1], device.Temp[shader.DrawArgs](b, 3), device.Temp[shader.IndexedDrawArgs](b, 1)}
	device.Dispatch(b, planShader, &p, device.Groups(1, 1, 1))
	device.Dispatch(b, BumpShader, &Tally{5, count}, device.Indirect(p.Groups))
	call := shader.DrawCall{
		Color:    []shader.ColorTarget{{Image: color, Clear: &gpu.Vec4{X: 100}, Blend: &shader.Blend{Src: shader.One, Dst: shader.One}}},
		Vertices: []shader.VertexData{shader.Vertices(upload(t, dev, firstStrip...).Slice())}, Indirect: p.Draws,
	}
	Fill(b, 1, 0, call)
	call.Color[0].Clear, call.Indirect, call.IndexedIndirect, call.Indices = nil, nil, p.Indexed, upload[uint32](t, dev, 0, 10, 11, 12, 13).Slice()
	Fill(b, 10, 0, call)
	check(t, b.Run(t.Context()))
	equal(t, "the workgroups that ran", count, []uint32{5, 5, 5, 0})
	equal(t, "the strips that were drawn", channel(color, 0, false), []float32{101, 111, 111, 110, 100, 101, 100, 100})

	call.IndexedIndirect, call.Indirect = nil, make([]shader.DrawArgs, 1)
	refused(t, Fill(dev, 0, 0, call), "takes IndexedIndirect")
	call.Indices, call.Count = nil, 4
	refused(t, Fill(dev, 0, 0, call), "no Count")
}

// storesInDraws has each draw read what the one before it stored, which one render pass could not give.
func storesInDraws(t *testing.T, dev device.Device) {
	b, color := device.NewBatch(dev), newImage(t, dev, device.Shape{Format: gpu.R32Float, Width: 2, Height: 1})
	r := relay{Last: device.Temp[float32](b, 2)}
	call := shader.DrawCall{Color: []shader.ColorTarget{{Image: color.Image()}}, Vertices: []shader.VertexData{shader.Vertices(everywhere)}, Topology: shader.TriangleStrip}
	for r.Value = 1; r.Value <= 4; r.Value++ {
		device.Draw(b, stripShader, &r.paint, accumulateShader, &r, call)
	}
	check(t, b.Run(t.Context()))
	equal(t, "the sums", channel(readImage(t, color), 0, false), []float32{10, 10})
}
