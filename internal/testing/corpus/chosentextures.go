package corpus

// In these cases the pixels of a quad choose different textures and samplers.

import (
	"github.com/shadergen/shadergen/internal/testing/corpus/inputs"
	"github.com/shadergen/shadergen/runtime/gpu"
)

var blocky = gpu.Sampler{Mag: gpu.Nearest, Min: gpu.Nearest, Mip: gpu.Nearest}

// Materials has textures to choose from. The last page has only one level.
type Materials struct {
	Pages          [3]gpu.Texture2D
	Cubes          [2]gpu.TextureCube
	Rough, Shiny   gpu.Texture3D
	Tiled, Clamped gpu.Sampler
}

// Init sets the samplers, and the levels.
func (r *Materials) Init() {
	r.Tiled, r.Clamped = blocky, blocky
	r.Clamped.WrapU = gpu.ClampToEdge
	page := r.Pages[2].Image()
	page.Levels = page.Levels[:1]
}

func shadeWith(f gpu.Fragment, t gpu.Texture2D, s gpu.Sampler, uv gpu.Vec2) gpu.Vec4 {
	return t.Sample(f, s, uv)
}

//shader:fragment
//case:feature texture-arrays
//case:draw Cover FourTargets
func ChosenTextures(r *Materials, _ Surface, f gpu.Fragment) Four {
	i := pixel(f)
	in, volume := inputs.LookupAt(i), r.Rough
	if i%3 == 0 {
		volume = r.Shiny
	}
	return Four{
		A: r.Pages[i%3].SampleOffset(f, r.Tiled, in.UV.XY(), gpu.IV2(2, -2)),
		B: r.Pages[i&1].SampleBias(f, r.Tiled, in.UV.XY(), in.Bias),
		C: r.Cubes[i&1].Sample(f, r.Tiled, in.Dir),
		D: volume.SampleProj(f, r.Tiled, in.UV.Extend(1).Scale(in.Q)),
	}
}

// ChosenSamplers also chooses the zero texture, which reads as zero.
//
//shader:fragment
//case:feature texture-arrays
//case:draw Cover FourTargets
func ChosenSamplers(r *Materials, _ Surface, f gpu.Fragment) Four {
	i := pixel(f)
	uv, s := inputs.LookupAt(i).UV.XY(), r.Tiled
	var optional gpu.Texture2D
	if i%3 == 0 {
		s, optional = r.Clamped, r.Pages[1]
	}
	samplers := [2]gpu.Sampler{r.Tiled, r.Clamped}
	return Four{
		A: shadeWith(f, r.Pages[0], s, uv),
		B: shadeWith(f, r.Pages[i&1], samplers[i>>3&1], uv),
		C: optional.Sample(f, r.Tiled, uv),
		D: optional.Load(gpu.IV2(1, 2), 0).Add(gpu.Splat4(float32(optional.Size(0).X))),
	}
}

// Shadows has the textures for which some target takes no gradients.
type Shadows struct {
	Maps    [3]gpu.DepthTexture2D
	Ramps   [2]gpu.Texture1D
	Blocky  gpu.Sampler `shader:"unfilterable"`
	Compare gpu.ComparisonSampler
}

// Init sets the samplers.
func (r *Shadows) Init() { r.Blocky, r.Compare.Sampler = blocky, blocky }

//shader:fragment
//case:feature texture-arrays depth-textures
//case:draw Cover OneTarget
func ChosenShadows(r *Shadows, _ Surface, f gpu.Fragment) gpu.Vec4 {
	i := pixel(f)
	in, shadow := inputs.LookupAt(i), r.Maps[i%3]
	return gpu.V4(shadow.SampleCompare(f, r.Compare, in.UV.XY(), in.Ref), shadow.Sample(f, r.Blocky, in.UV.XY()), r.Ramps[i&1].Sample(f, r.Blocky, in.UV.X).X, 1)
}
