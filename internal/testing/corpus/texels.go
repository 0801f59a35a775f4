package corpus

// These cases load, store and sample at and beyond the ends of each operand's range.

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// beyond returns a number that is small, and so often in range, or else far out of any range.
func beyond(n int) int32 {
	return [...]int32{0, 1, 2, -1, 0, 1, 3, 4, 1, 2, 0, 7, 8, 15, 16, 32, 33, 1 << 16, math.MaxInt32, math.MinInt32, 0, 1, 0}[n%23]
}

// A texelPlace is the operands of a load. Each differs between neighbouring invocations.
type texelPlace struct {
	at           gpu.IVec3
	layer, level int32
}

func texelAt(i int) texelPlace {
	near := func(n int) int32 { return gpu.Select(beyond(n), int32(n&1), n%3 != 0) }
	return texelPlace{gpu.IV3(near(i), near(i/2+5), near(i/3+1)), near(i / 5), gpu.Select(beyond(i/4), int32(i%3), i%4 != 1)}
}

// Mipped has a texture of each shape and kind that has levels. Red lacks the other channels.
type Mipped struct {
	Row    gpu.Texture1D
	Red    gpu.Texture2D
	Volume gpu.ITexture3D
	Layers gpu.UTexture2DArray
	Depths gpu.DepthTexture2DArray
	Cube   gpu.TextureCube
	Pages  [2]gpu.Texture2D
}

// Init gives the pages different numbers of levels.
func (r *Mipped) Init() {
	red := gpu.NewImage(gpu.R8Unorm, 5, 3)
	for i := range red.Levels[0] {
		red.Levels[0][i] = byte(17 * i)
	}
	red.GenerateMips()
	r.Red = gpu.NewTexture2D(red)
	page := r.Pages[1].Image()
	page.Levels = page.Levels[:2]
}

// LoadsBeyond has no buffer, so that it runs on every target.
//
//shader:fragment
//case:feature bounds-checks
//case:draw Cover FourTargets
func LoadsBeyond(r *Mipped, _ Surface, f gpu.Fragment) Four {
	p := texelAt(pixel(f))
	return Four{
		A: r.Red.Load(p.at.XY(), p.level),
		B: r.Volume.Load(p.at, p.level).Vec().Add(r.Row.Load(p.at.X, p.level)),
		C: r.Layers.Load(p.at.XY(), p.layer, p.level).Vec(),
		D: r.Pages[p.at.Z&1].Load(p.at.XY(), p.level).XYZ().Extend(r.Depths.Load(p.at.XY(), p.layer, p.level)),
	}
}

//shader:fragment
//case:feature bounds-checks
//case:draw Cover FourTargets
func SizesBeyond(r *Mipped, _ Surface, f gpu.Fragment) Four {
	level := texelAt(pixel(f)).level
	return Four{
		A: r.Red.Size(level).Extend(r.Row.Size(level)).Extend(r.Red.Size(9).X).Vec(),
		B: r.Volume.Size(level).Extend(r.Cube.Size(level).X).Vec(),
		C: r.Layers.Size(level).Extend(r.Depths.Size(level).Y).Extend(r.Layers.Size(2).X).Vec(),
		D: r.Pages[pixel(f)&1].Size(level).Extend(0).Extend(0).Vec(),
	}
}

// Samples has multisampled textures.
type Samples struct {
	Color gpu.Texture2DMS
	Depth gpu.DepthTexture2DMS
}

//shader:fragment
//case:feature bounds-checks multisampled-textures
//case:draw Cover OneTarget
func SamplesBeyond(r *Samples, _ Surface, f gpu.Fragment) gpu.Vec4 {
	p := texelAt(pixel(f))
	return r.Color.Load(p.at.XY(), p.level).Add(gpu.V4(r.Depth.Load(p.at.XY(), p.level), 0, 0, 0))
}

// Stored has storage textures, some of integers narrower than what is stored.
type Stored struct {
	Row    gpu.StorageTexture1D       `shader:"format=r32float"`
	Volume gpu.IStorageTexture3D      `shader:"format=r32sint"`
	Layers gpu.UStorageTexture2DArray `shader:"format=r32uint"`
	Sheets gpu.UStorageTexture2DArray `shader:"writeonly,format=rgba8uint"`
	Shorts gpu.IStorageTexture2D      `shader:"writeonly,format=rgba16sint"`
	Out    [][3]gpu.Vec4              `shader:"readwrite"`
}

//shader:compute 64
//case:feature bounds-checks storage-textures
func StorageBeyond(r *Stored, id gpu.Invocation) {
	i := int(id.Global.X)
	p := texelAt(i)
	r.Out[i] = [3]gpu.Vec4{r.Row.Load(p.at.X), r.Volume.Load(p.at).Vec(), r.Layers.Load(p.at.XY(), p.layer).Vec()}
	at, wide := gpu.IV2(int32(i%20-2), int32(i/20-1)), gpu.IV4(1, -1, 257, -70001).Scale(int32(i))
	r.Sheets.Store(at, beyond(i), wide.UVec())
	r.Shorts.Store(at, wide)
}

// Stacks has textures with layers.
type Stacks struct {
	Layers  gpu.Texture2DArray
	Depths  gpu.DepthTexture2DArray
	Blocky  gpu.Sampler `shader:"unfilterable"`
	Compare gpu.ComparisonSampler
}

// Init sets the samplers.
func (r *Stacks) Init() { r.Blocky, r.Compare.Sampler = blocky, blocky }

// SamplingClamps samples layers and levels that do not exist, and gets the nearest that do.
//
//shader:fragment
//case:feature bounds-checks texture-2d-array
//case:draw Cover FourTargets
func SamplingClamps(r *Stacks, _ Surface, f gpu.Fragment) Four {
	i := pixel(f)
	uv, layer, lod := gpu.V2(0.3, 0.7), beyond(i), float32(i%7-2)*0.9
	return Four{
		A: r.Layers.SampleLevel(r.Blocky, uv, layer, lod),
		B: r.Layers.Gather(r.Blocky, uv, layer, 1),
		C: r.Layers.SampleLevelOffset(r.Blocky, uv, layer, 1, gpu.IV2(-8, 7)),
		D: gpu.V4(r.Depths.SampleLevel(r.Blocky, uv, layer, lod), r.Depths.SampleCompareLevel(r.Compare, uv, layer, 0.501), 0, 0),
	}
}

// Skies has an array of cubes.
type Skies struct {
	Cubes  gpu.TextureCubeArray
	Blocky gpu.Sampler
}

// Init sets the sampler.
func (r *Skies) Init() { r.Blocky = blocky }

//shader:fragment
//case:feature bounds-checks texture-cube-array
//case:draw Cover OneTarget
func CubeLayerClamps(r *Skies, _ Surface, f gpu.Fragment) gpu.Vec4 {
	return r.Cubes.SampleLevel(r.Blocky, gpu.V3(0.3, -1, 0.2), beyond(pixel(f)), 0)
}
