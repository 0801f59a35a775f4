package legalize

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// LayoutRules say which layouts a target can declare.
type LayoutRules uint8

// The rules.
const (
	// VulkanLayout is Vulkan 1.0's: std140 for uniforms and std430 for the rest, with explicit offsets.
	VulkanLayout LayoutRules = iota
	// VulkanNoPushLayout is VulkanLayout where a uniform buffer stands in for push constants.
	VulkanNoPushLayout
	// HLSLLayout is that of a cbuffer with padding members. Storage is always raw.
	HLSLLayout
	// MetalLayout is that of C, with packed vectors and padding members. A
	// matrix that Metal would lay out otherwise becomes an array of columns.
	MetalLayout
	// WGSLLayout is VulkanNoPushLayout where a storage buffer's size must be a multiple of its alignment.
	WGSLLayout
)

// rowSize is the unit in which uniform buffers are laid out and read.
const rowSize = 16

func alignUp(n, to uint32) uint32 { return (n + to - 1) / to * to }

// inRows reports whether v follows the rules for uniform buffers.
func (r LayoutRules) inRows(v *ir.Var) bool {
	if v.Space == ir.Push {
		return r == VulkanNoPushLayout || r == HLSLLayout || r == WGSLLayout
	}
	return v.Space != ir.Storage
}

// alignment returns what the target aligns s to, or 0 if it cannot declare s at all.
func (r LayoutRules) alignment(s laidType, inRows bool) uint32 {
	if s.t.IsScalar() {
		if s.t.Width == 64 || s.layout.Size == 4 {
			return s.layout.Size
		}
		return 0
	}
	first, _ := s.member(0)
	if s.t.Kind == ir.KindVector {
		align := r.alignment(first, inRows)
		if r == HLSLLayout || r == MetalLayout {
			return align
		}
		return align * alignUp(uint32(s.t.Len), 2)
	}
	least := uint32(4)
	if inRows && r != MetalLayout {
		least = rowSize
	}
	if s.t.Kind == ir.KindStruct {
		return r.structAlignment(s, least, inRows)
	}
	align := r.alignment(first, inRows)
	if align == 0 || first.layout.Size%max(align, least) != 0 {
		return 0
	}
	return max(align, least)
}

func (r LayoutRules) structAlignment(s laidType, align uint32, inRows bool) uint32 {
	end := uint32(0)
	for i := range s.t.Fields {
		f, offset := s.member(i)
		a := r.alignment(f, inRows)
		straddles := r == HLSLLayout && f.t.IsNumeric() && offset%rowSize+f.layout.Size > rowSize
		if a == 0 || offset%a != 0 || offset < end || straddles {
			return 0
		}
		align, end = max(align, a), offset+f.layout.Size
		if !f.t.IsNumeric() { // nothing may lie in an aggregate's padding
			end = alignUp(end, a)
		}
	}
	return align
}

// bufferTypes makes the types that buffers are declared with.
type bufferTypes struct {
	m       *ir.Module
	rules   LayoutRules
	structs map[*ir.Type][]laidType // the forms that each struct has taken

	// loose lets a vector that is not aligned be declared as an array, which needs no alignment.
	loose bool
}

// declare gives v its natural or its raw type.
func (bt *bufferTypes) declare(v *ir.Var) *laidBuffer {
	buf := &laidBuffer{v: v, root: laidType{v.Type, v.Layout}}
	inRows := bt.rules.inRows(v)
	buf.wide, buf.lanes = bt.rules == HLSLLayout && !inRows, bt.rules != HLSLLayout
	align := bt.rules.alignment(buf.root, inRows)
	if !buf.wide && align != 0 && (bt.rules != WGSLLayout || inRows || v.Layout.Size%align == 0) {
		form := bt.natural(buf.root, rowSize, v.Space == ir.Uniform)
		v.Type, v.Layout = form.t, form.layout
		return buf
	}
	if bt.loose = !inRows && !buf.wide && isAllWords(buf.root); bt.loose {
		form := bt.natural(buf.root, rowSize, false)
		v.Type, v.Layout, bt.loose = form.t, form.layout, false
		return buf
	}
	if inRows && bt.flatten(buf) {
		return buf
	}
	elem := laidType{ir.Uint, wordLayout}
	if inRows {
		elem = laidType{ir.Vector(ir.Uint, 4), &shader.Type{Kind: shader.Vector, Size: rowSize, Len: 4, Elem: wordLayout}}
	}
	size := alignUp(v.Layout.Size, elem.layout.Size)
	if v.Type.IsUnsized() {
		size = 0
	}
	n := size / elem.layout.Size
	v.Raw, v.Type = true, bt.m.Array(elem.t, int(n))
	v.Layout = &shader.Type{Kind: shader.Array, Size: size, Len: n, Elem: elem.layout}
	return buf
}

// isAllWords reports whether every scalar of s lies in memory as it does in a register.
func isAllWords(s laidType) bool {
	if s.t.IsScalar() {
		return s.t.Width == 64 || s.layout.Size == 4
	}
	for i := range max(len(s.t.Fields), 1) {
		if member, _ := s.member(i); !isAllWords(member) {
			return false
		}
	}
	return true
}

// natural returns the form of s inside a buffer. Its address, and the size of
// all that holds it, are multiples of align. If it is padded, spare bytes follow it.
func (bt *bufferTypes) natural(s laidType, align uint32, padded bool) laidType {
	if s.t.IsScalar() {
		return s
	}
	aligned := s.t.Kind != ir.KindVector || !bt.loose || align%(4*alignUp(uint32(s.t.Len), 2)) == 0
	if !padded {
		align = lowestBit(align | s.layout.Size)
	}
	layout := *s.layout
	if s.t.Kind == ir.KindStruct {
		fields := slices.Clone(s.t.Fields)
		layout.Members = slices.Clone(layout.Members)
		for i := range fields {
			f, offset := s.member(i)
			f = bt.natural(f, lowestBit(align|offset), false)
			fields[i].Type, layout.Members[i].Type = f.t, f.layout
		}
		return bt.intern(s.t, fields, &layout)
	}
	elem, _ := s.member(0)
	if bt.loose {
		align = lowestBit(align | elem.layout.Size)
	}
	elem = bt.natural(elem, align, false)
	layout.Len, layout.Elem = uint32(s.t.Len), elem.layout
	switch {
	case !aligned, elem.t != s.t.Elem:
		layout.Kind = shader.Array
		return laidType{bt.m.Array(elem.t, s.t.Len), &layout}
	case s.t.Kind == ir.KindVector:
		layout.Kind = shader.Vector
	case s.t.Kind == ir.KindArray, bt.rules == MetalLayout && align%elem.layout.Size != 0:
		layout.Kind = shader.Array
		return laidType{bt.m.Array(elem.t, s.t.Len), &layout}
	}
	return laidType{s.t, &layout}
}

func lowestBit(x uint32) uint32 { return x & -x }

func (bt *bufferTypes) intern(t *ir.Type, fields []ir.Field, layout *shader.Type) laidType {
	for _, form := range bt.structs[t] {
		if slices.Equal(form.t.Fields, fields) && reflect.DeepEqual(form.layout, layout) {
			return form
		}
	}
	form := laidType{ir.NewStruct(cmp.Or(t.Name, layout.Name), fields), layout}
	bt.structs[t] = append(bt.structs[t], form)
	return form
}
