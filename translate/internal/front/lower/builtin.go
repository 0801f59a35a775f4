package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/rewrite"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// builtin lowers a call of a function of the language itself.
func (l *lowerer) builtin(fn *ssa.Builtin, c *ssa.CallCommon, args []value) value {
	result := resultType(c.Signature())
	if m := rewrite.MarkerOf(l.instr); m.Kind != 0 {
		return l.marker(m, args[2:], result)
	}
	var t types.Type
	if len(args) > 0 {
		t = c.Args[0].Type()
	}
	switch {
	case t != nil && is[*types.Map](t) && fn.Name() != "ssa:wrapnilchk":
		return l.refuse(result, noMaps)
	case t != nil && is[*types.Chan](t):
		return l.refuse(result, noChannels)
	}
	switch fn.Name() {
	case "len":
		if len(args[0].alts) == 1 {
			l.assume(l.lenOf(args[0], t), l.capOf(args[0]))
		}
		return l.asInt(l.lenOf(args[0], t))
	case "cap":
		l.noteCapacity(args[0])
		l.assume(l.lenOf(args[0], t), l.capOf(args[0]))
		return l.asInt(l.capOf(args[0]))
	case "min", "max":
		x := args[0].ir
		for _, y := range args[1:] {
			x = l.extremum(fn.Name() == "max", x, y.ir, t)
		}
		return data(x)
	case "append":
		return l.appendTo("append", args[0], args[1], t, c.Args[1].Type())
	case "copy":
		n := l.b.Min(l.lenOf(args[0], t), l.lenOf(args[1], c.Args[1].Type()))
		l.copyElements(args[0], args[1], t, c.Args[1].Type(), n)
		return l.asInt(n)
	case "clear":
		l.count(l.lenOf(args[0], t), func(i *ir.Instr) { l.store(l.indexAddr(args[0], i), elemType(t), l.zero(elemType(t))) })
		return value{}
	case "real":
		return data(l.b.Op(ir.OpConvert, l.irType(result), l.b.Extract(args[0].ir, 0)))
	case "imag":
		return data(l.b.Op(ir.OpConvert, l.irType(result), l.b.Extract(args[0].ir, 1)))
	case "complex":
		return data(l.makeComplex(l.irType(result), args[0].ir, args[1].ir))
	case "print", "println":
		if l.logging() {
			l.logValues("", c.Args, args, map[string]string{"println": " "}[fn.Name()], false)
		}
		return value{}
	case "ssa:deferstack":
		return value{}
	case "ssa:wrapnilchk":
		return args[0]
	case "recover":
		return l.refuse(result, "recover is not available: on a GPU a panic ends the invocation; return an error code instead")
	case "panic":
		return l.refuse(result, "panic cannot be deferred in a shader; call it directly")
	}
	return l.refuse(result, noUnsafe)
}

// asInt returns a length or an offset as Go's int.
func (l *lowerer) asInt(n *ir.Instr) value { return data(l.b.Convert(ir.Int64, n)) }

func (l *lowerer) marker(m rewrite.Marker, args []value, result types.Type) value {
	switch {
	case m.Kind == rewrite.Stash:
		l.frame.stashes[m.Number] = args
		return value{}
	case m.Kind == rewrite.Fetch && m.Number == 0:
		return l.zero(result)
	case m.Kind == rewrite.Fetch:
		args = l.frame.stashes[m.Number]
	}
	if len(args) == 1 {
		return args[0]
	}
	return value{members: args}
}
