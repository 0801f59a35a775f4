package hal

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// SampleType returns what reading a texel of format f gives.
func SampleType(f gpu.Format) shader.SampleType {
	switch {
	case f.IsDepth():
		return shader.SampleDepth
	case f.IsUint():
		return shader.SampleUint
	case f.IsInt():
		return shader.SampleInt
	}
	return shader.SampleFloat
}

// Extent returns the size of a mip level. Only a 3D image shrinks in depth.
func Extent(img *gpu.Image, dim shader.Dimension, level int) (width, height, depth int) {
	depth = img.Depth
	if dim == shader.Dim3D {
		depth = max(depth>>level, 1)
	}
	return max(img.Width>>level, 1), max(img.Height>>level, 1), depth
}

// Layer returns one layer of the largest level of a valid image, sharing its memory.
func Layer(img *gpu.Image, layer int) *gpu.Image {
	size := len(img.Levels[0]) / img.Depth
	return &gpu.Image{
		Format: img.Format, Width: img.Width, Height: img.Height, Depth: 1, Samples: img.Samples,
		Levels: [][]byte{img.Levels[0][layer*size:][:size]},
	}
}

// maxExtent is beyond any device, and keeps the size of a level from overflowing.
const maxExtent = 1 << 17

// CheckImage checks that img describes its own memory, in its first levels.
func CheckImage(img *gpu.Image, dim shader.Dimension, levels int) error {
	if levels > len(img.Levels) {
		return errors.New("the image has no levels")
	}
	if err := CheckShape(img, dim, levels); err != nil {
		return err
	}
	for level, data := range img.Levels[:levels] {
		if want := LevelSize(img, dim, level); int64(len(data)) != want {
			w, h, d := Extent(img, dim, level)
			return fmt.Errorf("level %d has %d bytes, but %dx%dx%d of %s takes %d", level, len(data), w, h, d, img.Format, want)
		}
	}
	return nil
}

// LevelSize returns the bytes that a level takes.
func LevelSize(img *gpu.Image, dim shader.Dimension, level int) int64 {
	w, h, d := Extent(img, dim, level)
	return int64(w) * int64(h) * int64(d) * int64(img.Samples) * int64(img.Format.Size())
}

// CheckShape checks that there can be an image with img's format and size, and that many levels.
func CheckShape(img *gpu.Image, dim shader.Dimension, levels int) error {
	if img.Format.Size() == 0 {
		return fmt.Errorf("unknown format %q", img.Format)
	}
	if min(img.Width, img.Height, img.Depth) < 1 || max(img.Width, img.Height, img.Depth) > maxExtent {
		return fmt.Errorf("an image cannot be %dx%dx%d", img.Width, img.Height, img.Depth)
	}
	if img.Samples < 1 || img.Samples > 64 || img.Samples&(img.Samples-1) != 0 {
		return fmt.Errorf("an image cannot have %d samples", img.Samples)
	}
	longest := max(img.Width, img.Height)
	if dim == shader.Dim3D {
		longest = max(longest, img.Depth)
	}
	if levels < 1 || levels > bits.Len(uint(longest)) || img.Samples > 1 && levels > 1 {
		return fmt.Errorf("an image of %dx%dx%d with %d samples cannot have %d levels", img.Width, img.Height, img.Depth, img.Samples, levels)
	}
	if !fits(img, dim) {
		return fmt.Errorf("an image of %dx%dx%d is not a %s texture", img.Width, img.Height, img.Depth, dim)
	}
	return nil
}

func checkTexture(img *gpu.Image, b *shader.Binding) error {
	if img == nil || len(img.Levels) == 0 {
		return errors.New("the shader uses this texture, but it is empty")
	}
	if err := CheckImage(img, b.Dimension, len(img.Levels)); err != nil {
		return err
	}
	if b.Multisampled != (img.Samples > 1) {
		return fmt.Errorf("an image with %d samples does not suit this type of texture", img.Samples)
	}
	if b.Kind == shader.StorageTexture {
		if img.Format != b.Format {
			return fmt.Errorf("the image is %s, but the shader needs %s", img.Format, b.Format)
		}
		return nil
	}
	has := SampleType(img.Format)
	wantsFloat := b.SampleType == shader.SampleFloat || b.SampleType == shader.SampleUnfilterable
	if has != b.SampleType && !(wantsFloat && (has == shader.SampleFloat || img.Format == gpu.Depth32Float)) {
		return fmt.Errorf("the image is %s, but the shader reads %s texels", img.Format, b.SampleType)
	}
	return nil
}

func fits(img *gpu.Image, dim shader.Dimension) bool {
	switch dim {
	case shader.Dim1D:
		return img.Height == 1 && img.Depth == 1
	case shader.Dim2D:
		return img.Depth == 1
	case shader.DimCube:
		return img.Width == img.Height && img.Depth == 6
	case shader.DimCubeArray:
		return img.Width == img.Height && img.Depth%6 == 0
	}
	return dim == shader.Dim2DArray || dim == shader.Dim3D
}

// Widen views a multisampled image as a plain one whose columns are its samples.
func Widen(img *gpu.Image) *gpu.Image {
	wide := *img
	wide.Width, wide.Samples = img.Width*img.Samples, 1
	return &wide
}

// ClearBits returns a clear colour as the floats or integers that format f takes.
func ClearBits(f gpu.Format, c gpu.Vec4) [4]uint32 {
	var words [4]uint32
	for i, x := range [4]float32{c.X, c.Y, c.Z, c.W} {
		switch SampleType(f) {
		case shader.SampleUint:
			words[i] = uint32(min(max(float64(x), 0), math.MaxUint32))
		case shader.SampleInt:
			words[i] = uint32(int32(min(max(float64(x), math.MinInt32), math.MaxInt32)))
		default:
			words[i] = math.Float32bits(x)
		}
	}
	return words
}
