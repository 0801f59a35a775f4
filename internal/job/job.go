// Package job describes a dispatch or a draw as bytes, so that every executor
// (Vulkan, the IR interpreter and the test hosts) takes the same work.
package job

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A Stage is an entry point with its resources. Executors write results back
// into the writable Resources.
type Stage struct {
	Module    *shader.Module
	Resources []Resource // parallel to Module.Bindings; an unused one may be zero
	Push      []byte     // Module.Push.Size bytes
	Specs     []uint32   // the bits of each of Module.Specs

	copied []use // the Go memory that Push and Specs came from
}

// A Resource is the contents of one binding.
type Resource struct {
	Bytes   []byte                // a buffer: exactly the Go value's memory
	Images  []*gpu.Image          // a texture, or an array of them
	Sampler gpu.ComparisonSampler // Compare counts only for a comparison sampler
}

// A Dispatch runs a compute shader.
type Dispatch struct {
	Stage
	Groups [3]uint32
}

// A Draw runs a vertex and a fragment shader. Count and Instances are filled in.
type Draw struct {
	Vertex, Fragment Stage
	shader.DrawCall
}
