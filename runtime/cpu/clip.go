package cpu

import (
	"reflect"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// clipSlices returns resources in which no slice that m uses has spare capacity, as none has on a GPU.
//
// They are a copy of r, which other goroutines may be reading. But if the shader writes a value
// that would be copied too, r is its alone: then r itself is changed, until restore is called.
func clipSlices[R any](m *shader.Module, r *R) (clipped *R, restore func(), err error) {
	var roomy []shader.Path
	for _, b := range m.Bindings {
		if b.Used && b.Stride > 0 && b.Path != nil {
			v, err := field(r, b.Path, false)
			if err != nil {
				return nil, nil, err
			}
			if v.Cap() > v.Len() {
				roomy = append(roomy, b.Path)
			}
		}
	}
	if roomy == nil {
		return r, func() {}, nil
	}
	clipped = new(*r)
	for _, path := range roomy {
		v, _ := field(clipped, path, true) // the path was followed above
		v.SetCap(v.Len())
	}
	moved, err := movedValues(m, r, clipped)
	if err != nil || moved == nil {
		return clipped, func() {}, err
	}
	var saved []move
	for _, path := range roomy {
		v, _ := field(r, path, false)
		saved = append(saved, move{v, reflect.ValueOf(v.Interface())})
		v.SetCap(v.Len())
	}
	return r, func() {
		for _, s := range slices.Backward(saved) {
			s.original.Set(s.own)
		}
	}, nil
}
