package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/load"
)

// The operands of a call, which a defer evaluates before it is made.
type operands struct {
	callee value // a function value or an interface
	args   []value
}

func (l *lowerer) operands(c *ssa.CallCommon) *operands {
	ops := &operands{args: l.values(c.Args)}
	switch c.Value.(type) {
	case *ssa.Builtin, *ssa.Function:
	default:
		ops.callee = l.value(c.Value)
	}
	return ops
}

func (l *lowerer) call(c *ssa.CallCommon, ops *operands) value {
	switch callee := c.Value.(type) {
	case *ssa.Builtin:
		return l.builtin(callee, c, ops.args)
	case *ssa.Function:
		return l.callStatic(callee, ops.args)
	}
	instr, pos := l.instr, l.b.Pos
	return l.dispatch(ops.callee, resultType(c.Signature()), func(a alt) value {
		l.instr, l.b.Pos = instr, pos
		if c.IsInvoke() {
			return l.callStatic(l.prog.SSA.LookupMethod(a.types[0], c.Method.Pkg(), c.Method.Name()), slices.Concat(a.parts, ops.args))
		}
		return l.callFunc(a.head, slices.Concat(ops.args, a.parts))
	})
}

func (l *lowerer) callStatic(fn *ssa.Function, args []value) value {
	return l.callFunc(l.head(headKey{kind: funcHead, fn: fn}), args)
}

// support calls a function of the support package that has plain operands and one result.
func (l *lowerer) support(name string, args ...*ir.Instr) *ir.Instr {
	values := make([]value, len(args))
	for i, a := range args {
		values[i] = data(a)
	}
	return l.callStatic(l.prog.Support.Func(name), values).ir
}

// callFunc calls the function of h. args are its parameters, then what it captures.
func (l *lowerer) callFunc(h *head, args []value) value {
	fn, result := h.fn, resultType(h.fn.Signature)
	if v, ok := l.callBuiltin(fn, args); ok {
		return v
	}
	if entered := libraryEntry(l.b.Site); entered != nil && entered.Refused || !l.callable(fn, args) {
		return l.unknown(result)
	}
	if !l.prefersInline(fn, args) {
		if v, ok := l.callSpecialized(h, args); ok {
			return v
		}
	}
	return l.inline(h, l.frame.activation.call(callKey{l.instr, l.frame.running, fn}), args)
}

// callable refuses a call that has no body or might never end.
func (l *lowerer) callable(fn *ssa.Function, args []value) bool {
	pkg := packageOf(fn)
	switch {
	case pkg != nil && pkg.Path() == "sort" && strings.HasPrefix(fn.Name(), "Slice"):
		l.errorf("%s needs reflection, which a GPU does not have; use slices.Sort, slices.SortStableFunc or slices.IsSortedFunc", l.funcName(fn))
		return false
	case pkg != nil && (pkg.Path() == "reflect" || pkg.Path() == "internal/reflectlite"):
		l.errorf("reflection needs type information at run time, which a GPU does not have; use a type switch or a generic function")
		return false
	case pkg != nil && slices.Contains([]string{"fmt", "log", "os", "sync", "runtime"}, pkg.Path()):
		l.errorf("%s needs the Go runtime and an operating system, which a GPU does not have; call it from the host", l.funcName(fn))
		return false
	case fn.Blocks == nil:
		l.refuseBodiless(fn)
		return false
	case l.frame.depth >= maxCallDepth:
		l.fatalf("calls are nested more than %d deep", maxCallDepth)
	}
	// A function may come back to itself for another value of an interface or
	// a closure, as a shape that holds shapes does: that ends when the value does.
	entries := 0
	for f := l.frame; f != nil && l.shapeOf(fn).frames > 0; f = f.caller {
		if f.fn != fn {
			continue
		}
		if entries++; pkg != nil && pkg.Path() == "math" && strings.EqualFold(fn.Name(), "pow") {
			// It calls itself for a base of -Inf, with a base of -0, so never twice.
			if entries == 2 {
				return false
			}
			continue
		}
		if l.runaway[fn] || entries >= maxReentry || l.signature(f.args, nil) == l.signature(args, nil) {
			if !l.runaway[fn] {
				l.errorf("%s calls itself, and a GPU has no call stack; write the recursion as a loop, with an array for a stack if it needs one", l.funcName(fn))
			}
			l.runaway[fn] = true
			return false
		}
	}
	return true
}

func (l *lowerer) refuseBodiless(fn *ssa.Function) {
	errs := l.prog.Errors(fn)
	if len(errs) == 0 {
		l.errorf("%s has no body in Go (it is in assembly or part of the runtime), so it cannot be compiled; use a function written in Go", l.funcName(fn))
		return
	}
	if l.isLibrary(fn) {
		l.errorf("%s cannot be compiled for a GPU: %s", l.funcName(fn), errs[0].Message)
		return
	}
	chain := Diagnose(l.prog.Fset, token.NoPos, l.site(fn), "").Chain
	for _, e := range errs {
		l.errs = append(l.errs, diag.Diagnostic{Pos: e.Pos, Message: e.Message, Chain: chain})
	}
}

// maxInlined is the size up to which the libraries' functions are not worth a name in the output.
const maxInlined = 48

func (l *lowerer) prefersInline(fn *ssa.Function, args []value) bool {
	if fn.Parent() != nil || isWrapper(fn) {
		return true
	}
	for _, arg := range args {
		if len(arg.alts) == 1 && arg.alts[0].kind == funcHead && isYield(arg.alts[0].fn) {
			return true // so that the iterator and the loop's body become one loop
		}
	}
	switch packageOf(fn).Path() {
	case gputype.Path, load.SupportPath, "math", "math/bits", "sync/atomic", "cmp":
	default:
		// A small function that returns a reference is a constructor or an accessor, with nothing to do at run time.
		if l.isPlainResult(resultType(fn.Signature)) {
			return false
		}
	}
	return l.shapeOf(fn).size <= maxInlined
}

// isWrapper reports whether go/ssa made fn up, to adapt a method.
func isWrapper(fn *ssa.Function) bool {
	return fn.Synthetic != "" && !strings.HasPrefix(fn.Synthetic, "instance") && !isYield(fn)
}

// site returns the chain of calls within fn, when it is called from here.
func (l *lowerer) site(fn *ssa.Function) *ir.Site {
	if isWrapper(fn) && l.b.Site != nil {
		return l.b.Site
	}
	pos := l.b.Pos
	if l.b.Site == nil {
		pos = fn.Pos()
	}
	return &ir.Site{Pos: pos, Callee: l.funcName(fn), Outer: l.b.Site, Library: l.isLibrary(fn)}
}

// frameCost is the work of a call, beside its instructions.
const frameCost = 4

// enter lowers the body of h's function in a new frame. leave emits each return.
func (l *lowerer) enter(h *head, a *activation, args []value, leave func(value)) {
	fn := h.fn
	f := &frame{
		activation: a, shape: l.shapeOf(fn), fn: fn, caller: l.frame, args: args, leave: leave,
		values: make(map[ssa.Value]value, l.shapeOf(fn).size), arrays: map[ssa.Value]value{}, stashes: map[int][]value{}, vars: map[phiKey]*ir.Var{}, incoming: map[*ssa.Phi][]value{},
		targets: map[*node]*ir.Instr{}, repeats: map[*node]*ir.Instr{}, reached: map[*node]bool{},
	}
	f.frames++
	l.spend(frameCost)
	if f.caller != nil {
		f.depth = f.caller.depth + 1
	}
	for i, free := range fn.FreeVars {
		v := args[len(fn.Params)+i]
		if !types.Identical(h.types[i], free.Type()) {
			v = newSlot(h.types[i], v)
		}
		f.values[free] = v
	}
	instr, pos, site := l.instr, l.b.Pos, l.b.Site
	l.frame, l.b.Site = f, l.site(fn)
	if !isWrapper(fn) {
		l.at(fn.Pos())
	}
	for i, p := range fn.Params {
		l.define(p, args[i])
	}
	l.run(f)
	f.frames--
	l.frame, l.instr, l.b.Pos, l.b.Site = f.caller, instr, pos, site
}

// inline lowers a call in place.
func (l *lowerer) inline(h *head, a *activation, args []value) (result value) {
	if blocks := h.fn.Blocks; len(blocks) == 1 && l.shapeOf(h.fn).returns == 1 {
		l.enter(h, a, args, func(v value) { result = v })
		return result
	}
	t := resultType(h.fn.Signature)
	var joined *cell
	if l.shapeOf(h.fn).returns > 1 {
		joined = l.temporary(t, "")
	}
	returns := 0
	l.b.Nest(ir.OpScope, func(scope *ir.Instr) {
		l.enter(h, a, args, func(v value) {
			result, returns = v, returns+1
			if joined != nil {
				// A return leaves the callee's loops, so it carries nothing into a later pass.
				joined.lasts = l.lap
				l.storeCell(joined, nil, v)
			}
			l.b.Jump(ir.OpBreak, scope)
		})
	})
	l.epoch++
	switch returns {
	case 0:
		return l.unknown(t)
	case 1:
		return result
	}
	return l.loadCell(joined, nil)
}
