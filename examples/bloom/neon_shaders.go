package bloom

import (
	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/sdf"
)

// A Sign is a neon tube bent into a regular polygon, upright and facing +Z.
type Sign struct {
	Center   gpu.Vec3
	Apothem  float32 // from the center to the middle of a side
	Sides    int32   // 0 for a circle
	Radiance gpu.Vec3
}

// Street is the resources of Neon: signs above a polished, tiled floor.
type Street struct {
	Size   gpu.Vec2 `shader:"push"` // in pixels
	Camera film.Camera
	Signs  []Sign
}

// Screen makes one triangle over the whole picture.
//
//shader:vertex
func Screen(v gpu.Vertex) gpu.Vec4 {
	return film.FullScreen(v).Extend(0).Extend(1)
}

// Neon draws a picture to try bloom on, with radiances far above 1. It has no glow of its own.
//
//shader:fragment
func Neon(s *Street, f gpu.Fragment) gpu.Vec4 {
	eye, dir := s.Camera.Eye, s.Camera.Ray(f.Coord.XY(), s.Size)
	spread := 2 * s.Camera.Up.Len() / s.Size.Y

	// Derivatives need the whole quad, so even the sky's pixels find a point of the floor.
	t := eye.Y / max(-dir.Y, 1e-3)
	p := eye.Add(dir.Scale(t))
	cell := gpu.V2(p.X, p.Z)
	joint := cell.Sub(cell.RoundEven()).Abs().SubScalar(0.012).Div(f.Fwidth2(cell))
	polish := gpu.Saturate(joint.MinComponent() + 0.5)

	color := gpu.V3(0.012, 0.006, 0.03).Scale(gpu.Exp(-7 * gpu.Abs(dir.Y)))
	color = color.Add(s.signs(eye, dir, spread, 0))
	if dir.Y < 0 {
		// The floor shows what an eye below it would see, blurred by its roughness.
		flip := gpu.V3(1, -1, 1)
		floor := s.signs(eye.Mul(flip), dir.Mul(flip), spread, 0.06).Scale(0.05)
		for _, sign := range s.Signs {
			offset := sign.Center.Sub(p)
			floor = floor.Add(sign.Radiance.Scale(0.012 * offset.Normalize().Y / offset.LenSq()))
		}
		color = color.Add(floor.Scale(polish))
	}
	return color.Extend(1)
}

// signs sums the tubes that a ray crosses. Their edges soften by spread for
// each unit of distance, and by roughness for each unit of height.
func (s *Street) signs(origin, dir gpu.Vec3, spread, roughness float32) (sum gpu.Vec3) {
	const tubeRadius = 0.022
	for _, sign := range s.Signs {
		t := (sign.Center.Z - origin.Z) / dir.Z
		p := origin.Add(dir.Scale(t))
		width := tubeRadius + spread*t + roughness*gpu.Abs(p.Y)
		cover := 1 - gpu.Smoothstep(0, width, sign.distance(p.Sub(sign.Center).XY()))
		sum = sum.Add(sign.Radiance.Scale(cover * tubeRadius / width))
	}
	return sum
}

// distance is how far a point in the sign's plane is from the tube.
func (s Sign) distance(p gpu.Vec2) float32 {
	if s.Sides > 0 {
		return gpu.Abs(sdf.Polygon(p, s.Sides, s.Apothem))
	}
	return gpu.Abs(sdf.Circle(p, s.Apothem))
}
