package glsl

// This file declares the types within buffers, padded to have Go's offsets.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// laidOut defines the types within part of a buffer, and returns its own. Even their names must
// agree between the stages, so in a draw each block has types to itself, named with a prefix.
func (w *writer) laidOut(t *ir.Type, layout *shader.Type, in site) *ir.Type {
	switch {
	case t.Kind == ir.KindArray:
		array := *t
		if array.Elem = w.laidOut(t.Elem, layout.Elem, in); w.isBoxed(array.Elem) {
			w.box(array.Elem, in.prefix)
		}
		return &array
	case t.Kind != ir.KindStruct:
		return t
	}
	key := laidKey{t, in}
	if w.laid[key] == nil {
		own := w.laidFields(t, layout, in, in.prefix+cmp.Or(t.Name, "Struct"))
		w.StructWith(own, func(names []string, extra *cfamily.Namer) []string {
			return w.paddedMembers(own, layout, in, names, extra)
		})
		w.laid[key] = own
	}
	return w.laid[key]
}

// A site is what the types in a block depend on.
type site struct {
	prefix string
	least  uint32 // the least alignment of a struct
}

type laidKey struct {
	t  *ir.Type
	in site
}

// alignment returns that of t under std430.
func alignment(t *ir.Type) (n uint32) {
	t.Contains(func(part *ir.Type) bool {
		if part == ir.Double {
			n = max(n, 8)
		} else if part.IsNumeric() {
			n = max(n, [...]uint32{1: 4, 8, 16, 16}[part.Lanes()])
		}
		return false
	})
	return n
}

// laidFields returns a struct like t, whose fields are laid out.
func (w *writer) laidFields(t *ir.Type, layout *shader.Type, in site, name string) *ir.Type {
	fields := slices.Clone(t.Fields)
	for i, f := range fields {
		fields[i].Type = w.laidOut(f.Type, layout.Members[i].Type, in)
	}
	return ir.NewStruct(name, fields)
}

// paddedMembers declares the fields of t at Go's offsets. Gaps are filled with
// scalars, because anything wider would change the struct's alignment.
func (w *writer) paddedMembers(t *ir.Type, layout *shader.Type, in site, names []string, extra *cfamily.Namer) (lines []string) {
	end := uint32(0)
	padTo := func(offset uint32) {
		var pads []string
		for ; end < offset; end += 4 {
			pads = append(pads, extra.Global("pad"))
		}
		for row := range slices.Chunk(pads, 8) {
			lines = append(lines, "uint "+strings.Join(row, ", ")+";")
		}
	}
	for i, member := range layout.Members {
		padTo(member.Offset)
		lines = append(lines, w.Declare(t.Fields[i].Type, names[i])+";")
		end += member.Type.Size
		if f := t.Fields[i].Type; f.Kind == ir.KindStruct { // the next member comes after the struct's own padding
			align := max(alignment(f), in.least)
			end = (end + align - 1) / align * align
		}
	}
	padTo(layout.Size)
	return lines
}
