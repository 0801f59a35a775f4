package kernels

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// An RGBA is a pixel, as package image stores it.
type RGBA struct{ R, G, B, A uint8 }

// Exposure holds pixels, and how many have each of 256 levels of luma.
type Exposure struct {
	Pixels []RGBA
	Bins   []uint32      `shader:"readwrite"`
	Local  [Group]uint32 `shader:"workgroup"`
}

// Histogram counts in workgroup memory, and then adds that to the bins.
//
//shader:compute Group
func Histogram(e *Exposure, id gpu.Invocation) {
	for i := int(id.Global.X); i < len(e.Pixels); i += int(id.Groups.X) * Group {
		p := e.Pixels[i]
		luma := (54*uint32(p.R) + 183*uint32(p.G) + 19*uint32(p.B)) >> 8
		atomic.AddUint32(&e.Local[luma], 1)
	}
	id.Barrier()
	if n := e.Local[id.Local.X]; n != 0 {
		atomic.AddUint32(&e.Bins[id.Local.X], n)
	}
}
