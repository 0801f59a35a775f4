package main

import (
	"slices"

	"github.com/shadergen/shadergen/examples/lantern/light"
	"github.com/shadergen/shadergen/examples/lantern/shaders"
	"github.com/shadergen/shadergen/runtime/gpu"
)

const width, height = 480, 270

type gem struct {
	at    gpu.Vec2
	color gpu.Vec3
}

var (
	gems = []gem{
		{gpu.V2(70, 60), gpu.V3(1, 0.25, 0.3)}, {gpu.V2(400, 55), gpu.V3(0.3, 0.6, 1)}, {gpu.V2(95, 215), gpu.V3(0.3, 1, 0.5)},
		{gpu.V2(385, 210), gpu.V3(0.9, 0.35, 1)}, {gpu.V2(290, 135), gpu.V3(0.3, 1, 1)},
	}
	boulders = []gpu.Vec2{{X: 150, Y: 90}, {X: 335, Y: 85}, {X: 255, Y: 190}, {X: 140, Y: 180}, {X: 420, Y: 150}, {X: 240, Y: 60}}
)

// A scene is the state of the game, and what its shaders are given.
type scene struct {
	time float32
	hero gpu.Vec2
	gems []gem // that are left

	world   shaders.World
	lens    shaders.Lens
	sprites []shaders.Corner
}

func newScene() *scene {
	s := &scene{hero: gpu.V2(200, 135)}
	s.lens.Wave.Radius = 2 * width
	s.lens.Sampler = gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}
	s.step(gpu.Vec2{})
	return s
}

// step plays a sixtieth of a second, in which the hero walks in a direction.
func (s *scene) step(direction gpu.Vec2) {
	s.time += 1.0 / 60
	s.lens.Wave.Radius += 3
	next := s.hero.Add(direction.Scale(2)).Clamp(gpu.Vec2{}, gpu.V2(width, height))
	if !slices.ContainsFunc(boulders, func(at gpu.Vec2) bool { return at.Distance(next) < 22 }) {
		s.hero = next
	}
	if i := slices.IndexFunc(s.gems, func(g gem) bool { return g.at.Distance(s.hero) < 16 }); i >= 0 {
		s.lens.Wave = shaders.Wave{From: s.gems[i].at}
		s.gems = slices.Delete(s.gems, i, i+1)
	}
	if len(s.gems) == 0 {
		s.gems = append(s.gems, gems...)
	}
	s.compose()
}

func (s *scene) compose() {
	s.world.Lights, s.sprites = light.Set{Ambient: gpu.V3(0.1, 0.11, 0.17)}, s.sprites[:0]
	add := func(cell int, at gpu.Vec2, tint gpu.Vec3, glow float32) {
		first := shaders.Corner{Dst: at.SubScalar(cellSize / 2), Src: gpu.V2(float32(cell)*cellSize, 0), Tint: tint.Extend(1), Glow: glow}
		s.sprites = appendQuad(s.sprites, first, gpu.Splat2(cellSize))
	}
	for _, at := range boulders {
		add(boulderCell, at, gpu.V3(0.8, 0.75, 0.7), 0)
	}
	for _, g := range s.gems {
		at := g.at.Add(gpu.V2(0, 3*gpu.Sin(2*s.time+g.at.X)))
		add(gemCell, at, g.color, 0.55)
		s.world.Lights.Add(light.Light{At: at.Add(gpu.V2(-4, -4)).Extend(22), Color: g.color.Scale(2), Reach: 110})
	}
	add(heroCell, s.hero, gpu.V3(1, 0.5, 0.3), 0.15)
	flame := gpu.V3(2.3, 1.8, 1.1).Scale(1 + 0.05*gpu.Sin(11*s.time))
	s.world.Lights.Add(light.Light{At: s.hero.Add(gpu.V2(12, -4)).Extend(36), Color: flame, Reach: 190})
}

// appendQuad adds the two triangles of a rectangle, given its top left corner.
func appendQuad(corners []shaders.Corner, first shaders.Corner, size gpu.Vec2) []shaders.Corner {
	for _, to := range [...]gpu.Vec2{{}, {X: 1}, {Y: 1}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		c := first
		c.Dst, c.Src = c.Dst.Add(to.Mul(size)), c.Src.Add(to.Mul(size))
		corners = append(corners, c)
	}
	return corners
}
