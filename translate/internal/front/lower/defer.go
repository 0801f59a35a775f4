package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/stages"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A deferredCall is a defer statement. Outside loops it runs at most once, so a flag stands for Go's stack.
type deferredCall struct {
	instr    *ssa.Defer
	armed    *ir.Var
	operands *operands // nil until the statement is reached
}

func (l *lowerer) declareDefers() {
	for _, d := range l.frame.defers {
		call := &deferredCall{instr: d, armed: l.b.Func.NewLocal("deferred", ir.Bool)}
		l.b.Store(call.armed, l.m.Bool(false))
		l.frame.pending = append(l.frame.pending, call)
	}
}

func (l *lowerer) deferCall(d *ssa.Defer) {
	f := l.frame
	if f.node.loop != nil || isYield(f.fn) {
		l.errorf("defer in a loop needs a stack of unknown size; move the body of the loop into a function, or call it directly")
		return
	}
	// The last that was reached runs first.
	i := slices.IndexFunc(f.pending, func(c *deferredCall) bool { return c.instr == d })
	call := f.pending[i]
	f.pending = append(slices.Delete(f.pending, i, i+1), call)
	call.operands = l.operands(&d.Call)
	l.b.Store(call.armed, l.m.Bool(true))
}

// runDefers emits the calls that f has deferred so far.
func (l *lowerer) runDefers(f *frame) {
	all, running, instr := f.pending, l.frame.running, l.instr
	for i, call := range slices.Backward(all) {
		if call.operands == nil {
			continue
		}
		f.pending, l.frame.running, l.instr = all[:i], call.instr, instr // in case it panics
		l.at(call.instr.Pos())
		l.branch(l.b.Load(call.armed), func() { l.call(&call.instr.Call, call.operands) }, nil)
	}
	f.pending, l.frame.running = all, running
}

// endInvocation lowers a panic: deferred calls run, and the invocation ends without a result.
func (l *lowerer) endInvocation() {
	l.mustBeInEntry()
	for f := l.frame; f != nil; f = f.caller {
		l.runDefers(f)
	}
	switch {
	case l.unit.kind == initUnit:
	case l.m.Stage().Discards:
		l.b.Append(&ir.Instr{Op: ir.OpKill, Name: ir.Panicked})
		return
	case l.m.Stage().Out == stages.Varyings:
		l.storeOutputs(l.zero(l.iface.Result))
	}
	l.b.Append(&ir.Instr{Op: ir.OpReturn, Name: ir.Panicked})
	l.epoch++
}

func isYield(fn *ssa.Function) bool { return fn.Synthetic == "range-over-func yield" }
