package main

import (
	"errors"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/runtime/shader"
)

func render(width, height int) (*image.RGBA, error) {
	scene, call := mesh.Setup(width, height)
	picture, w, h := image.NewRGBA(image.Rect(0, 0, width, height)), int32(width), int32(height)
	return picture, withContext(func() error {
		resolved, target := newFramebuffer(w, h, 0), newFramebuffer(w, h, int32(call.Color[0].Image.Samples))
		gl.Viewport(0, 0, w, h)
		gl.Enable(gl.FRAMEBUFFER_SRGB)
		if err := draw(scene, call); err != nil {
			return err
		}
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, target)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved)
		gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)

		// Under -flip-y the first row is the top, as in an image.RGBA.
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, resolved)
		gl.ReadPixels(0, 0, w, h, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
		return nil
	})
}

func draw(scene *mesh.Scene, call shader.DrawCall) error {
	vs, fs := &mesh.TransformShaderGL.Module, &mesh.ShadeShaderGL.Module
	if err := errors.Join(useProgram(vs, fs), bindResources(vs, scene), bindResources(fs, scene)); err != nil {
		return err
	}
	var array uint32
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	for i, b := range vs.VertexBuffers {
		newBuffer(gl.ARRAY_BUFFER, call.Vertices[i].Bytes, len(call.Vertices[i].Bytes))
		setAttributes(b)
	}
	indices := shader.Vertices(call.Indices).Bytes
	newBuffer(gl.ELEMENT_ARRAY_BUFFER, indices, len(indices))

	if vs.Target(shader.GLSL330).FlipY {
		gl.FrontFace(gl.CW)
	}
	gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	background := call.Color[0].Clear
	gl.ClearColor(background.X, background.Y, background.Z, background.W)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(call.Indices)), gl.UNSIGNED_INT, 0)
	return nil
}

// newFramebuffer binds a new target of sRGB colour and depth.
func newFramebuffer(width, height, samples int32) (framebuffer uint32) {
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	for attachment, format := range map[uint32]uint32{gl.COLOR_ATTACHMENT0: gl.SRGB8_ALPHA8, gl.DEPTH_ATTACHMENT: gl.DEPTH_COMPONENT32F} {
		var storage uint32
		gl.GenRenderbuffers(1, &storage)
		gl.BindRenderbuffer(gl.RENDERBUFFER, storage)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, storage)
	}
	return framebuffer
}
