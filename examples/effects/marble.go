package effects

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/noise"
)

func fbm(p gpu.Vec2) float32 { return noise.Fractal(noise.Value2, p, 5) }

// flow is two fractal noises that have nothing to do with each other.
func flow(p gpu.Vec2) gpu.Vec2 { return gpu.V2(fbm(p), fbm(p.YX().AddScalar(31))) }

// marble is domain warping: fbm(p + flow(p + flow(p))), tinted by the steps on the way.
func marble(p gpu.Vec2, time float32) gpu.Vec3 {
	p = gpu.Rotate2(0.5).MulVec(p).Scale(1.5)
	first := flow(p.AddScalar(0.05 * time))
	second := flow(p.Add(first.Scale(1.6)))
	height := 0.5 + 0.5*fbm(p.Add(second.Scale(2)))

	tint := second.SmoothstepScalar(-0.1, 0.5) // smoothstep(-0.1, 0.5, second)
	c := gpu.V3(0.02, 0.1, 0.2).Mix(gpu.V3(0.9, 0.4, 0.1), tint.X).Mix(gpu.V3(0.9, 0.9, 0.8), tint.Y)
	return c.Scale(2 * height).PowScalar(1.4).MinScalar(1) // min(pow(2*height*c, vec3(1.4)), 1.0)
}
