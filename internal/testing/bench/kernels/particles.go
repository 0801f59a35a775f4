package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Particle takes 28 bytes, with no padding.
type Particle struct {
	Pos, Vel gpu.Vec3
	Age      float32
}

// Forces is what acts on particles for a step of Dt seconds.
type Forces struct {
	Gravity gpu.Vec3
	Dt      float32
}

// Fountain holds particles that bounce on the plane Y = 0.
type Fountain struct {
	Forces    Forces
	Particles []Particle `shader:"readwrite"`
}

// Particles moves each particle by one step.
//
//shader:compute Group
func Particles(f *Fountain, id gpu.Invocation) {
	i := int(id.Global.X)
	if i >= len(f.Particles) {
		return
	}
	p, dt := &f.Particles[i], f.Forces.Dt
	p.Vel = p.Vel.Add(f.Forces.Gravity.Scale(dt))
	p.Pos = p.Pos.Add(p.Vel.Scale(dt))
	if p.Pos.Y < 0 {
		p.Pos.Y, p.Vel.Y = -p.Pos.Y, -p.Vel.Y
	}
	p.Age += dt
}
