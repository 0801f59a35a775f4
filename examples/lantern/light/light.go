// Package light is plain Go that the game's shaders call, and its other code could too.
package light

import "github.com/shadergen/shadergen/runtime/gpu"

// A Light hangs above the ground.
type Light struct {
	At    gpu.Vec3 // in pixels, with Z towards the player
	Color gpu.Vec3
	Reach float32
}

// On returns the light that falls on a surface.
func (l Light) On(at, normal gpu.Vec3) gpu.Vec3 {
	to := l.At.Sub(at)
	distance := to.Len()
	fade := gpu.Saturate(1 - distance/l.Reach)
	return l.Color.Scale(gpu.Saturate(normal.Dot(to)/distance) * fade * fade)
}

// A Set is all the lights of a scene.
type Set struct {
	Ambient gpu.Vec3
	Count   int32
	Lights  [8]Light
}

// Add adds a light, for which there must be room.
func (s *Set) Add(l Light) {
	s.Lights[s.Count] = l
	s.Count++
}

// On returns the light that falls on a surface from them all.
func (s *Set) On(at, normal gpu.Vec3) gpu.Vec3 {
	sum := s.Ambient
	for _, l := range s.Lights[:s.Count] {
		sum = sum.Add(l.On(at, normal))
	}
	return sum
}
