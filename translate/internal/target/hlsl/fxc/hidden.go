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

// newZero returns the variable by which passes hide a value from FXC.
func newZero(m *ir.Module) *ir.Var {
	return &ir.Var{Name: zeroName, Type: ir.Uint, Space: ir.Table, Init: m.Zero(ir.Uint)}
}

// hiddenZero returns the name of that variable, and defines it the first time.
func (w *Printer) hiddenZero() string {
	if w.Var(w.zero) == "" {
		w.Bind(w.zero, w.Names.Global(w.zero.Name))
		w.DefineGlobal("static const uint " + w.Var(w.zero) + " = " + w.Helper("fxc_zero", opaqueZero) + "();")
	}
	return w.Var(w.zero)
}

// zeroName is no Go identifier, so no other variable has it.
const zeroName = "fxc hidden"

// IsZero reports whether v is that variable, which a Printer declares itself.
func IsZero(v *ir.Var) bool { return v.Name == zeroName }
