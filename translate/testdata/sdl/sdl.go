// Package sdl has a shader that reads an integer texture in the way that SDL3 allows.
package sdl

import "github.com/shadergen/shadergen/runtime/gpu"

type Resources struct {
	Tiles gpu.UStorageTexture2D `shader:"format=rgba8uint"`
	Out   []uint32              `shader:"readwrite"`
}

//shader:compute 2
func Read(r *Resources, id gpu.Invocation) {
	r.Out[id.Global.X] = r.Tiles.Load(gpu.IV2(int32(id.Global.X), 0)).Y + uint32(r.Tiles.Size().X)
}
