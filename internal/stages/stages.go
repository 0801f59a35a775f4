// Package stages is the table of the stages of a pipeline. A row says what a stage can do. Code asks
// the row, and names a stage only to spell it, as a back end does with its language's keyword.
package stages

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A Stage is a row of the table.
type Stage struct {
	Name    shader.Stage
	Context string // the type of package gpu that holds its built-in inputs

	In, Out Interface

	// Workgroups is set for a stage that is dispatched, alone. The others share a draw and its slots.
	Workgroups bool

	Derivatives bool // it runs in quads
	Discards    bool

	// Stores is the feature that it needs in order to write to a resource, if any.
	Stores shader.Feature
}

// An Interface is what a stage takes from the pipeline, or gives it.
type Interface uint8

// The interfaces.
const (
	Nothing Interface = iota
	VertexBuffers
	Varyings // with a position, to or from the rasterizer
	Colors
)

// All is the table.
var All = []Stage{
	{Name: shader.VertexStage, Context: "Vertex", In: VertexBuffers, Out: Varyings, Stores: shader.FeatureVertexStores},
	{Name: shader.FragmentStage, Context: "Fragment", In: Varyings, Out: Colors, Derivatives: true, Discards: true, Stores: shader.FeatureFragmentStores},
	{Name: shader.ComputeStage, Context: "Invocation", Workgroups: true},
}

// Of returns the row of a stage. For another name it is that of a stage that can do nothing.
func Of(name shader.Stage) Stage {
	if i := slices.IndexFunc(All, func(s Stage) bool { return s.Name == name }); i >= 0 {
		return All[i]
	}
	return Stage{}
}
