package main

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// bindResources fills each slot that a stage uses, from a pointer to its resources.
func bindResources(m *shader.Module, resources any) error {
	var bound shader.Bound
	if err := bound.Bind(m, resources); err != nil {
		return err
	}
	slots, err := bound.Slots(shader.GLSL330, shader.HostInputs{})
	for _, s := range slots {
		if s.Role != shader.PairEntry {
			gl.BindBufferBase(gl.UNIFORM_BUFFER, s.Slot.Index, newBuffer(gl.UNIFORM_BUFFER, s.Bytes, s.Size))
			continue
		}
		gl.ActiveTexture(gl.TEXTURE0 + s.Slot.Index)
		err = errors.Join(err, newTexture(s.Images[0]))
		setSampler(s.Sampler.Sampler)
	}
	return err
}

var internalFormats = map[gpu.Format]int32{gpu.RGBA8Unorm: gl.RGBA8, gpu.RGBA8UnormSRGB: gl.SRGB8_ALPHA8}

// newTexture binds a new texture to the active unit. Rows go in as they lie, top first.
func newTexture(img *gpu.Image) error {
	format, ok := internalFormats[img.Format]
	if !ok {
		return fmt.Errorf("this example does not upload %s", img.Format)
	}
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	for level, data := range img.Levels {
		width, height := int32(max(img.Width>>level, 1)), int32(max(img.Height>>level, 1))
		gl.TexImage2D(gl.TEXTURE_2D, int32(level), format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(data))
	}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(img.Levels)-1))
	return nil
}

var (
	magFilters = [...]int32{gpu.Linear: gl.LINEAR, gpu.Nearest: gl.NEAREST}
	minFilters = [...][2]int32{
		gpu.Linear:  {gpu.Linear: gl.LINEAR_MIPMAP_LINEAR, gpu.Nearest: gl.LINEAR_MIPMAP_NEAREST},
		gpu.Nearest: {gpu.Linear: gl.NEAREST_MIPMAP_LINEAR, gpu.Nearest: gl.NEAREST_MIPMAP_NEAREST},
	}
	wraps = [...]int32{gpu.Repeat: gl.REPEAT, gpu.MirrorRepeat: gl.MIRRORED_REPEAT, gpu.ClampToEdge: gl.CLAMP_TO_EDGE}
)

func setSampler(s gpu.Sampler) {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilters[s.Mag])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilters[s.Min][s.Mip])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[s.WrapU])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[s.WrapV])
}
