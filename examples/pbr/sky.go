package pbr

import (
	"math/bits"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/noise"
)

// newSky paints an afternoon sky, less the sun's disc, on a cube.
func newSky() gpu.TextureCube {
	const size = 256
	cube := gpu.NewImage3D(gpu.RGBA16Float, size, size, 6)
	fillCube(cube, 0, func(dir gpu.Vec3) gpu.Vec3 {
		glow := gpu.Pow(0.5+0.5*dir.Dot(sunDir), 4)
		haze := gpu.V3(0.46, 0.43, 0.45).Mix(gpu.V3(1.5, 1, 0.6), glow)
		if dir.Y < 0 {
			// The paving, from about the height of the mirrored ball.
			albedo, _ := flagstone(gpu.V2(dir.X+dir.Z, dir.X-dir.Z).Scale(0.6 / dir.Y).Fract())
			ground := gpu.V3(0.15, 0.13, 0.11).Mix(albedo, gpu.Smoothstep(0.15, 0.3, -dir.Y))
			return haze.Mix(ground.Mul(gpu.V3(1.1, 0.95, 0.9)), gpu.Smoothstep(0.04, 0.2, -dir.Y))
		}
		clear := gpu.V3(0.05, 0.15, 0.45).Mix(haze, gpu.Exp(-13*dir.Y))
		density := clouds(dir.XZ().Scale(1.7 / (dir.Y + 0.15)))
		cover := gpu.Smoothstep(0.48, 0.72, density) * gpu.Smoothstep(0, 0.1, dir.Y)
		return clear.Mix(haze.Scale(1.2+4*(0.8-density)), cover)
	})
	cube.GenerateMips()
	return gpu.NewTextureCube(cube)
}

// prefilter convolves the sky with a wider GGX lobe for each level. It runs on
// the host, where a texture is sampled just as in a shader.
func prefilter(sky gpu.TextureCube) gpu.TextureCube {
	const taps = 48
	const size = 64 // a quarter of the sky's
	cube := gpu.NewImage3D(gpu.RGBA16Float, size, size, 6)
	cube.GenerateMips()
	cube.Levels = cube.Levels[:reflectionLevels]

	fillCube(cube, 0, func(dir gpu.Vec3) gpu.Vec3 { return sky.SampleLevel(gpu.Sampler{}, dir, 2).XYZ() })
	for level := 1; level < reflectionLevels; level++ {
		roughness := float32(level) / (reflectionLevels - 1)
		fillCube(cube, level, func(n gpu.Vec3) gpu.Vec3 {
			var sum gpu.Vec4
			for i := range uint32(taps) {
				hammersley := gpu.V2(float32(i)/taps, float32(bits.Reverse32(i))/(1<<32))
				dir := n.Neg().Reflect(sampleGGX(n, roughness*roughness, hammersley))
				if weight := dir.Dot(n); weight > 0 {
					// Reading a smaller level makes up for taking few taps.
					sum = sum.Add(sky.SampleLevel(gpu.Sampler{}, dir, float32(level+2)).Scale(weight))
				}
			}
			return sum.XYZ().Scale(1 / sum.W)
		})
	}
	return gpu.NewTextureCube(cube)
}

// sampleGGX maps a point of the unit square to the normal of a microfacet around n.
func sampleGGX(n gpu.Vec3, alpha float32, u gpu.Vec2) gpu.Vec3 {
	tangent := n.Cross(up).Normalize() // no texel's middle is straight up
	around := tangent.Scale(gpu.Cos(2 * gpu.Pi * u.X)).Add(n.Cross(tangent).Scale(gpu.Sin(2 * gpu.Pi * u.X)))
	return n.Add(around.Scale(alpha * gpu.Sqrt(u.Y/(1-u.Y)))).Normalize()
}

// fillCube sets each texel of a level to the radiance from its direction.
func fillCube(cube *gpu.Image, level int, radiance func(dir gpu.Vec3) gpu.Vec3) {
	size := cube.Width >> level
	for y := range size {
		for x := range size {
			u, v := float32(2*x+1)/float32(size)-1, float32(2*y+1)/float32(size)-1
			faces := [6]gpu.Vec3{
				gpu.V3(1, -v, -u), gpu.V3(-1, -v, u),
				gpu.V3(u, 1, v), gpu.V3(u, -1, -v),
				gpu.V3(u, -v, 1), gpu.V3(-u, -v, -1),
			}
			for face, dir := range faces {
				cube.Set(gpu.Texel{X: x, Y: y, Z: face, Level: level}, radiance(dir.Normalize()).Extend(1))
			}
		}
	}
}

// clouds is four octaves of value noise, in [0, 1].
func clouds(p gpu.Vec2) float32 { return 0.5 + 0.5*noise.Fractal(noise.Value2, p, 4) }
