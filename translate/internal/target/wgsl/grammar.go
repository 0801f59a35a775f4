package wgsl

import (
	"fmt"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// These methods override the cfamily.Grammar of C.

func (w *writer) Head(name string, params []string, result string) string {
	if result != "" {
		result = " -> " + result
	}
	return cfamily.Signature("fn "+name, params) + result
}

func (w *writer) Record(name string, fields []string) string {
	return cfamily.Braced("struct "+name, fields...)
}

func (w *writer) Field(t *ir.Type, name string) string { return w.Declare(t, name) + "," }

func (w *writer) Let(_ *ir.Instr, name string, value cfamily.Expr) string {
	return "let " + name + " = " + value.Text
}

func (w *writer) Variable(v *ir.Var, name string, value *ir.Instr) string {
	if value == nil {
		return "var " + w.Declare(v.Type, name)
	}
	return "var " + name + " = " + w.Expr(value).Text
}

func (w *writer) Reference(v *ir.Var) cfamily.Expr {
	if v.Space == ir.Local {
		return cfamily.Prefix("&", cfamily.Atom(w.Var(v)))
	}
	return cfamily.Atom(w.Var(v))
}

func (w *writer) Referent(v *ir.Var) cfamily.Expr { return cfamily.Prefix("*", cfamily.Atom(w.Var(v))) }
func (w *writer) Forever() string                 { return "loop" }

func (w *writer) Continuing(_ string, loop *ir.Instr) {
	w.Line("loop {")
	w.Block(loop.Blocks[0].Instrs)
	w.Inner("continuing", loop.Blocks[1])
	w.Line("}")
}

func (w *writer) Switch(in *ir.Instr) {
	w.Line("switch (" + w.Expr(in.Args[0]).Text + ") {")
	for i, arm := range in.Blocks {
		if i < len(in.Cases) {
			w.Inner("case "+cfamily.List(w.Exprs(in.Cases[i]))+":", arm)
		} else {
			w.Inner("default:", arm)
		}
	}
	w.Line("}")
}

// Mark writes a comment, as WGSL has no #line.
func (w *writer) Mark(file string, line int) { w.Line(fmt.Sprintf("// %s:%d", file, line)) }
