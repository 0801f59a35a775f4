package main

import (
	"image"
	"image/color"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// The cells of the sprite sheet.
const (
	heroCell = iota
	gemCell
	boulderCell
	cells

	cellSize = 32
)

// paint draws the sprite sheet and its normals. Each sprite is a field of heights, which are negative outside it.
func paint() (colors, normals *image.RGBA) {
	dome := func(p gpu.Vec2, radius float32) float32 { return radius - p.LenSq()/radius }
	shapes := [cells]func(p gpu.Vec2) float32{
		heroCell:    func(p gpu.Vec2) float32 { return max(dome(p.Sub(gpu.V2(0, 5)), 9), dome(p.Add(gpu.V2(0, 7)), 6.5)) },
		gemCell:     func(p gpu.Vec2) float32 { return 10 - 1.4*gpu.Abs(p.X) - gpu.Abs(p.Y) },
		boulderCell: func(p gpu.Vec2) float32 { return dome(p, 13) + gpu.Sin(p.X/2)*gpu.Cos(p.Y/2.5) },
	}
	bounds := image.Rect(0, 0, cells*cellSize, cellSize)
	colors, normals = image.NewRGBA(bounds), image.NewRGBA(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			height, p := shapes[x/cellSize], gpu.V2(float32(x%cellSize), float32(y)).SubScalar(cellSize/2-0.5)
			h := height(p)
			slope := gpu.V2(h-height(p.Add(gpu.V2(1, 0))), h-height(p.Add(gpu.V2(0, 1))))
			n := slope.Extend(1.2).Normalize().Scale(127).AddScalar(128)
			normals.SetRGBA(x, y, color.RGBA{uint8(n.X), uint8(n.Y), uint8(n.Z), 255})
			colors.Set(x, y, color.Alpha{uint8(255 * gpu.Saturate(h))})
		}
	}
	return colors, normals
}
