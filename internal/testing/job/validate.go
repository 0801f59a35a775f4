package job

import (
	"errors"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// Validate reports what the runtimes would refuse in d.
func (d *Dispatch) Validate() error {
	return (&hal.Dispatch{Stage: hal.Stage{Bound: d.Stage}, Groups: d.Groups}).Validate()
}

// Validate reports what the runtimes would refuse in d, and the state that the hosts do not set.
func (d *Draw) Validate() error {
	if d.Viewport != nil || d.DepthRange != nil || d.Scissor != nil || d.command().IsIndirect() || d.Depth.Image != nil && d.Depth.Image.Format == gpu.Depth32FloatStencil8 {
		return errors.New("a job has no viewport, scissor, stencil or indirect draws")
	}
	if err := d.command().Validate(); err != nil {
		return err
	}
	return d.command().CheckIndices()
}

func (d *Draw) command() *hal.Draw {
	return &hal.Draw{Vertex: hal.Stage{Bound: d.Vertex}, Fragment: hal.Stage{Bound: d.Fragment}, DrawCall: d.DrawCall}
}

// Frame returns a target of a valid draw. All have its width, height and samples.
func (d *Draw) Frame() *gpu.Image { return d.command().Frame() }

// Writes reports whether the fragment shader has an output at a location.
// A target that it does not write keeps its contents, or is only cleared.
func (d *Draw) Writes(location int) bool { return d.command().Writes(location) }
