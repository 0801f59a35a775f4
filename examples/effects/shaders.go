// Package effects draws three well-known effects side by side: a plasma, a warped noise
// and a Mandelbox. Comments give the formulas as shading languages write them, as a guide to porting.
package effects

import (
	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/gpu"
)

//go:generate go tool shadergen

// View is the uniform buffer.
type View struct {
	Panel gpu.Vec2 // the size of each effect, in pixels
	Time  float32  // in seconds
}

// Canvas is the resources of Paint.
type Canvas struct{ View View }

// Stretch makes one triangle over the whole picture.
//
//shader:vertex
func Stretch(v gpu.Vertex) gpu.Vec4 {
	return film.FullScreen(v).Extend(0).Extend(1)
}

// Paint gives each effect a point that runs from -1 to 1 up its panel, and takes a linear colour from it.
//
//shader:fragment
func Paint(c *Canvas, f gpu.Fragment) gpu.Vec4 {
	size, time := c.View.Panel, c.View.Time
	panel := f.Coord.XY().Div(size)
	p := panel.Fract().SubScalar(0.5).Mul(gpu.V2(2*size.X/size.Y, -2))
	switch {
	case panel.X < 1:
		return plasma(p, time).Extend(1)
	case panel.X < 2:
		return marble(p, time).Extend(1)
	}
	return mandelbox(p, time).Extend(1)
}
