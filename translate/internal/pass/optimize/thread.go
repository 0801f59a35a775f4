package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A threading is one step of jump threading. It removes an if whose condition is decided by the path
// through the if before it, by moving its arms to the ends of the earlier ones. Such an if tests
// an inlined function's result, or the type in an interface.
type threading struct {
	branch  *ir.Instr
	key     *ir.Instr   // the load that decides it
	between []*ir.Instr // what stands between the two, which stays there
	routes  []route
}

// A route is a block in which the earlier if can end, and the arm that then runs.
type route struct{ end, arm *ir.Block }

// maxBetween bounds the loads and arithmetic that each arm may have to repeat.
const maxBetween = 24

func (br *branchSimplifier) thread(block *ir.Block, in *ir.Instr) bool {
	start := len(block.Instrs)
	for start > 0 && len(block.Instrs)-start < maxBetween && isRepeatable(block.Instrs[start-1]) {
		start--
	}
	t := threading{branch: in, key: decidedBy(in.Args[0]), between: block.Instrs[start:]}
	if start == 0 || block.Instrs[start-1].Op != ir.OpIf || !slices.Contains(t.between, t.key) || !t.findRoutes(block.Instrs[start-1]) {
		return false
	}
	for i, r := range t.routes {
		shared := slices.ContainsFunc(t.routes[:i], func(other route) bool { return other.arm == r.arm })
		if shared && !isAtMostAJump(r.arm) || t.clobbers(r.arm) {
			return false
		}
	}
	for _, r := range t.routes {
		code := r.arm.Instrs
		if jump := r.arm.Jump(); jump != nil && len(code) == 1 {
			code = []*ir.Instr{shallowCopy(jump)}
			br.jumps[jumpTo{jump.Op, jump.Target}]++
		}
		t.repeatOperands(r.end, &ir.Block{Instrs: code})
		r.end.Instrs = append(r.end.Instrs, code...)
	}
	return true
}

func isRepeatable(in *ir.Instr) bool { return in.IsPure() || in.Op == ir.OpLoad && in.Var.IsPrivate() }

func isAtMostAJump(b *ir.Block) bool {
	return len(b.Instrs) == 0 || len(b.Instrs) == 1 && b.Jump() != nil
}

func shallowCopy(in *ir.Instr) *ir.Instr {
	out := *in
	out.Args = slices.Clone(in.Args)
	return &out
}

// decidedBy returns the load of a local variable that is the only input of cond, or nil.
func decidedBy(cond *ir.Instr) *ir.Instr {
	switch {
	case cond.Op == ir.OpLoad && cond.Var.Space == ir.Local && len(cond.Args) == 0:
		return cond
	case cond.Op == ir.OpNot || cond.Op.IsComparison() && cond.Args[1].IsConst():
		return decidedBy(cond.Args[0])
	}
	return nil
}

// decideWith returns the value of cond when the load that decides it gives key.
func decideWith(cond, key *ir.Instr) ir.Value {
	if cond.Op == ir.OpLoad {
		return ir.Flatten(nil, key)
	}
	args := []ir.Value{decideWith(cond.Args[0], key)}
	if len(cond.Args) > 1 {
		args = append(args, ir.Flatten(nil, cond.Args[1]))
	}
	return ir.Eval(cond, args)
}

// findRoutes records which arm follows each end of the earlier if, and reports whether all of them are known.
func (t *threading) findRoutes(earlier *ir.Instr) bool {
	for _, end := range earlier.Blocks {
		last := end.Last()
		switch stored := lastStored(end, t.key.Var); {
		case end.Jump() != nil:
		case last != nil && last.Op == ir.OpIf:
			if !t.findRoutes(last) {
				return false
			}
		case stored == nil || !stored.IsConst():
			return false
		default:
			t.routes = append(t.routes, route{end, t.armFor(t.branch, stored)})
		}
	}
	return true
}

// armFor returns the arm of branch, or of an else if within it, that runs for the given key.
func (t *threading) armFor(branch, key *ir.Instr) *ir.Block {
	arm := branch.Blocks[1-decideWith(branch.Args[0], key)[0]]
	if len(arm.Instrs) != 2 {
		return arm
	}
	cond, inner := arm.Instrs[0], arm.Instrs[1]
	if inner.Op != ir.OpIf || inner.Args[0] != cond || decidedBy(cond) != t.key {
		return arm
	}
	for _, b := range inner.Blocks {
		for in := range b.All() {
			if slices.Contains(in.Args, cond) {
				return arm
			}
		}
	}
	return t.armFor(inner, key)
}

// clobbers reports whether arm may change a variable that is loaded between the ifs.
func (t *threading) clobbers(arm *ir.Block) bool {
	for in := range arm.All() {
		for v := range in.Vars() {
			if in.Op != ir.OpLoad && slices.ContainsFunc(t.between, func(load *ir.Instr) bool { return load.Var == v }) {
				return true
			}
		}
	}
	return false
}

// repeatOperands computes again, at the end of a block, the values from between the ifs that code uses.
func (t *threading) repeatOperands(end, code *ir.Block) {
	copies := map[*ir.Instr]*ir.Instr{}
	var repeat func(in *ir.Instr)
	repeat = func(in *ir.Instr) {
		for i, a := range in.Args {
			if copies[a] == nil && slices.Contains(t.between, a) {
				copies[a] = shallowCopy(a)
				repeat(copies[a])
				end.Instrs = append(end.Instrs, copies[a])
			}
			if copies[a] != nil {
				in.Args[i] = copies[a]
			}
		}
	}
	for in := range code.All() {
		repeat(in)
	}
}

// lastStored returns what the stores that end b leave in v, or nil.
func lastStored(b *ir.Block, v *ir.Var) *ir.Instr {
	for _, in := range slices.Backward(b.Instrs) {
		switch {
		case in.Op == ir.OpStore && in.Var == v && len(in.Path()) == 0:
			return in.Stored()
		case in.Op == ir.OpStore && in.Var == v, in.Op != ir.OpStore && !isRepeatable(in):
			return nil
		}
	}
	return nil
}
