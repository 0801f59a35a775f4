package webgpu

import (
	"github.com/shadergen/shadergen/runtime/gpu"
)

// A request is one line to host.mjs. It compiles the stages, and then dispatches or draws, if it says how.
type request struct {
	Stages   []stage    `json:"stages,omitempty"`
	Buffers  []buffer   `json:"buffers,omitempty"`
	Textures []texture  `json:"textures,omitempty"`
	Entries  []entry    `json:"entries,omitempty"`
	Groups   *[3]uint32 `json:"groups,omitempty"`
	Draw     *draw      `json:"draw,omitempty"`
}

// A reply holds each buffer, and the first level of each texture, that the request says is written.
type reply struct {
	Error    string
	Buffers  [][]byte
	Textures [][]byte
}

// A dictionary is one of WebGPU's descriptors, which the script passes on as it is.
type dictionary = map[string]any

type stage struct {
	Code       string             `json:"code"`
	EntryPoint string             `json:"entryPoint"`
	Constants  map[string]float64 `json:"constants"`
}

type buffer struct {
	Bytes   []byte `json:"bytes"`
	Written bool   `json:"written"`
	result  []byte // the job's memory, if it is written
}

type texture struct {
	Format    gpu.Format `json:"format"`
	Dimension string     `json:"dimension"`
	Size      [3]int     `json:"size"`
	Samples   int        `json:"samples"`
	TexelSize int        `json:"texelSize"`
	Levels    [][]byte   `json:"levels"`
	Storage   bool       `json:"storage"`
	Target    bool       `json:"target"`
	Written   bool       `json:"written"`
	image     *gpu.Image
}

// An entry is one binding: its layout, and a buffer, a view of a texture, or a sampler.
type entry struct {
	Group   uint32     `json:"group"`
	Layout  dictionary `json:"layout"`
	Index   int        `json:"index"` // among the buffers or the textures
	View    dictionary `json:"view,omitempty"`
	Sampler dictionary `json:"sampler,omitempty"`
}
