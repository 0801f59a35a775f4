package hal

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// ShapeOf returns the Shape of the images that a texture of a dimension can view.
func ShapeOf(dim shader.Dimension) shader.Dimension {
	return gpu.Select(shader.Dim2D, dim, dim == shader.Dim1D || dim == shader.Dim3D)
}

// Whole returns the view of all of an image.
func (m *Memory) Whole() View {
	return View{Memory: m, Levels: len(m.Image.Levels), Layers: m.Image.Depth}
}

// In returns the part of whole that v selects, sharing its memory.
func (v View) In(whole *gpu.Image, shape shader.Dimension) *gpu.Image {
	part := &gpu.Image{Format: whole.Format, Samples: whole.Samples, Depth: v.Layers}
	part.Width, part.Height, _ = Extent(whole, shape, v.Level)
	for _, level := range whole.Levels[v.Level:][:v.Levels] {
		if size := len(level) / whole.Depth; shape != shader.Dim3D {
			level = level[v.Layer*size:][:v.Layers*size]
		}
		part.Levels = append(part.Levels, level)
	}
	return part
}

// FindView is the inverse of [View.In]. It reports whether part is some levels and layers of
// whole, by their addresses and without reading them. The view has no Memory.
func FindView(whole *gpu.Image, shape shader.Dimension, part *gpu.Image) (View, bool) {
	v := View{Level: -1, Levels: len(part.Levels), Layers: part.Depth}
	for i, level := range whole.Levels {
		if offset, ok := SpanOf(level).Offset(SpanOf(part.Levels[0])); ok {
			v.Level, v.Layer = i, offset/(len(level)/gpu.Select(whole.Depth, 1, shape == shader.Dim3D))
		}
	}
	if v.Level < 0 || v.Level+v.Levels > len(whole.Levels) || part.Format != whole.Format || part.Samples != whole.Samples {
		return v, false
	}
	if w, h, d := Extent(whole, shape, v.Level); part.Width != w || part.Height != h || v.Layer+v.Layers > d {
		return v, false
	}
	for i, level := range whole.Levels[v.Level:][:v.Levels] {
		if size := len(level) / whole.Depth; shape != shader.Dim3D {
			level = level[v.Layer*size:][:v.Layers*size]
		}
		if SpanOf(level) != SpanOf(part.Levels[i]) {
			return v, false
		}
	}
	return v, true
}
