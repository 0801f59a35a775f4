package corpus

// This file holds what the draws share. No edge meets a sample and their
// values are far from any tie, so every pixel must agree.

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// side is the width and height of every target.
const side = 8

func target(format gpu.Format) shader.ColorTarget {
	return shader.ColorTarget{Image: gpu.NewImage(format, side, side), Clear: &gpu.Vec4{X: 1, W: 1}}
}

func floatTargets(n int) (targets []shader.ColorTarget) {
	for range n {
		targets = append(targets, target(gpu.RGBA32Float))
	}
	return targets
}

// cover returns a corner of a triangle that covers the target and faces front.
func cover(i uint32) gpu.Vec2 { return gpu.V2(float32(i&1)*4-1, float32(i&2)*2-1) }

// wedge returns a corner of a triangle that needs no clipping, which would split it.
// It covers all of each pixel whose row is greater than its column, and its slope meets no sample.
func wedge(i uint32) gpu.Vec2 { return gpu.V2(float32(i&1)*1.875-1, float32(i&2)-1) }

// pixel numbers a fragment.
func pixel(f gpu.Fragment) int { return int(f.Coord.Y)*side + int(f.Coord.X) }

// A Surface is a position with coordinates that run from 0 to 1 across the target.
type Surface struct {
	Clip gpu.Vec4 `shader:"position"`
	UV   gpu.Vec2
}

func (s Surface) color() gpu.Vec4 { return s.Clip.XYZ().Extend(s.UV.Y) }

// Cover has a w of 2, and a depth that grows to the right.
//
//shader:vertex
func Cover(v gpu.Vertex) Surface {
	p := cover(v.Index)
	return Surface{Clip: gpu.V4(p.X, p.Y, 0.3+p.X/8, 1).Scale(2), UV: p.Scale(0.5).Add(gpu.Splat2(0.5))}
}

// OneTarget draws a triangle to floats.
func OneTarget() shader.DrawCall { return shader.DrawCall{Color: floatTargets(1), Count: 3} }

// FourTargets draws a triangle to four targets of floats.
func FourTargets() shader.DrawCall { return shader.DrawCall{Color: floatTargets(4), Count: 3} }

// Four is the colours of four targets.
type Four struct{ A, B, C, D gpu.Vec4 }

// Multisampled draws a triangle to a target of four samples.
func Multisampled() shader.DrawCall {
	image := gpu.NewImageMS(gpu.RGBA16Float, side, side, 4)
	return shader.DrawCall{Color: []shader.ColorTarget{{Image: image, Clear: &gpu.Vec4{}}}, Count: 3}
}

// DepthTested draws a triangle of which the right half is hidden.
func DepthTested() shader.DrawCall {
	call := OneTarget()
	call.Depth = shader.DepthTarget{Image: gpu.NewImage(gpu.Depth32Float, side, side), Clear: new(float32(0.3))}
	return call
}

// PerPixel has an input and a result for each pixel.
type PerPixel struct {
	In  []int32
	Out []int32 `shader:"readwrite"`
}

// Noise has an input for each pixel.
type Noise struct{ In []int32 }
