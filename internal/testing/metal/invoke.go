package metal

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
)

// An Invocation is one call of a vertex or a fragment function.
//
// A value is the bits of its components. Its key is its attribute, such as
// "attribute(0)", "vertex_id", "user(locn1)", "position", "depth", "color(0)"
// or "color(0), index(1)", or else the name of its member. As in Metal, "position" is a
// pixel's centre and "sample_mask" its whole mask. "sample_position" is what get_sample_position gives.
type Invocation struct {
	job.Stage
	Host   shader.HostInputs
	Inputs map[string][]uint32 // must have all that the function takes

	Outputs   map[string][]uint32 // set by Invoke
	Discarded bool                // set by Invoke; if so there are no outputs
}

// Invoke is [Run] for vertex and fragment functions. Derivatives are zero.
func Invoke(ctx context.Context, calls []*Invocation) []error {
	tasks, errs := make([]*task, len(calls)), make([]error, len(calls))
	for i, call := range calls {
		if errs[i] = call.validate(); errs[i] == nil {
			one := [3]uint32{1, 1, 1}
			tasks[i] = &task{Stage: &call.Stage, host: call.Host, groups: one, size: one, invocation: call}
		}
	}
	runTasks(ctx, tasks, errs)
	return errs
}

func (call *Invocation) validate() error {
	if call.Module == nil || call.Module.Stage != shader.VertexStage && call.Module.Stage != shader.FragmentStage {
		return errors.New("an invocation needs a vertex or a fragment shader")
	}
	// The rules for resources are the same in every stage.
	m := *call.Module
	m.Stage = shader.ComputeStage
	d := job.Dispatch{Stage: call.Stage}
	d.Module = &m
	return d.Validate()
}

// A row is one input or output, as Row in include/abi.h.
type row struct {
	Count uint32
	Words [8]uint32
}

// returned is the key of the last output, which a discarded fragment does not reach.
const returned = ""

// rows returns the inputs, followed by room for the outputs. A kernel has neither, and no Invocation.
func (call *Invocation) rows(u *unit) ([]byte, error) {
	rows := make([]row, len(u.inputs)+len(u.outputs))
	for i, key := range u.inputs {
		words, ok := call.Inputs[key]
		if !ok {
			return nil, fmt.Errorf("%s takes the inputs %q, and %q is not given", call.Module.Name, u.inputs, key)
		}
		copy(rows[i].Words[:], words)
	}
	return binary.Append(nil, binary.LittleEndian, rows)
}

func (call *Invocation) setOutputs(u *unit, data []byte) error {
	if call == nil {
		return nil
	}
	rows := make([]row, len(u.inputs)+len(u.outputs))
	if _, err := binary.Decode(data, binary.LittleEndian, rows); err != nil {
		return err
	}
	call.Outputs = map[string][]uint32{}
	for i, r := range rows[len(u.inputs):] {
		if key := u.outputs[i]; key == returned {
			call.Discarded = r.Count == 0
		} else if r.Count > 0 {
			call.Outputs[key] = slices.Clone(r.Words[:r.Count])
		}
	}
	return nil
}
