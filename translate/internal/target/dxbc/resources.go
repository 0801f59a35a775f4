package dxbc

import (
	"cmp"
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A resource is what the host binds to a register, or to several in a row.
type resource struct {
	shader.Binding
	v    *ir.Var
	file file
	slot shader.Slot

	// findUses sets these.
	id       uint32   // among the declarations of its file, by which model 5.1 names it
	elements []uint32 // those that the code names
	indexed  bool     // a constant buffer's row is chosen at run time
	loaded   bool     // a writable texture is read
}

var files = map[shader.Register]file{
	shader.RegisterB: fileConstants, shader.RegisterT: fileResource, shader.RegisterU: fileUAV, shader.RegisterS: fileSampler,
}

// home returns the first register of a variable that is not held in temps, and declares it if it is new.
func (s *selector) home(v *ir.Var) word {
	if w, ok := s.homes[v]; ok {
		return w
	}
	var w word
	switch v.Space {
	case ir.Local:
		w, s.indexable = word{file: fileIndexable, of: uint32(len(s.indexable))}, append(s.indexable, v)
	case ir.Workgroup:
		w, s.shared = word{file: fileShared, index: uint32(len(s.shared))}, append(s.shared, v)
	case ir.Table:
		w = word{file: fileTable, index: uint32(len(s.constants))}
		words := s.words(v.Init)
		eachRow(v.Type, func(n int) {
			var row [4]uint32
			for i := range n {
				row[i] = words[i].index
			}
			words, s.constants = words[n:], append(s.constants, row)
		})
	default:
		r := s.newResource(v)
		w, s.resources = word{file: r.file, of: uint32(len(s.resources))}, append(s.resources, r)
	}
	s.homes[v] = w
	return w
}

func (s *selector) newResource(v *ir.Var) *resource {
	r := &resource{v: v, Binding: shader.Binding{Name: v.Name, Kind: shader.UniformBuffer}}
	switch v.Space {
	case ir.Push:
		r.slot = *s.slots.Push
	case ir.Host:
		r.slot = s.slots.Host.Slot
	default:
		r.Binding, r.slot = s.info.Bindings[v.Index], s.slots.Slots[v.Index]
	}
	r.file = files[r.Register()]
	return r
}

// findUses notes what the finished code does with each resource and input.
func (p *program) findUses() {
	for _, in := range p.instrs {
		for _, o := range in.operands {
			for _, w := range o.words {
				if !w.file.isBound() {
					p.inputs.noteRead(w)
					continue
				}
				r, element := p.resources[w.of], w.index
				if w.file == fileConstants {
					element = 0
				}
				if i, found := slices.BinarySearch(r.elements, element); !found {
					r.elements = slices.Insert(r.elements, i, element)
				}
				r.indexed, r.loaded = r.indexed || w.temp != 0, r.loaded || in.op == opLdTyped
			}
		}
	}
	for _, f := range []file{fileSampler, fileResource, fileUAV, fileConstants} {
		for id, r := range p.used(f) {
			r.id = uint32(id)
		}
	}
}

// used returns the resources that the code names, by the given files and then by slot.
func (p *program) used(order ...file) []*resource {
	list := slices.DeleteFunc(slices.Clone(p.resources), func(r *resource) bool { return r.elements == nil || !slices.Contains(order, r.file) })
	slices.SortFunc(list, func(a, b *resource) int {
		return cmp.Or(slices.Index(order, a.file)-slices.Index(order, b.file), cmp.Compare(a.slot.Group, b.slot.Group), cmp.Compare(a.slot.Index, b.slot.Index))
	})
	return list
}

func (r *resource) count() uint32 { return max(r.Count, 1) }

// rows returns the size of a constant buffer.
func (r *resource) rows() uint32 { return (r.v.Layout.Size + rowBytes - 1) / rowBytes }

func (r *resource) isTexture() bool {
	return r.Kind == shader.SampledTexture || r.Kind == shader.StorageTexture
}

// A dimension is numbered one way in the code, and another in the reflection.
type dimension struct{ code, reflected uint32 }

var dimensions = map[shader.Dimension]dimension{
	shader.Dim1D: {2, 2}, shader.Dim2D: {3, 4}, shader.Dim3D: {5, 8}, shader.DimCube: {6, 9}, shader.Dim2DArray: {8, 5}, shader.DimCubeArray: {10, 10},
}

func (r *resource) dimension() dimension {
	switch {
	case r.Kind == shader.StorageBuffer:
		return dimension{11, 1}
	case r.Multisampled:
		return dimension{4, 6}
	}
	return dimensions[r.Dimension]
}

// returnType says what a read of a texture or a buffer gives.
func (r *resource) returnType() uint32 {
	const unorm, snorm, signed, unsigned, float, mixed = 1, 2, 3, 4, 5, 6
	switch {
	case r.Kind == shader.StorageBuffer:
		return mixed
	case r.SampleType == shader.SampleInt:
		return signed
	case r.SampleType == shader.SampleUint:
		return unsigned
	case r.file != fileUAV || !r.Format.IsNormalized():
		return float
	case r.Format == gpu.RGBA8Snorm:
		return snorm
	}
	return unorm
}
