package job

import (
	"fmt"
	"math"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// NewDispatch returns the valid job of running x by y by z workgroups of m.
// resources is as for [Bind].
func NewDispatch(m *shader.Module, resources any, x, y, z int) (*Dispatch, error) {
	stage, err := Bind(m, resources)
	if err != nil {
		return nil, err
	}
	d := &Dispatch{Stage: stage}
	for i, n := range [3]int{x, y, z} {
		if n < 0 || uint64(n) > math.MaxUint32 {
			return nil, fmt.Errorf("%s: cannot dispatch %d by %d by %d workgroups", m.Name, x, y, z)
		}
		d.Groups[i] = uint32(n)
	}
	return d, d.Validate()
}

// NewDraw returns the valid job of drawing with vs and fs, with the call's
// defaults filled in. The resources are as for [Bind].
func NewDraw(vs *shader.Module, vsResources any, fs *shader.Module, fsResources any, call shader.DrawCall) (*Draw, error) {
	vertex, err := Bind(vs, vsResources)
	if err != nil {
		return nil, err
	}
	fragment, err := Bind(fs, fsResources)
	if err != nil {
		return nil, err
	}
	d := &Draw{Vertex: vertex, Fragment: fragment, DrawCall: call}
	filled := d.command()
	if err := filled.FillDefaults(); err != nil {
		return nil, err
	}
	d.DrawCall = filled.DrawCall
	return d, d.Validate()
}

// Bind gathers what m uses from a pointer to its resources struct. Buffers alias the Go memory, so that results land in place.
func Bind(m *shader.Module, resources any) (s Stage, err error) {
	if err := s.Bind(m, resources); err != nil {
		return Stage{}, err
	}
	return onlyUsed(s), nil
}

// onlyUsed drops what s holds for the bindings that its shader does not use, which may not be valid.
func onlyUsed(s Stage) Stage {
	s.Resources = slices.Clone(s.Resources)
	for i, b := range s.Module.Bindings {
		if !b.Used {
			s.Resources[i] = Resource{}
		}
	}
	return s
}
