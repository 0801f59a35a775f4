package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// Group is the size of the one-dimensional workgroups.
const Group = 256

// A Body is a point mass.
type Body struct {
	Pos  gpu.Vec3
	Mass float32
}

// Galaxy holds a multiple of Group bodies, and the acceleration of each.
type Galaxy struct {
	Softening float32 `shader:"push"`
	Bodies    []Body
	Accel     []gpu.Vec4  `shader:"readwrite"`
	Cache     [Group]Body `shader:"workgroup"`
}

// NBody sums the pull of every body on every other.
//
//shader:compute Group
func NBody(g *Galaxy, id gpu.Invocation) {
	pos := g.Bodies[id.Global.X].Pos
	var accel gpu.Vec3
	for base := 0; base < len(g.Bodies); base += Group {
		g.Cache[id.Local.X] = g.Bodies[base+int(id.Local.X)]
		id.Barrier()
		for _, b := range &g.Cache {
			d := b.Pos.Sub(pos)
			inv := gpu.InverseSqrt(d.Dot(d) + g.Softening)
			accel = accel.Add(d.Scale(b.Mass * inv * inv * inv))
		}
		id.Barrier()
	}
	g.Accel[id.Global.X] = accel.Extend(0)
}
