package mutation

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// This file tells the writes that only fill a variable, in init or under a sync.Once, from those that change it later.

// syncName returns the name of a function or method of package sync, and "" for any other.
func syncName(fn *ssa.Function) string {
	if obj, ok := fn.Object().(*types.Func); ok && obj.Pkg() != nil && obj.Pkg().Path() == "sync" && !isWrapper(fn) {
		return obj.Name()
	}
	return ""
}

// callOnce applies a call of sync.Once's Do, of the functions that wrap it, or of what they return. Their source leads to assembly.
func (p place) callOnce(fn *ssa.Function, args []value, captured value) (results value, ok bool) {
	switch syncName(fn) {
	case "Do", "OnceFunc":
		// A function that is given nothing does the same whoever calls it, so it is enough that it is a root.
		call, isCall := p.instr.(*ssa.Call)
		if isCall && call.Call.StaticCallee() == fn {
			_, ok = call.Call.Args[len(call.Call.Args)-1].(*ssa.Function)
		}
		return nil, ok
	case "OnceValue", "OnceValues":
		if len(args) == 0 { // the function that it has returned
			return captured, true
		}
		return p.allocate(object{kind: closure, fn: fn}, p.callValue(args[0], nil)).within(field(0)), true
	}
	return nil, false
}

// A filler is an init function, or one that a sync.Once runs.
type filler struct {
	pos  token.Pos
	once bool
}

// placeInStartup returns writes with their During and Once, if they all have those.
func placeInStartup(src Source, writes []Write) []Write {
	var placed []Write
	var onces []token.Pos
	t := tracer{src, map[token.Pos]bool{}}
	fillers := map[token.Pos][]filler{}
	for _, w := range writes {
		if fillers[w.root] == nil && !w.Escapes {
			clear(t.visited)
			fillers[w.root], _ = t.fillers(w.root)
		}
		if w.Escapes || fillers[w.root] == nil {
			placed = nil
			break
		}
		for _, f := range fillers[w.root] {
			placed = append(placed, Write{Pos: w.Pos, How: w.How, During: src.Code().Prog.Fset.Position(f.pos), Once: f.once})
			if f.once && !slices.Contains(onces, f.pos) {
				onces = append(onces, f.pos)
			}
		}
	}
	if placed != nil && len(onces) <= 1 {
		return placed
	}
	for i := range writes {
		writes[i].root = token.NoPos
	}
	return writes
}

// A tracer follows calls backward.
type tracer struct {
	Source
	visited map[token.Pos]bool
}

// fillers returns what is running whenever the function at pos is. It fails if that may be anything else.
func (t tracer) fillers(pos token.Pos) (found []filler, ok bool) {
	if t.visited[pos] {
		return nil, true
	}
	t.visited[pos] = true
	for fn := range t.functions {
		switch {
		case fn.Pos() != pos:
		case strings.HasPrefix(fn.Name(), "init#") && fn.Parent() == nil:
			return []filler{{pos: pos}}, true
		case fn.Signature.Recv() != nil && fn.Object().Exported(): // any interface may call it
			return nil, false
		}
	}
	uses, ok := t.uses(pos)
	if !ok || len(uses) == 0 {
		return nil, false
	}
	var guards []guard
	for _, use := range uses {
		if guard := t.guardOf(use, pos); guard.pos.IsValid() {
			if !slices.Contains(guards, guard) {
				guards, found = append(guards, guard), append(found, filler{pos, true})
			}
			continue
		}
		if !onlyCalls(use, pos) {
			return nil, false
		}
		more, ok := t.fillers(use.Parent().Pos())
		if !ok {
			return nil, false
		}
		found = append(found, more...)
	}
	if len(guards) > 1 {
		return nil, false
	}
	return found, true
}

// functions yields all those that the Code has bodies for.
func (t tracer) functions(yield func(*ssa.Function) bool) {
	for work := slices.Clone(t.Code().Funcs); len(work) > 0 && yield(work[0]); {
		work = append(work[1:], work[0].AnonFuncs...)
	}
}

// names reports whether v is the function or the package variable that is declared at pos, or a closure of the function.
func names(v ssa.Value, pos token.Pos) bool {
	switch v := v.(type) {
	case *ssa.Function, *ssa.Global:
		return v.Pos() == pos
	case *ssa.MakeClosure:
		return v.Fn.Pos() == pos
	}
	return false
}

// uses returns the instructions that use what is declared at pos. It fails if there may be others.
func (t tracer) uses(pos token.Pos) (uses []ssa.Instruction, ok bool) {
	t.AddUsers(pos)
	method := ""
	for fn := range t.functions {
		if fn.Pos() == pos && fn.Signature.Recv() != nil {
			method = fn.Name()
		}
	}
	for fn := range t.functions {
		for _, b := range fn.Blocks {
			for _, instr := range b.Instrs {
				if call, ok := instr.(ssa.CallInstruction); ok && call.Common().IsInvoke() && call.Common().Method.Name() == method {
					return nil, false
				}
				_, makes := instr.(*ssa.MakeClosure)
				for i, operand := range instr.Operands(nil) {
					if f, ok := (*operand).(*ssa.Function); ok && isAbstract(f) && f.Object().Name() == method {
						return nil, false
					}
					if names(*operand, pos) && !(makes && i == 0) {
						uses = append(uses, instr)
					}
				}
			}
		}
	}
	return uses, len(t.Code().Hidden[pos]) == 0
}

// onlyCalls reports whether use calls the function at pos and does not keep it. An iterator cannot keep a loop's body.
func onlyCalls(use ssa.Instruction, pos token.Pos) bool {
	call, ok := use.(ssa.CallInstruction)
	if _, starts := use.(*ssa.Go); !ok || starts {
		return false
	}
	return !slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
		body, isClosure := arg.(*ssa.MakeClosure)
		return names(arg, pos) && !(isClosure && body.Fn.(*ssa.Function).Synthetic == "range-over-func yield")
	})
}

// A guard makes sure that a function runs once. It is a sync.Once that runs nothing else, and
// is a package variable or a field of one, or else it is a call of sync.OnceFunc in a declaration.
type guard struct {
	pos   token.Pos
	field int
}

// guardOf returns the guard under which use runs the function at pos, or the zero one.
func (t tracer) guardOf(use ssa.Instruction, pos token.Pos) guard {
	args, name := onceCall(use, pos)
	if name == "OnceFunc" && strings.HasSuffix(use.Parent().Name(), "$init") {
		return guard{pos: use.Pos()}
	}
	if name != "Do" {
		return guard{}
	}
	field, isField := args[0].(*ssa.FieldAddr)
	once, ok := args[0].(*ssa.Global)
	if isField {
		once, ok = field.X.(*ssa.Global)
	}
	if !ok {
		return guard{}
	}
	uses, ok := t.uses(once.Pos())
	runsOther := func(use ssa.Instruction) bool { _, name := onceCall(use, pos); return name != "Do" }
	if !ok || slices.ContainsFunc(uses, func(use ssa.Instruction) bool {
		if selected, selects := use.(*ssa.FieldAddr); isField && selects {
			return selected.Field == field.Field && slices.ContainsFunc(*selected.Referrers(), runsOther)
		}
		return runsOther(use)
	}) {
		return guard{}
	}
	if isField {
		return guard{once.Pos(), field.Field}
	}
	return guard{pos: once.Pos()}
}

// onceCall returns the arguments and the name of the callee, if instr gives the function at pos to package sync.
func onceCall(instr ssa.Instruction, pos token.Pos) (args []ssa.Value, name string) {
	call, ok := instr.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil || len(call.Call.Args) == 0 {
		return nil, ""
	}
	if fn, ok := call.Call.Args[len(call.Call.Args)-1].(*ssa.Function); !ok || fn.Pos() != pos {
		return nil, ""
	}
	return call.Call.Args, syncName(call.Call.StaticCallee())
}
