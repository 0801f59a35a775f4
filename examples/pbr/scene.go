package pbr

import "github.com/shadergen/shadergen/runtime/gpu"

var (
	up     = gpu.V3(0, 1, 0)
	sunDir = gpu.V3(-0.75, 0.52, 0.3).Normalize()

	white = gpu.Splat3(1)
	gold  = gpu.V3(1, 0.71, 0.29)
)

// garden is a ring of tentacles around a mirrored ball, behind a row of smaller balls.
func garden() []batch {
	paving := batch{
		mesh:      lathe(1, 16, func(v float32) gpu.Vec2 { return gpu.V2(60*v, 0) }),
		material:  paint(gpu.Splat2(0.7), flagstone),
		instances: []Instance{{World: gpu.Identity4(), Albedo: white, Roughness: 1}},
	}
	for i := range paving.mesh.vertices {
		v := &paving.mesh.vertices[i]
		v.UV = gpu.V2(v.Pos.X+v.Pos.Z, v.Pos.X-v.Pos.Z).Scale(0.7)
	}
	return []batch{tentacles(), balls(), paving}
}

// balls go from smooth to rough, and alternate between metal and plastic.
func balls() batch {
	place := func(x, z, radius float32) gpu.Mat4 {
		return gpu.Translate(gpu.V3(x, radius, z)).Mul(gpu.Scaling(gpu.Splat3(radius)))
	}
	b := batch{
		mesh:      lathe(24, 48, func(v float32) gpu.Vec2 { return gpu.V2(gpu.Sin(gpu.Pi*v), gpu.Cos(gpu.Pi*v)) }),
		material:  paint(gpu.Splat2(1), func(gpu.Vec2) (albedo, finish gpu.Vec3) { return white, white }),
		instances: []Instance{{World: place(0, 0, 0.95), Albedo: gpu.Splat3(0.92), Roughness: 0.08, Metalness: 1}},
	}
	colors := []gpu.Vec3{gold, gpu.V3(0.55, 0.02, 0.02), gpu.V3(0.95, 0.55, 0.42), gpu.V3(0.02, 0.1, 0.45), gpu.Splat3(0.75), gpu.V3(0.75, 0.7, 0.6)}
	for i, color := range colors {
		t := float32(i) / float32(len(colors)-1)
		angle := gpu.Mix(-0.88, 0.98, t)
		b.instances = append(b.instances, Instance{
			World:     place(3.4*gpu.Sin(angle), 3.1*gpu.Cos(angle), 0.34),
			Albedo:    color,
			Roughness: gpu.Mix(0.18, 0.65, t),
			Metalness: float32(1 - i%2),
		})
	}
	return b
}

// tentacles share one straight mesh. Each instance curls by its own joints.
func tentacles() batch {
	const count = 9
	b := batch{mesh: tentacle(), material: paint(gpu.V2(1, 14), banded)}
	for i := range count {
		t := float32(i) / (count - 1)
		turn := gpu.Rotate(up, gpu.Mix(-0.65, gpu.Pi+0.65, t))
		size := 0.72 + 0.42*gpu.Sin(gpu.Pi*t)
		b.instances = append(b.instances, Instance{
			World:      turn.Mul(gpu.Translate(gpu.V3(1.9, -0.05, 0))).Mul(gpu.Scaling(gpu.Splat3(size))),
			Albedo:     white,
			Roughness:  1,
			Metalness:  1,
			FirstJoint: uint32(len(b.joints)),
		})
		b.joints = append(b.joints, curl(float32(i)*2.4)...)
	}
	return b
}

// curl returns a tentacle's joints at one phase of its sway. Each takes the
// straight mesh to where that joint puts it.
func curl(phase float32) []gpu.Mat4 {
	joints := make([]gpu.Mat4, tentacleJoints)
	parent := gpu.Identity4()
	for i := range joints {
		t := float32(i) / (tentacleJoints - 1)
		bend := gpu.Rotate(gpu.V3(0, 0, 1), 0.16*gpu.Sin(7*t-0.6)-(0.95+0.3*gpu.Sin(phase))*t*t*t)
		sway := gpu.Rotate(gpu.V3(1, 0, 0), 0.13*gpu.Sin(6*t+phase))
		pivot := up.Scale(tentacleLength * float32(i) / tentacleJoints)
		parent = parent.Mul(gpu.Translate(pivot)).Mul(bend).Mul(sway).Mul(gpu.Translate(pivot.Neg()))
		joints[i] = parent
	}
	return joints
}

// banded is teal enamel with rings of gold.
func banded(uv gpu.Vec2) (albedo, finish gpu.Vec3) {
	if gpu.Abs(uv.Y-0.5) < 0.13 {
		return gold, gpu.V3(1, 0.33, 1)
	}
	return gpu.V3(0.01, 0.16, 0.18), gpu.V3(1, 0.25, 0)
}

// flagstone is four slabs of two shades, with dark joints.
func flagstone(uv gpu.Vec2) (albedo, finish gpu.Vec3) {
	slab, within := uv.Scale(2).Modf()
	inset := 0.5 - within.SubScalar(0.5).Abs().MaxComponent()
	face := gpu.Smoothstep(0.005, 0.03, inset)
	shade := (0.75 + 0.25*gpu.Abs(slab.X-slab.Y)) * (0.8 + 0.4*clouds(uv.Scale(14)))
	return gpu.V3(0.17, 0.15, 0.125).Scale(shade * gpu.Mix(0.4, 1, face)), gpu.V3(gpu.Mix(0.6, 1, face), 0.75, 0)
}

// paint makes a material from a function of the texture coordinates.
func paint(tiling gpu.Vec2, at func(uv gpu.Vec2) (albedo, finish gpu.Vec3)) Material {
	const size = 128
	albedos, finishes := gpu.NewImage(gpu.RGBA8UnormSRGB, size, size), gpu.NewImage(gpu.RGBA8Unorm, size, size)
	for y := range size {
		for x := range size {
			albedo, finish := at(gpu.V2(float32(x)+0.5, float32(y)+0.5).Scale(1.0 / size))
			albedos.Set(gpu.Texel{X: x, Y: y}, albedo.Extend(1))
			finishes.Set(gpu.Texel{X: x, Y: y}, finish.Extend(1))
		}
	}
	albedos.GenerateMips()
	finishes.GenerateMips()
	return Material{Tiling: tiling, Albedo: gpu.NewTexture2D(albedos), Finish: gpu.NewTexture2D(finishes)}
}
