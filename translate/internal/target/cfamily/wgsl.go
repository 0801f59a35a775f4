package cfamily

import "github.com/shadergen/shadergen/translate/internal/ir"

// This file holds the constructs that WGSL writes otherwise than C. Its smaller
// differences, such as let, var and pointers, stand beside the C that they replace.

// terminator chooses what ends a declaration.
func (p *Printer) terminator(c, wgsl string) string {
	if p.lang.WGSL {
		return wgsl
	}
	return c
}

func (p *Printer) wgslCases(in *ir.Instr) {
	p.Line("switch (" + p.Expr(in.Args[0]).Text + ") {")
	p.depth++
	for i, arm := range in.Blocks {
		if i < len(in.Cases) {
			p.Line("case " + List(p.Exprs(in.Cases[i])) + ": {")
		} else {
			p.Line("default: {")
		}
		p.block(arm.Instrs)
		p.Line("}")
	}
	p.depth--
	p.Line("}")
}

// wgslLoop prints a loop whose continuing block fits no for clause.
func (p *Printer) wgslLoop(loop *ir.Instr) {
	p.Line("loop {")
	p.block(loop.Blocks[0].Instrs)
	p.depth++
	p.Line("continuing {")
	p.block(loop.Blocks[1].Instrs)
	p.Line("}")
	p.depth--
	p.Line("}")
}
