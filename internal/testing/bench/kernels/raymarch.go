package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Camera looks along -Z of its Basis at a square picture.
type Camera struct {
	Basis gpu.Mat4
	Eye   gpu.Vec3
	Side  uint32 // in pixels, a multiple of 8
}

func (c *Camera) direction(pixel gpu.Vec2) gpu.Vec3 {
	uv := pixel.Scale(2 / float32(c.Side)).Sub(gpu.Splat2(1))
	return c.Basis.MulVec(gpu.V4(uv.X, -uv.Y, -1.5, 0)).XYZ().Normalize()
}

// View holds a camera and its picture.
type View struct {
	Camera Camera
	Out    []gpu.Vec4 `shader:"readwrite"`
}

func smoothMin(a, b, k float32) float32 {
	h := gpu.Saturate(0.5 + 0.5*(b-a)/k)
	return gpu.Mix(b, a, h) - k*h*(1-h)
}

// field is the distance to a floor that is tiled with boxes in rings.
func field(p gpu.Vec3) float32 {
	q := gpu.V3(gpu.Mod(p.X, 4)-2, p.Y-0.6, gpu.Mod(p.Z, 4)-2)
	d := q.Abs().Sub(gpu.V3(0.4, 0.6, 0.4))
	box := d.Max(gpu.Vec3{}).Len() + min(d.MaxComponent(), 0) - 0.1
	ring := gpu.V2(gpu.V2(q.X, q.Z).Len()-0.9, q.Y).Len() - 0.2
	return min(p.Y, smoothMin(box, ring, 0.3))
}

func gradient(p gpu.Vec3) gpu.Vec3 {
	tap := func(x, y, z float32) gpu.Vec3 {
		k := gpu.V3(x, y, z)
		return k.Scale(field(p.Add(k.Scale(0.01))))
	}
	return tap(1, -1, -1).Add(tap(-1, -1, 1)).Add(tap(-1, 1, -1)).Add(tap(1, 1, 1)).Normalize()
}

func softShadow(p, toLight gpu.Vec3) float32 {
	var lit, t float32 = 1, 0.05
	for range 24 {
		d := field(p.Add(toLight.Scale(t)))
		lit = min(lit, 8*d/t)
		t += gpu.Clamp(d, 0.02, 0.5)
		if lit < 0.001 {
			break
		}
	}
	return max(lit, 0)
}

// RayMarch draws a distance field, with soft shadows and fog.
//
//shader:compute 8 8
func RayMarch(v *View, id gpu.Invocation) {
	const far = 30
	eye, dir := v.Camera.Eye, v.Camera.direction(id.Global.XY().Vec())
	var t float32
	for range 96 {
		d := field(eye.Add(dir.Scale(t)))
		t += d
		if d < 0.001 || t > far {
			break
		}
	}
	color := gpu.V3(0.6, 0.7, 0.9)
	if t < far {
		p, sun := eye.Add(dir.Scale(t)), gpu.V3(0.48, 0.8, 0.36)
		light := 0.1 + max(gradient(p).Dot(sun), 0)*softShadow(p, sun)
		color = color.Mix(gpu.V3(0.9, 0.7, 0.5).Scale(light), gpu.Exp(-0.005*t*t))
	}
	v.Out[id.Global.Y*v.Camera.Side+id.Global.X] = color.Extend(1)
}
