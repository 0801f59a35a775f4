package wgsl

import (
	"fmt"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// layOut defines the structs in part of a buffer, each member with the size that puts the next where Go has it.
func (w *writer) layOut(t *ir.Type, layout *shader.Type) {
	if t.Kind == ir.KindArray {
		w.layOut(t.Elem, layout.Elem)
	}
	if t.Kind != ir.KindStruct || isAtomic(t) {
		return
	}
	w.StructWith(t, func(names []string, extra *cfamily.Namer) (lines []string) {
		sized := func(size uint32, member string) string { return fmt.Sprintf("@size(%d) %s", size, member) }
		if first := layout.Members[0].Offset; first > 0 {
			lines = append(lines, sized(first, extra.Global("pad")+": u32,"))
		}
		for i, member := range layout.Members {
			field := t.Fields[i].Type
			w.layOut(field, member.Type)
			end := member.Offset + member.Type.Size
			if field.Kind == ir.KindStruct {
				end = roundUp(end, alignment(field))
			}
			next, align := roundUp(layout.Size, alignment(t)), alignment(t)
			if i+1 < len(names) {
				next, align = layout.Members[i+1].Offset, alignment(t.Fields[i+1].Type)
			}
			line := w.Declare(field, names[i]) + ","
			if roundUp(end, align) != next {
				line = sized(next-member.Offset, line)
			}
			lines = append(lines, line)
		}
		return lines
	})
}

func roundUp(n, to uint32) uint32 { return (n + to - 1) / to * to }

// alignment returns what WGSL aligns t to.
func alignment(t *ir.Type) uint32 {
	align := uint32(4)
	switch {
	case t.Kind == ir.KindVector:
		return align * roundUp(uint32(t.Len), 2)
	case t.Elem != nil:
		return alignment(t.Elem)
	}
	for _, f := range t.Fields {
		align = max(align, alignment(f.Type))
	}
	return align
}
