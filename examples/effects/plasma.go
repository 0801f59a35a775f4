package effects

import (
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// palette cycles through colours as t goes from 0 to 1: 0.5 + 0.5*cos(2π*(t + phase)).
func palette(t float32, phase gpu.Vec3) gpu.Vec3 {
	return phase.AddScalar(t).Scale(2 * gpu.Pi).Cos().Scale(0.5).AddScalar(0.5)
}

// plasma is the demo scene's sum of sines, on a plane that more sines have rippled.
func plasma(p gpu.Vec2, time float32) gpu.Vec3 {
	q := p.Scale(6)
	for i := float32(1); i < 5; i++ {
		// q += sin(i*q.yx + time) / (2*i)
		q = q.Add(q.YX().Scale(i).AddScalar(time).Sin().DivScalar(2 * i))
	}
	height := q.XYX().Add(gpu.V3(0, 2, q.Y)).Sin().Sum() + gpu.Sin(2*q.Len()-time)
	return colors.FromSRGB(palette(height/5, gpu.V3(0, 0.15, 0.3)))
}
