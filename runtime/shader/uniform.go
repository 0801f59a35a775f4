package shader

// A Uniform is a variable of Kage's: a number, a vector or a flat array of those. It holds one
// field of the resources, or that field of every element of an array. Package kage fills them in.
type Uniform struct {
	Name   string        `json:"name"` // in the code
	Source UniformSource `json:"source"`
	Index  int           `json:"index"` // in Module.Bindings or Module.Specs

	// Kind is that of each number in the source. Kage takes a float as a float, and any other as an int.
	Kind   Kind   `json:"kind"`
	Offset uint32 `json:"offset"`         // of the first number
	Axes   []Axis `json:"axes,omitempty"` // the outermost first, and a vector's components last
}

// An Axis is one dimension of the numbers of a Uniform.
type Axis struct {
	Len    uint32 `json:"len"`
	Stride uint32 `json:"stride"` // in bytes
}

// A UniformSource is the memory that a Uniform is read from.
type UniformSource string

// The sources. That of a sampler is three bytes: its filter, WrapU and WrapV.
const (
	FromBuffer  UniformSource = "buffer"
	FromPush    UniformSource = "push"
	FromSpec    UniformSource = "spec"
	FromSampler UniformSource = "sampler"
)
