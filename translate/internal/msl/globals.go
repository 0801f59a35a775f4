package msl

import (
	"fmt"
	"strconv"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/cfamily"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// declareGlobals names every global but the inputs and outputs, and defines those that are constants.
func (w *writer) declareGlobals() {
	for _, v := range w.Module.Globals {
		if v.Space != ir.Input && v.Space != ir.Output && v.Space != ir.Spec && w.Uses(v) {
			w.Bind(v, w.Names.Global(v.Name))
		}
		if v.Layout != nil {
			w.align(v.Type, v.Layout, rootAlignment(v))
		}
	}
	w.info.SpecNames = nil
	for _, spec := range w.Module.Info.Specs {
		w.info.SpecNames = append(w.info.SpecNames, w.Names.Global(spec.Name+"_value"))
	}
	for _, v := range w.Module.Globals {
		switch {
		case !w.Uses(v):
		case v.Space == ir.Table:
			w.DefineGlobal("constant " + w.Declare(v.Type, w.Var(v)) + " = " + cfamily.Wrapped(w.initializer(v.Init)) + ";")
		case v.Space == ir.Spec:
			w.Bind(v, w.Names.Global(v.Name))
			w.DefineGlobal(fmt.Sprintf("constant %[1]s %[2]s [[function_constant(%[3]d)]];\nconstant %[1]s %[4]s = is_function_constant_defined(%[2]s) ? %[2]s : %[5]s;",
				w.Type(v.Type), w.info.SpecNames[v.Index], w.Module.Info.Specs[v.Index].ID, w.Var(v), w.Expr(w.Module.Zero(v.Type)).Text))
		}
	}
}

// Param is also how the entry point declares a resource.
func (w *writer) Param(v *ir.Var, name string) string {
	switch v.Space {
	case ir.Table, ir.Spec:
		return ""
	case ir.Input:
		if w.interpolants[v] {
			return "thread " + w.inputType(v) + "& " + name
		}
		return w.Declare(v.Type, name)
	case ir.Ref, ir.Workgroup:
		return addressSpace(v) + " " + w.Type(v.Type) + "& " + name
	case ir.HandleSpace:
		return handleType(w.Module.Info.Bindings[v.Index]) + " " + name
	}
	align, layout := rootAlignment(v), *v.Layout
	if v.Space == ir.Host { // nothing follows it, so it needs no padding
		last := layout.Members[len(layout.Members)-1]
		layout.Size = last.Offset + last.Type.Size
	}
	if v.Type.IsUnsized() {
		return addressSpace(v) + " " + w.laidOut(v.Type.Elem, v.Layout.Elem, within(align, v.Layout.Elem.Size)) + "* " + name
	}
	return addressSpace(v) + " " + w.laidOut(v.Type, &layout, align) + "& " + name
}

func addressSpace(v *ir.Var) string {
	switch {
	case v.Space == ir.Ref:
		return "thread"
	case v.Space == ir.Workgroup:
		return "threadgroup"
	case v.Space != ir.Storage:
		return "constant"
	case v.Writable:
		return "device"
	}
	return "const device"
}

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

func arrayOf(elem string, n int) string { return "array<" + elem + ", " + strconv.Itoa(n) + ">" }
