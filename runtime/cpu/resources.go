package cpu

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// orZero stands in for resources that are nil, as those that a shader does not use may be.
func orZero[R any](r *R) *R {
	if r == nil {
		return new(R)
	}
	return r
}

// written returns the fields that m may write. The log of -debug is not one.
func written(m *shader.Module) []shader.Binding {
	return slices.DeleteFunc(slices.Clone(m.Bindings), func(b shader.Binding) bool { return !b.Used || !b.Writable() || b.Path == nil })
}

// field returns the part of *r at the end of a path, settable even if it is unexported.
// With detach, each pointer on the way is first aimed at a copy, so that the part is r's alone.
func field[R any](r *R, path shader.Path, detach bool) (reflect.Value, error) {
	v := reflect.ValueOf(r).Elem()
	for _, i := range path {
		switch {
		case i >= 0 && v.Kind() == reflect.Struct && i < v.NumField():
			v = v.Field(i)
		case i >= 0 && v.Kind() == reflect.Array && i < v.Len():
			v = v.Index(i)
		default:
			return v, fmt.Errorf("%T has no part %v; run go generate again", r, path)
		}
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
		for ; v.Kind() == reflect.Pointer; v = v.Elem() {
			if detach {
				own := reflect.New(v.Type().Elem())
				if !v.IsNil() {
					own.Elem().Set(v.Elem())
				}
				v.Set(own)
			}
		}
	}
	return v, nil
}

// A private is a copy of a shader's resources that has workgroup memory of its own.
type private[R any] struct {
	r      *R
	shared []reflect.Value
	moved  []move
}

// A move is a value of the user's resources, and what stands for it in a copy of them.
type move struct{ original, own reflect.Value }

func newPrivate[R any](m *shader.Module, r *R) (*private[R], error) {
	if len(m.Shared) == 0 {
		return &private[R]{r: r}, nil
	}
	p := &private[R]{r: new(*r)}
	// Detaching one field moves its neighbours, so find them only when all are in place.
	for _, detach := range []bool{true, false} {
		p.shared = nil
		for _, s := range m.Shared {
			v, err := field(p.r, s.Path, detach)
			if err != nil {
				return nil, err
			}
			p.shared = append(p.shared, v)
		}
	}
	var err error
	if p.moved, err = movedValues(m, r, p.r); err != nil {
		return nil, err
	}
	for _, b := range written(m) {
		v, _ := field(p.r, b.Path, false) // movedValues has followed the path
		if slices.ContainsFunc(p.moved, func(m move) bool { return m.original.UnsafeAddr() == v.UnsafeAddr() }) {
			return nil, fmt.Errorf("%s points at another readwrite field of the resources, which are copied for their workgroup fields; make both pointers", b.Field)
		}
	}
	return p, nil
}

// movedValues returns the writable values that were copied along with r, as they lie in a copied struct and not behind a slice or a pointer.
func movedValues[R any](m *shader.Module, r, copied *R) (moved []move, err error) {
	for _, b := range written(m) {
		original, err := field(r, b.Path, false)
		if err != nil {
			return nil, err
		}
		own, _ := field(copied, b.Path, false) // of the same type, so it cannot fail
		if b.Kind == shader.StorageBuffer && own.Kind() != reflect.Slice && own.UnsafeAddr() != original.UnsafeAddr() {
			moved = append(moved, move{original, own})
		}
	}
	return moved, nil
}

// scratch returns a copy of r in which the writes of helper invocations do no harm.
func scratch[R any](m *shader.Module, r *R) (*R, error) {
	own := new(*r)
	for _, b := range written(m) {
		v, err := field(own, b.Path, true)
		if err != nil {
			return nil, err
		}
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		} else if b.Kind == shader.StorageTexture {
			cloneTextures(v)
		}
	}
	return own, nil
}

// cloneTextures gives a texture, or each of an array of them, pixels of its own.
func cloneTextures(v reflect.Value) {
	if v.Kind() == reflect.Array {
		for i := range v.Len() {
			cloneTextures(v.Index(i))
		}
		return
	}
	im := (**gpu.Image)(v.Addr().UnsafePointer()) // a texture holds nothing else
	*im = (*im).Clone()
}
