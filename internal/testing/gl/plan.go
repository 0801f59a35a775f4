package gl

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A Plan is a job in OpenGL's terms, made from the reflection alone. A
// [Device] carries it out, and so does WebGL, which gets it as JSON.
type Plan struct {
	Shaders  []Shader
	Buffers  []Buffer
	Textures []Texture
	Blocks   []Block
	Units    []Unit
	Images   []Unit

	// The rest is for a draw.
	Attributes    []Attribute
	Colors        []Target // by location
	Depth         *Target
	Width, Height int
	Mode, Cull    int // Cull is 0 for none
	DepthFunc     int
	clipDistances int

	target shader.Target
}

// A Shader is one stage's source, with its specialization constants defined.
type Shader struct {
	Kind   int
	Source string
}

// A Buffer holds Data, and then zeros up to its Size.
type Buffer struct {
	Data    []byte
	Size    int
	written bool
}

// A Block binds the first Size bytes of a buffer.
type Block struct {
	Name                        string
	Target, Index, Buffer, Size int
}

// A Texture is an image, and the arguments that upload it.
type Texture struct {
	Target, InternalFormat, Format, Type int
	Levels                               []Level
	SampleType                           shader.SampleType

	Image   *gpu.Image `json:"-"`
	written bool
}

// A Level is one mip level.
type Level struct {
	Width, Height, Depth int
	Data                 []byte
}

// A Unit binds a texture to a texture unit or an image unit.
type Unit struct {
	Name           string
	Index, Texture int
	Sampler        map[int]int // parameters
}

// An Attribute is the arguments of glVertexAttribPointer, or if it is an Integer of glVertexAttribIPointer.
type Attribute struct {
	Location, Buffer, Size, Type, Stride, Offset, Divisor int
	Normalized, Integer                                   bool
}

// A Target is an attachment. Its Texture is -1 if there is none.
type Target struct {
	Texture int
	Clear   *[4]uint32 // floats or integers, as the format has
	Blend   *[4]int
	Written bool
}
