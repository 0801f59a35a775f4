package gpu

// A Format is the memory format of a texel, by WebGPU's name for it.
type Format string

// The formats.
const (
	R8Unorm        Format = "r8unorm"
	RG8Unorm       Format = "rg8unorm"
	RGBA8Unorm     Format = "rgba8unorm"
	RGBA8UnormSRGB Format = "rgba8unorm-srgb"
	RGBA8Snorm     Format = "rgba8snorm"
	RGBA8Uint      Format = "rgba8uint"
	RGBA8Sint      Format = "rgba8sint"
	R16Float       Format = "r16float"
	RG16Float      Format = "rg16float"
	RGBA16Float    Format = "rgba16float"
	RGBA16Uint     Format = "rgba16uint"
	RGBA16Sint     Format = "rgba16sint"
	R32Float       Format = "r32float"
	R32Uint        Format = "r32uint"
	R32Sint        Format = "r32sint"
	RG32Float      Format = "rg32float"
	RG32Uint       Format = "rg32uint"
	RG32Sint       Format = "rg32sint"
	RGBA32Float    Format = "rgba32float"
	RGBA32Uint     Format = "rgba32uint"
	RGBA32Sint     Format = "rgba32sint"
	Depth32Float   Format = "depth32float"

	// Depth32FloatStencil8 takes two float32s in an Image: the depth, and the stencil value from 0 to 255.
	Depth32FloatStencil8 Format = "depth32float-stencil8"
)

// An encoding is how a format holds one component.
type encoding uint8

const (
	unorm encoding = iota + 1
	srgb
	snorm
	sfloat
	unsigned
	signed
)

// A layout is the memory of one texel. It is zero for an unknown format.
type layout struct {
	channels, width uint8 // width is in bytes
	encoding        encoding
}

func (f Format) layout() layout {
	switch f {
	case R8Unorm:
		return layout{1, 1, unorm}
	case RG8Unorm:
		return layout{2, 1, unorm}
	case RGBA8Unorm:
		return layout{4, 1, unorm}
	case RGBA8UnormSRGB:
		return layout{4, 1, srgb}
	case RGBA8Snorm:
		return layout{4, 1, snorm}
	case RGBA8Uint:
		return layout{4, 1, unsigned}
	case RGBA8Sint:
		return layout{4, 1, signed}
	case R16Float:
		return layout{1, 2, sfloat}
	case RG16Float:
		return layout{2, 2, sfloat}
	case RGBA16Float:
		return layout{4, 2, sfloat}
	case RGBA16Uint:
		return layout{4, 2, unsigned}
	case RGBA16Sint:
		return layout{4, 2, signed}
	case R32Float, Depth32Float:
		return layout{1, 4, sfloat}
	case R32Uint:
		return layout{1, 4, unsigned}
	case R32Sint:
		return layout{1, 4, signed}
	case RG32Float, Depth32FloatStencil8:
		return layout{2, 4, sfloat}
	case RG32Uint:
		return layout{2, 4, unsigned}
	case RG32Sint:
		return layout{2, 4, signed}
	case RGBA32Float:
		return layout{4, 4, sfloat}
	case RGBA32Uint:
		return layout{4, 4, unsigned}
	case RGBA32Sint:
		return layout{4, 4, signed}
	}
	return layout{}
}

func (l layout) bytes() int { return int(l.channels * l.width) }

// Size returns the bytes in one texel, or 0 if f is not a known format.
func (f Format) Size() int { return f.layout().bytes() }

// Channels returns the number of components in one texel.
func (f Format) Channels() int { return int(f.layout().channels) }

// IsInt reports whether f holds signed integers.
func (f Format) IsInt() bool { return f.layout().encoding == signed }

// IsUint reports whether f holds unsigned integers.
func (f Format) IsUint() bool { return f.layout().encoding == unsigned }

// IsFloat reports whether a shader reads f as floats, as it does normalized and depth formats.
func (f Format) IsFloat() bool { return f.Size() != 0 && !f.IsInt() && !f.IsUint() }

// IsNormalized reports whether f holds fixed-point values, within [0, 1] or [-1, 1].
func (f Format) IsNormalized() bool { return f.IsFloat() && f.layout().encoding != sfloat }

// IsDepth reports whether f can be a depth target.
func (f Format) IsDepth() bool { return f == Depth32Float || f == Depth32FloatStencil8 }
