package legalize

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// LayoutAdvice returns the changes to its Go type after which every target can declare the buffer v with its fields.
// It takes v before Layout has. Padding depends on the fields' sizes, so it is given only once those are right.
func LayoutAdvice(v *ir.Var) []string {
	a := &layoutAdvisor{inRows: WGSLLayout.inRows(v)}
	a.fit(laidType{v.Type, v.Layout}, v.Name)
	if a.retyped != nil || !a.inRows { // in storage a vector that is not aligned keeps its name
		return a.retyped
	}
	return a.padding
}

type layoutAdvisor struct {
	inRows           bool
	retyped, padding []string
}

func advise(list *[]string, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// fit returns the size and the alignment that s has once the advice is taken.
func (a *layoutAdvisor) fit(s laidType, name string) (size, align uint32) {
	switch {
	case s.t.Kind == ir.KindStruct:
		return a.fitStruct(s, name)
	case s.t.IsNumeric():
		align = WGSLLayout.alignment(s, a.inRows)
		if align == 0 {
			advise(&a.retyped, "give %s a type of 32 bits", name)
		}
		return s.layout.Size, max(align, 4)
	}
	elem, _ := s.member(0)
	stride, align := a.fit(elem, name)
	if a.inRows {
		align = rowSize
	}
	switch missing := alignUp(stride, align) - stride; {
	case missing == 0 || !a.inRows:
	case elem.t.Kind == ir.KindStruct:
		advise(&a.padding, "add _ [%d]byte at the end of %s", missing, cmp.Or(elem.t.Name, "the elements of "+name))
	case s.t.Kind == ir.KindMatrix:
		advise(&a.retyped, "make %s a gpu.Mat%dx4", name, s.t.Len)
	default:
		advise(&a.retyped, "make %s an array of gpu.Vec4 or another type of 16 bytes, or a slice", name)
	}
	return alignUp(stride, align) * uint32(s.t.Len), align
}

func (a *layoutAdvisor) fitStruct(s laidType, name string) (size, align uint32) {
	var moved, end uint32 // by the padding so far; of the last field
	for i, field := range s.t.Fields {
		member, offset := s.member(i)
		where := cmp.Or(s.t.Name, name) + "." + field.Name
		size, fieldAlign := a.fit(member, where)
		start := alignUp(max(offset+moved, end), fieldAlign)
		if missing := start - offset - moved; missing > 0 {
			advise(&a.padding, "add _ [%d]byte before %s", missing, where)
		}
		moved, end, align = start+size-offset-member.layout.Size, start+size, max(align, fieldAlign)
		if !member.t.IsNumeric() {
			end = alignUp(end, fieldAlign)
		}
	}
	if a.inRows {
		align = rowSize
	}
	return s.layout.Size + moved, align
}
