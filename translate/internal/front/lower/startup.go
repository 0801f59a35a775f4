package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/mutation"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A variable may also be filled by init functions, or by a function that is given to a sync.Once. Package mutation
// says which, and that nothing else changes it. They are run like an initializer, but together with every other
// such variable that they use, and with the init functions of those, since each may see the others half done.

// A boot is one such run. What it involves grows as it is lowered.
type boot struct {
	variables []*ssa.Global
	inits     []*ssa.Function           // in the order in which Go runs them
	done      map[*ssa.Function]*ir.Var // for each function of a sync.Once, whether it has been called
	cells     map[*ssa.Global]*cell
	early     bool // a variable's own initializer is being lowered, which comes before any init
}

func isOnce(t types.Type) bool { return types.TypeString(types.Unalias(t), nil) == "sync.Once" }

// onceOf returns the place of the function that fills a variable under a sync.Once, if there is one.
func onceOf(writes []mutation.Write) (token.Position, bool) {
	if i := slices.IndexFunc(writes, func(w mutation.Write) bool { return w.Once }); i >= 0 {
		return writes[i].During, true
	}
	return token.Position{}, false
}

// isFilled refuses a use of g that may come before all its writes.
func (l *lowerer) isFilled(g *ssa.Global, writes []mutation.Write) bool {
	for _, w := range writes {
		switch name, at := l.variableName(g), l.shortPosition(w.Pos); {
		case w.Once && l.begun[w.During] == nil:
			l.errorf("package variable %s can change: it %s at %s under a sync.Once, which may not have run yet; call Do before this", name, w.How, at)
		case !w.Once && l.heap != nil:
			l.errorf("package variable %s can change: it %s at %s by init, which runs after this initializer; fill both in init", name, w.How, at)
		default:
			continue
		}
		return false
	}
	return true
}

// runStartup returns the frozen cell of g, which init or a sync.Once fills, or nil after an error.
func (l *lowerer) runStartup(g *ssa.Global) *cell {
	b := &boot{cells: map[*ssa.Global]*cell{}}
	filler, hasOnce := onceOf(l.prog.Writes(g, l.entry.Pkg))
	var complete []*ssa.Global
	root := l.runInitializer(g, false, func() *cell {
		l.boot, b.early, b.done = b, true, map[*ssa.Function]*ir.Var{}
		l.involve(g)
		all := &cell{origin: l.newOrigin(g.Name()), typ: emptyType}
		complete = nil
		for _, v := range b.variables {
			c := l.startVariable(v)
			b.cells[v] = c
			if other, waits := onceOf(l.prog.Writes(v, l.entry.Pkg)); (!waits || other == filler) && l.globals[v] == nil {
				complete, all.members = append(complete, v), append(all.members, c)
			}
		}
		b.early = false
		for _, init := range slices.Clone(b.inits) {
			l.runOnce(init)
		}
		if hasOnce {
			l.doOnce(l.begun[filler])
		}
		return all
	})
	if root == nil {
		return nil
	}
	for _, v := range b.variables {
		if b.cells[v].global && !slices.Contains(complete, v) {
			l.errorf("package variable %s points into %s, and another init or sync.Once fills that; fill both in one function", l.variableName(g), l.variableName(v))
			return nil
		}
	}
	for i, v := range complete {
		l.globals[v], root.members[i].name = root.members[i], l.variableName(v)
	}
	return l.globals[g]
}

// startVariable emits the declaration of v within a boot.
func (l *lowerer) startVariable(v *ssa.Global) *cell {
	t := elemType(v.Type())
	c := l.cellFor(v, t, v.Name())
	l.zeroCell(c)
	switch init, index := l.prog.Initializer(v); {
	case init == nil:
	case init.Signature.Results().Len() == 1:
		l.storeCell(c, nil, l.runOnce(init))
	case l.info(t).form == plain:
		l.storeCell(c, nil, l.runOnce(init).members[index])
	default:
		l.errorf("package variable %s can change, and shares its initializer with another; declare it alone", l.variableName(v))
	}
	return c
}

// involve adds g and its init functions to the boot.
func (l *lowerer) involve(g *ssa.Global) {
	b := l.boot
	if !slices.Contains(b.variables, g) {
		b.variables, l.unit.stale = append(b.variables, g), true
	}
	for _, w := range l.prog.Writes(g, l.entry.Pkg) {
		switch init := l.prog.Init(g.Pkg, w.During); {
		case w.Once || slices.Contains(b.inits, init):
		case init == nil:
			l.errorf("package variable %s can change: it %s at %s, by an init that is not in its package in every build of the shader; "+
				"make it a field of the resources, or fill it beside its declaration", l.variableName(g), w.How, l.shortPosition(w.Pos))
		default:
			b.inits = append(b.inits, init)
		}
	}
	slices.SortStableFunc(b.inits, l.prog.CompareInits)
}

// booting returns the cell that g has within the boot, where it can be written.
func (l *lowerer) booting(g *ssa.Global) *cell {
	l.mustBeInEntry()
	l.involve(g)
	return l.boot.cells[g] // nil until the next round, if it is new
}

// callSync lowers Once.Do, OnceFunc, OnceValue and OnceValues, for package variables.
func (l *lowerer) callSync(fn *ssa.Function, args []value) (value, bool) {
	if len(args) == 0 {
		return value{}, false
	}
	f, declaring := args[len(args)-1], l.heap != nil && (l.boot == nil || l.boot.early)
	if len(f.alts) != 1 || f.alts[0].kind != funcHead || f.alts[0].step == once {
		return value{}, false
	}
	callee := f.alts[0]
	switch name := localName(fn, "."); {
	case name == "Once.Do" && len(callee.parts) == 0 && len(args[0].alts) == 1 && args[0].alts[0].head == l.nowhere().head:
		l.doOnce(callee.fn)
		return value{}, true
	case name == "OnceFunc" && len(callee.parts) == 0 && declaring:
		return only(l.head(headKey{kind: funcHead, step: once, fn: callee.fn})), true
	case (name == "OnceValue" || name == "OnceValues") && declaring:
		// It has no effect but its result, or else the variables that it changes are refused. So it can run now.
		t := resultType(callee.fn.Signature)
		return only(l.head(headKey{kind: funcHead, step: once, fn: fn, typ: l.info(t)}, t), l.callFunc(callee.head, callee.parts)), true
	}
	return value{}, false
}

// callOnce calls a function that callSync has made.
func (l *lowerer) callOnce(a alt) value {
	if len(a.parts) > 0 {
		return a.parts[0]
	}
	l.doOnce(a.fn)
	return value{}
}

// doOnce lowers a call of fn under a sync.Once. It captures nothing, so all that it can do is
// fill package variables. Outside a boot that is left until they are used.
func (l *lowerer) doOnce(fn *ssa.Function) {
	l.begun[l.prog.Fset.Position(fn.Pos())] = fn
	if l.heap != nil {
		l.mustBeInEntry()
	}
	if l.boot == nil || l.boot.early {
		return
	}
	if l.boot.done[fn] == nil {
		l.boot.done[fn] = l.b.Func.NewLocal("", ir.Bool)
		l.unit.undefined = append(l.unit.undefined, l.boot.done[fn])
	}
	l.branch(l.b.Not(l.b.Load(l.boot.done[fn])), func() {
		l.b.Store(l.boot.done[fn], l.m.Bool(true))
		l.runOnce(fn)
	}, nil)
}
