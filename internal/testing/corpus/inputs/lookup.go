package inputs

import "github.com/shadergen/shadergen/runtime/gpu"

// A Lookup holds an argument for each parameter that a texture's methods have,
// far from any tie between texels, levels or faces.
type Lookup struct {
	UV, Ddx, Ddy         gpu.Vec3
	Dir, DirDdx, DirDdy  gpu.Vec3 // for cubes
	At                   gpu.IVec3
	Layer, Level, Sample int32
	LOD, Bias, Ref, Q    float32
	Value                gpu.Vec4
}

// LookupAt is for shaders. It returns the arguments for pixel i of 8 by 8, for the rig's textures.
// Within a quad, the coordinates change by their gradients, which are those of level 1.
func LookupAt(i int) Lookup {
	x, y, quad := float32(i&1), float32(i>>3&1), i>>1&3|i>>4<<2
	k, n := float32(quad), int32(i)
	l := Lookup{
		Ddx: gpu.V3(2.0/16, 0, 0), Ddy: gpu.V3(0, 2.0/8, 0),
		At: gpu.IV3(n%16, n%8, n%4), Layer: int32(quad % 2), Level: n % 3, Sample: n % 4,
		LOD: float32(i%5)/2 + 1.0/16, Bias: float32(quad%3 - 1), Ref: (8*k + 0.5) / 128, Q: 2,
		Value: gpu.V4(float32(i)+0.5, 2, 3, 4),
	}
	l.UV = gpu.V3((3*k-9.75)/16, (k+0.25)/8, (k+0.25)/4).Add(l.Ddx.Scale(x)).Add(l.Ddy.Scale(y))
	face := func(major, s, t float32) gpu.Vec3 {
		if quad&1 == 1 {
			major = -major
		}
		return [...]gpu.Vec3{{X: major, Y: s, Z: t}, {X: t, Y: major, Z: s}, {X: s, Y: t, Z: major}}[quad%3]
	}
	l.Dir, l.DirDdx, l.DirDdy = face(1, x/2-0.3, y/2-0.2), face(0, 0.5, 0), face(0, 0, 0.5)
	return l
}
