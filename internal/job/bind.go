package job

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/shadergen/shadergen/runtime/gpu"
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
	if err := d.fillDefaults(); err != nil {
		return nil, fmt.Errorf("%s: %w", vs.Name, err)
	}
	return d, d.Validate()
}

// Bind gathers what m uses from a pointer to its resources struct. Buffers
// alias the Go memory, so that results land in place. Anything that m does not
// use may be nil, the pointer itself included.
func Bind(m *shader.Module, resources any) (Stage, error) {
	s := Stage{
		Module:    m,
		Resources: make([]Resource, len(m.Bindings)),
		Push:      make([]byte, m.Push.Size),
		Specs:     make([]uint32, len(m.Specs)),
	}
	root := reflect.ValueOf(resources)
	if root.IsValid() && root.Kind() != reflect.Pointer {
		return Stage{}, fmt.Errorf("%s: the resources are a %s, not a pointer to a struct", m.Name, root.Type())
	}
	for i, b := range m.Bindings {
		if !b.Used {
			continue
		}
		if m.Debug != nil && i == m.Debug.Binding {
			s.Resources[i].Bytes = make([]byte, shader.DebugLogSize)
			continue
		}
		var err error
		if s.Resources[i], err = bindResource(root, b, slices.Contains(m.Capacities, i)); err != nil {
			return Stage{}, fmt.Errorf("%s: %s: %w", m.Name, b.Field, err)
		}
	}
	for _, f := range m.Push.Fields {
		if err := s.copyField(s.Push[f.Offset:][:f.Type.Size], root, f.Path, f.Name, m.Push.Used); err != nil {
			return Stage{}, fmt.Errorf("%s: %s: %w", m.Name, f.Name, err)
		}
	}
	for i, c := range m.Specs {
		word := unsafe.Slice((*byte)(unsafe.Pointer(&s.Specs[i])), 4)
		if c.Kind == shader.Bool {
			word = word[:1]
		}
		if err := s.copyField(word, root, c.Path, c.Name, c.Used); err != nil {
			return Stage{}, fmt.Errorf("%s: %s: %w", m.Name, c.Name, err)
		}
	}
	return s, nil
}

var (
	errNil   = errors.New("the shader uses it, but it is behind a nil pointer")
	errSpare = errors.New("the shader depends on its capacity, and a GPU gets only its length; pass it through slices.Clip, or extend it")
	errStale = errors.New("the Go type does not match the shader: run go generate")
)

func bindResource(root reflect.Value, b shader.Binding, readsCap bool) (Resource, error) {
	v, err := follow(root, b.Path)
	if err != nil {
		return Resource{}, err
	}
	switch b.Kind {
	case shader.UniformBuffer, shader.StorageBuffer:
		if b.Stride == 0 && v.Kind() != reflect.Slice && v.Type().Size() == uintptr(b.Size) {
			return Resource{Bytes: memory(v)}, nil
		}
		if v.Kind() == reflect.Slice && v.Type().Elem().Size() == uintptr(b.Stride) {
			if readsCap && v.Cap() > v.Len() {
				return Resource{}, errSpare
			}
			return Resource{Bytes: unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(b.Stride))}, nil
		}
	case shader.Sampler:
		switch s := expose(v).(type) {
		case *gpu.Sampler:
			return Resource{Sampler: gpu.ComparisonSampler{Sampler: *s}}, nil
		case *gpu.ComparisonSampler:
			return Resource{Sampler: *s}, nil
		}
	case shader.SampledTexture, shader.StorageTexture:
		return bindTextures(v, int(b.Count))
	}
	return Resource{}, errStale
}

func bindTextures(v reflect.Value, count int) (Resource, error) {
	var r Resource
	for i := range max(count, 1) {
		element := v
		if count > 0 {
			var err error
			if element, err = follow(v, shader.Path{i}); err != nil {
				return Resource{}, err
			}
		}
		texture, ok := expose(element).(interface{ Image() *gpu.Image })
		if !ok {
			return Resource{}, errStale
		}
		r.Images = append(r.Images, texture.Image())
	}
	return r, nil
}

// copyField fills dst from the field at a path. One that the shader does not use may be missing.
func (s *Stage) copyField(dst []byte, root reflect.Value, path shader.Path, name string, used bool) error {
	v, err := follow(root, path)
	if err == nil && v.Type().Size() != uintptr(len(dst)) {
		err = errStale
	}
	if err != nil {
		return gpu.Select(nil, err, used)
	}
	if copy(dst, memory(v)); used {
		s.copied = append(s.copied, use{Span: SpanOf(memory(v)), name: name})
	}
	return nil
}

// follow returns the addressable value at the end of a path, and of any pointers there.
func follow(v reflect.Value, path shader.Path) (reflect.Value, error) {
	for {
		for v.Kind() == reflect.Pointer {
			v = v.Elem()
		}
		switch {
		case !v.IsValid():
			return v, errNil
		case len(path) == 0:
			return v, nil
		case v.Kind() == reflect.Struct && uint(path[0]) < uint(v.NumField()):
			v = v.Field(path[0])
		case v.Kind() == reflect.Array && uint(path[0]) < uint(v.Len()):
			v = v.Index(path[0])
		default:
			return v, errStale
		}
		path = path[1:]
	}
}

func memory(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// expose returns a pointer to v, even if v is an unexported field.
func expose(v reflect.Value) any {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Interface()
}
