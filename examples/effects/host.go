package effects

import (
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Render draws the effects as they are after two seconds.
func Render(dev device.Device, width, height int) (*gpu.Image, error) {
	canvas := &Canvas{View{Panel: gpu.V2(float32(width)/3, float32(height)), Time: 2}}
	target := gpu.NewImage(gpu.RGBA8UnormSRGB, width, height)
	return target, device.Draw(dev, StretchShader, nil, PaintShader, canvas, shader.DrawCall{
		Color: []shader.ColorTarget{{Image: target}},
		Count: 3,
	})
}
