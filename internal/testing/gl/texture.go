package gl

import (
	"fmt"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func (c *thread) newTexture(t Texture) int {
	texture, img, levels := c.get("glCreateTextures", t.Target, 1), t.Image, len(t.Levels)
	switch t.Target {
	case texture2DMultisample:
		c.call("glTextureStorage2DMultisample", texture, img.Samples, t.InternalFormat, img.Width, img.Height, 1)
		c.carry(texture, c.newTexture(widen(t)), img, true)
		return texture
	case texture1D:
		c.call("glTextureStorage1D", texture, levels, t.InternalFormat, img.Width)
	case texture2D, textureTargets[shader.DimCube]:
		c.call("glTextureStorage2D", texture, levels, t.InternalFormat, img.Width, img.Height)
	default:
		c.call("glTextureStorage3D", texture, levels, t.InternalFormat, img.Width, img.Height, img.Depth)
	}
	for i, l := range t.Levels {
		switch data := address(c, l.Data); t.Target {
		case texture1D:
			c.call("glTextureSubImage1D", texture, i, 0, l.Width, t.Format, t.Type, data)
		case texture2D:
			c.call("glTextureSubImage2D", texture, i, 0, 0, l.Width, l.Height, t.Format, t.Type, data)
		default:
			c.call("glTextureSubImage3D", texture, i, 0, 0, 0, l.Width, l.Height, l.Depth, t.Format, t.Type, data)
		}
	}
	return texture
}

// readTexture copies the first level back into t's image.
func (c *thread) readTexture(texture int, t Texture) {
	if t.Target == texture2DMultisample {
		wide := c.newTexture(widen(t))
		c.carry(wide, texture, t.Image, false)
		texture = wide
	}
	data := t.Levels[0].Data
	c.call("glGetTextureImage", texture, 0, t.Format, t.Type, len(data), address(c, data))
}

func widen(t Texture) Texture { return newTexture(job.Widen(t.Image), shader.Dim2D) }

const coverSource = `#version 450
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`

// carrySource takes the number of samples, the prefix of the texel's type, whether the source is the wide image, and where the texel goes.
const carrySource = `#version 450
const int samples = %d;
out %[2]svec4 color;
#if %d
uniform %[2]ssampler2D source;
#define FETCH(p) texelFetch(source, ivec2(p.x * samples + gl_SampleID, p.y), 0)
#else
uniform %[2]ssampler2DMS source;
#define FETCH(p) texelFetch(source, ivec2(p.x / samples, p.y), p.x %% samples)
#endif
void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    %[4]s;
}`

// carry draws one texture into another, of which one is the multisampled img and the
// other is as [job.Widen] makes it. OpenGL has no other way in or out of the first.
func (c *thread) carry(dst, src int, img *gpu.Image, fromWide bool) {
	attachment, statement, width := colorAttachment0, "color = FETCH(p)", img.Width
	if img.Format.IsDepth() {
		attachment, statement = depthAttachment, "gl_FragDepth = FETCH(p).x"
	}
	if !fromWide {
		width *= img.Samples
	}
	prefix := map[shader.SampleType]string{shader.SampleInt: "i", shader.SampleUint: "u"}[job.SampleType(img.Format)]
	c.link(Shader{shaderKinds[shader.VertexStage], coverSource},
		Shader{shaderKinds[shader.FragmentStage], fmt.Sprintf(carrySource, img.Samples, prefix, bit(fromWide), statement)})
	sampler := c.get("glCreateSamplers", 1)
	c.call("glSamplerParameteri", sampler, minFilter, magFilters[gpu.Nearest])
	c.call("glSamplerParameteri", sampler, magFilter, magFilters[gpu.Nearest])
	c.call("glBindSampler", 0, sampler)
	c.call("glBindTextureUnit", 0, src)
	c.call("glBindFramebuffer", framebuffer, c.get("glCreateFramebuffers", 1))
	c.call("glFramebufferTexture", framebuffer, attachment, dst, 0)
	c.call("glBindVertexArray", c.get("glCreateVertexArrays", 1))
	c.call("glViewport", 0, 0, width, img.Height)
	c.testDepth(compares[gpu.Always], true)
	c.call("glDrawArrays", modes[shader.Triangles], 0, 3)
}
