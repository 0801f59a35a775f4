package main

import "github.com/shadergen/shadergen/runtime/gpu"

//go:generate go tool shadergen -bindings sdl3

const groupSize = 64

// A Placement is the resources of Place. SDL numbers each kind of binding on
// its own, so the order of the fields does not matter.
type Placement struct {
	World []gpu.Vec3 `shader:"readwrite"`
	Local []gpu.Vec3
	Pose  Pose
}

// A Pose turns, scales and moves points.
type Pose struct {
	Basis  gpu.Mat3
	Origin gpu.Vec3
}

// Place takes one point from Local to World.
//
//shader:compute groupSize
func Place(p *Placement, id gpu.Invocation) {
	if i := int(id.Global.X); i < len(p.Local) {
		p.World[i] = p.Pose.Basis.MulVec(p.Local[i]).Add(p.Pose.Origin)
	}
}
