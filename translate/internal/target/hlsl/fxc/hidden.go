package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// opaqueZero is the function that gives the hidden zero its value. It needs no resource or input, and FXC takes its result for uniform.
const opaqueZero = `// Is 0, which FXC cannot tell, and so cannot optimize wrongly. Only DXC defines the macro.
uint $F() {
    uint n = 0u;
#ifndef __HLSL_VERSION
    [loop] [fastopt] for (n = 1u; n != 0u; n--) {}
#endif
    return n;
}`

// NewZero returns the variable by which passes hide a value from FXC.
func NewZero(m *ir.Module) *ir.Var {
	return &ir.Var{Name: "fxc_hidden", Type: ir.Uint, Space: ir.Table, Init: m.Zero(ir.Uint)}
}

// HiddenZero returns the name of that variable, and defines it the first time.
func (w *Printer) HiddenZero() string {
	if w.Var(w.zero) == "" {
		w.Bind(w.zero, w.Names.Global(w.zero.Name))
		w.DefineGlobal("static const uint " + w.Var(w.zero) + " = " + w.Helper("fxc_zero", opaqueZero) + "();")
	}
	return w.Var(w.zero)
}
