package effects

import (
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/quat"
	"github.com/shadergen/shadergen/runtime/sdf"
)

// boxDistance estimates the distance to the Mandelbox of scale 2.5.
func boxDistance(p gpu.Vec3) float32 {
	const scale = 2.5
	z, stretch := p, float32(1)
	for range 8 {
		z = z.ClampScalar(-1, 1).Scale(2).Sub(z)   // fold in a box: z = 2*clamp(z, -1, 1) - z
		k := scale / gpu.Clamp(z.LenSq(), 0.25, 1) // and in a sphere
		z, stretch = z.Scale(k).Add(p), k*stretch+1
	}
	return z.Len()/stretch - 0.02
}

// mandelbox marches a ray to the fractal, from an eye that circles it.
func mandelbox(p gpu.Vec2, time float32) gpu.Vec3 {
	const steps, far = 96, 40
	view := quat.AxisAngle(gpu.V3(0, 1, 0), 0.3*time).Mul(quat.AxisAngle(gpu.V3(1, 0, 0), -0.55))
	eye, dir := view.Rotate(gpu.V3(0, 0, 30)), view.Rotate(p.Extend(-2.1).Normalize())

	var t, taken float32
	for ; taken < steps; taken++ {
		d := boxDistance(eye.Add(dir.Scale(t)))
		if d < 0.004 {
			break
		}
		if t += d; t > far {
			return palette(0.1*p.Y+0.55, gpu.V3(0, 0.05, 0.12)).Scale(0.1)
		}
	}
	at := eye.Add(dir.Scale(t))
	normal := sdf.Normal(boxDistance, at, 0.02)
	open := 1 - taken/steps // a ray takes many steps into a crevice
	light := 0.25 + gpu.Max(normal.Dot(gpu.V3(0.2, 0.8, 0.56)), 0)
	albedo := palette(0.12*at.XZ().Len()+0.06*at.Y, gpu.V3(0, 0.08, 0.18)).Scale(0.8).AddScalar(0.1)
	return colors.ACES(albedo.Scale(light * gpu.Pow(open, 3)))
}
