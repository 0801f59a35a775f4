package hlsl

import "github.com/shadergen/shadergen/translate/internal/ir"

// opaqueZero needs no resource or input, and FXC takes its result for uniform.
const opaqueZero = `// Is 0, which FXC cannot tell, and so cannot optimize wrongly. Only DXC defines the macro.
uint $F() {
    uint n = 0u;
#ifndef __HLSL_VERSION
    [loop] [fastopt] for (n = 1u; n != 0u; n--) {}
#endif
    return n;
}`

// newHidden returns the variable by which passes hide a value from FXC.
func newHidden(m *ir.Module) *ir.Var {
	return &ir.Var{Name: "fxc_hidden", Type: ir.Uint, Space: ir.Table, Init: m.Zero(ir.Uint)}
}

// hiddenZero returns the name of that variable, and defines it the first time.
func (w *writer) hiddenZero() string {
	if w.Var(w.hidden) == "" {
		w.Bind(w.hidden, w.Names.Global(w.hidden.Name))
		w.DefineGlobal("static const uint " + w.Var(w.hidden) + " = " + w.Helper("fxc_zero", opaqueZero) + "();")
	}
	return w.Var(w.hidden)
}
