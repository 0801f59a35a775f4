// Package film holds the camera and the full-screen triangle that several examples
// share. It is a plain Go package: a shader imports it like any other.
package film

import "github.com/shadergen/shadergen/runtime/gpu"

// A Camera is a pinhole. Right and Up reach from the middle of the picture to
// its edges, one unit in front of the eye.
type Camera struct {
	Eye, Forward, Right, Up gpu.Vec3
}

// NewCamera aims a camera with a vertical field of view, in degrees, for a
// picture of a given size.
func NewCamera(eye, target gpu.Vec3, fovY float32, width, height int) Camera {
	forward := target.Sub(eye).Normalize()
	right := forward.Cross(gpu.V3(0, 1, 0)).Normalize()
	half := gpu.Tan(gpu.Radians(fovY) / 2)
	return Camera{
		Eye:     eye,
		Forward: forward,
		Right:   right.Scale(half * float32(width) / float32(height)),
		Up:      right.Cross(forward).Scale(half),
	}
}

// Ray returns the unit direction through a point of a picture, in pixels from
// its top left corner.
func (c *Camera) Ray(pixel, size gpu.Vec2) gpu.Vec3 {
	ndc := pixel.Div(size).Scale(2).SubScalar(1)
	return c.Forward.Add(c.Right.Scale(ndc.X)).Sub(c.Up.Scale(ndc.Y)).Normalize()
}

// FullScreen returns a corner, in clip space, of one triangle that covers the picture.
func FullScreen(v gpu.Vertex) gpu.Vec2 {
	return gpu.V2(float32(v.Index&1)*4-1, float32(v.Index>>1)*4-1)
}
