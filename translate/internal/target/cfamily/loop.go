package cfamily

import (
	"slices"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// maxFlags is the most declarations that a loop's initializer is moved past.
const maxFlags = 4

// startsLoop returns the place of the loop whose for clause can hold list[0], or 0.
// That must declare a variable which only the loop uses and its post statement
// steps. Only declarations with constant values, such as flags, may lie between.
func (p *Printer) startsLoop(list []*ir.Instr) int {
	start := list[0]
	if !p.Initializes(start) || !start.Var.Type.IsNumeric() {
		return 0
	}
	n := 1
	for n < len(list) && n <= maxFlags && p.Initializes(list[n]) && list[n].Stored().IsConst() {
		n++
	}
	if n == len(list) || list[n].Op != ir.OpLoop || !p.hasPost(list[n]) || p.locals.spans[start.Var].last > p.locals.end[list[n]] ||
		!slices.ContainsFunc(list[n].Blocks[1].Instrs, func(step *ir.Instr) bool { return assigns(step, start.Var) }) {
		return 0
	}
	if p.lang.CountedFor && !p.counts(start, list[n]) {
		return 0
	}
	return n
}

// counts reports whether a loop does no more in its clauses than step start's variable from one constant to another.
func (p *Printer) counts(start, loop *ir.Instr) bool {
	// The least int has no literal.
	isLiteral := func(x *ir.Instr) bool { return x.IsConst() && x.Bits != 1<<31 }
	uncast := func(x *ir.Instr) *ir.Instr {
		for x.Op == ir.OpBitcast && p.nested.Get(x) && x.Args[0].Type.IsInteger() {
			x = x.Args[0]
		}
		return x
	}
	takesCounter := func(in *ir.Instr) bool {
		x := uncast(in.Args[0])
		return p.nested.Get(in) && p.nested.Get(x) && x.Op == ir.OpLoad && x.Var == start.Var && isLiteral(in.Args[1])
	}
	cond, _, _ := p.opening(loop.Blocks[0].Instrs)
	post := loop.Blocks[1]
	if cond == nil || p.firstStatement(post.Instrs) != len(post.Instrs)-1 {
		return false
	}
	t, step := start.Var.Type, uncast(post.Last().Stored())
	return t.IsScalar() && t.IsInteger() && isLiteral(start.Stored()) && cond.Op.IsComparison() && takesCounter(cond) &&
		(step.Op == ir.OpAdd || step.Op == ir.OpSub) && takesCounter(step)
}

// hasPost reports whether the loop has a continuing block that is only assignments, and so fits in a for clause.
func (p *Printer) hasPost(loop *ir.Instr) bool {
	if p.lang.OneStep && len(loop.Blocks) > 1 && p.firstStatement(loop.Blocks[1].Instrs) != len(loop.Blocks[1].Instrs)-1 {
		return false
	}
	return len(loop.Blocks) > 1 && len(loop.Blocks[1].Instrs) > 0 && !slices.ContainsFunc(loop.Blocks[1].Instrs, func(in *ir.Instr) bool {
		return len(p.locals.before[in]) > 0 || !p.nested.Get(in) && (in.Op != ir.OpStore || in.Var.Space > ir.Ref)
	})
}

// loop prints a loop, with start, if it is not nil, as its initializer.
func (p *Printer) loop(loop, start *ir.Instr) {
	var init, post string
	if start != nil {
		p.declareBefore(loop)
	}
	if !p.lang.LeakyFor {
		p.Names.open()
		defer p.Names.close()
	}
	if start != nil {
		init = p.assignment(start)
	}
	var tail []*ir.Instr
	hasClauses := start != nil || !p.lang.CountedFor
	if hasClauses && p.hasPost(loop) {
		var steps []string
		for _, in := range loop.Blocks[1].Instrs {
			if !p.nested.Get(in) {
				steps = append(steps, p.assignment(in))
			}
		}
		post = strings.Join(steps, ", ")
	} else if len(loop.Blocks) > 1 {
		tail = loop.Blocks[1].Instrs
	}
	p.mark(loop)
	prefix := p.dialect.LoopPrefix(loop)
	if len(tail) > 0 && loop.IsContinued() {
		p.dialect.Continuing(prefix, loop)
		return
	}
	cond, body := "", loop.Blocks[0].Instrs
	if test, goesOn, rest := p.opening(body); hasClauses && test != nil {
		cond, body = p.while(test, goesOn).Text, rest
	}
	if n := len(body); n > 0 && body[n-1].Op == ir.OpContinue {
		body = body[:n-1]
	}
	switch {
	case cond+post == "":
		p.Line(prefix + p.dialect.Forever() + " {")
	case post == "":
		p.Line(prefix + "while (" + cond + ") {")
	default:
		p.Line(prefix + p.dialect.For(init, cond, post) + " {")
	}
	p.Block(slices.Concat(body, tail))
	p.Line("}")
}

// opening splits off the test with which a loop's body opens, if it has one. The loop goes on while cond has the given value.
func (p *Printer) opening(body []*ir.Instr) (cond *ir.Instr, value bool, rest []*ir.Instr) {
	i := p.firstStatement(body)
	if i < 0 || body[i].Op != ir.OpIf {
		return nil, false, body
	}
	test := body[i]
	for arm := range test.Blocks {
		if exit := test.Blocks[arm].Instrs; len(exit) == 1 && exit[0].Op == ir.OpBreak {
			return test.Args[0], arm == 1, slices.Concat(test.Blocks[1-arm].Instrs, body[i+1:])
		}
	}
	return nil, false, body
}
