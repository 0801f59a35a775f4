package msl

// This file declares the types within buffers, packed and padded to have Go's offsets.

import (
	"fmt"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// An alignment here is a power of two that divides both an address and the size of all that holds it.
// A host binds a buffer at a multiple of the greatest, and pads a uniform to one.
const maxAlignment = 16

func rootAlignment(v *ir.Var) uint32 {
	if v.Space == ir.Uniform || v.Type.IsUnsized() {
		return maxAlignment
	}
	return within(maxAlignment, v.Layout.Size)
}

// within returns what is left of an alignment at an offset, or in something of that size.
func within(align, n uint32) uint32 { return (align | n) & -(align | n) }

// align finds the alignment that each struct in t can count on, which decides its vectors' types.
func (w *writer) align(t *ir.Type, layout *shader.Type, align uint32) {
	switch t.Kind {
	case ir.KindArray:
		w.align(t.Elem, layout.Elem, within(align, layout.Elem.Size))
	case ir.KindStruct:
		w.alignments[t] = within(align, w.alignments[t])
		for i, member := range layout.Members {
			w.align(t.Fields[i].Type, member.Type, within(w.alignments[t], member.Offset|member.Type.Size))
		}
	}
}

// isPacked reports whether t is a vector that Metal's plain type would pad or misplace.
func isPacked(t *ir.Type, align uint32) bool {
	return t.Kind == ir.KindVector && align%uint32(4*t.Len) != 0
}

// laidOut spells the type of part of a buffer.
func (w *writer) laidOut(t *ir.Type, layout *shader.Type, align uint32) string {
	switch {
	case isPacked(t, align):
		return "packed_" + w.Type(t)
	case t.Kind == ir.KindArray:
		return arrayOf(w.laidOut(t.Elem, layout.Elem, within(align, layout.Elem.Size)), t.Len)
	case t.Kind != ir.KindStruct:
		return w.Type(t)
	}
	return w.StructWith(t, func(names []string, extra *cfamily.Namer) (lines []string) {
		end := uint32(0)
		padTo := func(offset uint32) {
			if offset > end {
				lines = append(lines, fmt.Sprintf("char %s[%d];", extra.Global("pad"), offset-end))
			}
		}
		for i, member := range layout.Members {
			padTo(member.Offset)
			lines = append(lines, w.laidOut(t.Fields[i].Type, member.Type, within(w.alignments[t], member.Offset))+" "+names[i]+";")
			end = member.Offset + member.Type.Size
		}
		padTo(layout.Size)
		return lines
	})
}

// reachesPacked reports whether path leads to a packed vector in the buffer v.
func (w *writer) reachesPacked(v *ir.Var, path []*ir.Instr) bool {
	t, layout := v.Type, v.Layout
	if layout == nil {
		return false
	}
	align := rootAlignment(v)
	for _, step := range path {
		switch t.Kind {
		case ir.KindStruct:
			member := layout.Members[step.Bits]
			layout, align = member.Type, within(w.alignments[t], member.Offset)
		case ir.KindArray:
			layout, align = layout.Elem, within(align, layout.Elem.Size)
		default:
			return false
		}
		t = t.Member(int(step.Bits))
	}
	return isPacked(t, align)
}
