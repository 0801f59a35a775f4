package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Go lets a product be fused into a sum, and allows no other change to how floats round. Drivers treat floats
// as real numbers. This file finds each operand across which the laws of real numbers give a driver something to do:
//
//	(a+b) + c     a sum in a sum, or a product in a product, can be regrouped
//	(a+b) * 3     a constant can be distributed over a sum, or moved across a comparison
//	a*c + b*c     a value that occurs twice can be factored out, or cancelled, as in a-a and a/a
//	a * 0         an operation with a zero can be dropped
//	p + c         a product can be fused although it was converted, or although another use sees it rounded
//
// A difference counts as a sum, and a quotient as a product. Drivers inline every call and keep
// variables in registers, so the two operations may stand far apart. Precise and Fences act on what is found.

// A hazard is what a driver could do across one operand.
type hazard uint8

const (
	regroups hazard = 1 << iota
	fuses
	cancelsOut
	dropsZero
)

// An origin is a set of the ways in which a value may have been made.
type origin uint8

const (
	fromSum origin = 1 << iota
	fromProduct
	fromConversion
	fromConstant
	fromZero
)

// A web is a set of values and variables that are copied to each other, whole or in part. Webs form a union-find forest.
type web struct {
	parent  *web
	origins origin
	uses    int  // other than to be copied
	pinned  bool // the operations that make it must be precise
}

func (w *web) root() *web {
	for w.parent != nil {
		if w.parent.parent != nil {
			w.parent = w.parent.parent
		}
		w = w.parent
	}
	return w
}

// A regrouping holds the webs of a module.
type regrouping struct {
	values  []web // by Note
	vars    map[*ir.Var]*web
	results map[*ir.Func]*web
	stored  map[*ir.Var]bool
	hazards map[*ir.Instr][3]hazard // by operand
}

func findRegroupings(m *ir.Module) *regrouping {
	r := &regrouping{vars: map[*ir.Var]*web{}, results: map[*ir.Func]*web{}, stored: map[*ir.Var]bool{}, hazards: map[*ir.Instr][3]hazard{}}
	n := 0
	for _, f := range m.Funcs {
		for _, p := range f.Params {
			p.Note, n = n, n+1
		}
		for in := range f.Body.All() {
			in.Note, n = n, n+1
		}
	}
	r.values = make([]web, n)
	for _, f := range m.Funcs {
		r.results[f] = new(web)
		r.trace(f, f.Body, f != m.Entry())
	}
	for in := range m.All() {
		if h := r.hazardsOf(in); h != [3]hazard{} {
			r.hazards[in] = h
		}
	}
	return r
}

func isSum(in *ir.Instr) bool {
	return (in.Op == ir.OpAdd || in.Op == ir.OpSub) && in.Type.IsFloat() || in.Intrinsic == intrinsic.FMA
}

func isProduct(in *ir.Instr) bool {
	return (in.Op == ir.OpMul || in.Op == ir.OpDiv) && in.Type.IsFloat()
}

func (r *regrouping) webOf(x *ir.Instr) *web {
	switch {
	case x.Op == ir.OpRef:
		return r.variable(x.Var)
	case x.IsConst() && hasZero(x):
		return &web{origins: fromConstant | fromZero}
	case x.IsConst():
		return &web{origins: fromConstant}
	}
	return r.values[x.Note].root()
}

func (r *regrouping) variable(v *ir.Var) *web {
	if r.vars[v] == nil {
		r.vars[v] = new(web)
	}
	return r.vars[v].root()
}

func (r *regrouping) join(w *web, copies ...*ir.Instr) {
	for _, x := range copies {
		if w, other := w.root(), r.webOf(x); other != w {
			other.parent, w.origins, w.uses = w, w.origins|other.origins, w.uses+other.uses
		}
	}
}

// trace builds the webs of a block, which may run more than once if it repeats.
func (r *regrouping) trace(f *ir.Func, block *ir.Block, repeats bool) {
	for _, in := range block.Instrs {
		switch self := r.webOf(in); in.Op {
		case ir.OpNeg, ir.OpBitcast, ir.OpConstruct, ir.OpSplat, ir.OpExtract, ir.OpSwizzle:
			r.join(self, in.Args...)
		case ir.OpSelect:
			r.join(self, in.Args[1:]...)
		case ir.OpLoad:
			if v := in.Var; v.Space == ir.Table || v.Space == ir.Spec {
				self.origins |= fromConstant
			} else if v.IsMutable() && (repeats || r.stored[v]) {
				r.join(r.variable(v), in)
			}
		case ir.OpStore:
			r.join(r.variable(in.Var), in.Stored())
			if r.stored[in.Var] = true; !in.Var.IsPrivate() || in.Var.Space == ir.Output {
				r.webOf(in.Stored()).uses++
			}
		case ir.OpReturn:
			r.join(r.results[f], in.Args...)
		case ir.OpCall:
			r.join(r.results[in.Callee], in)
			for i, a := range in.Args {
				if r.join(r.webOf(in.Callee.Params[i]), a); a.Op == ir.OpRef {
					r.stored[a.Var] = true
				}
			}
		default:
			r.traceOperation(in, self)
		}
		for _, inner := range in.Blocks {
			r.trace(f, inner, repeats || in.Op == ir.OpLoop)
		}
	}
}

func (r *regrouping) traceOperation(in *ir.Instr, self *web) {
	switch {
	case in.Intrinsic == intrinsic.Rounded:
		self.origins |= fromConversion
		r.join(self, in.Args...)
		return
	case isSum(in):
		self.origins |= fromSum
	case isProduct(in):
		self.origins |= fromProduct
	}
	for _, a := range in.Args {
		if !a.IsConst() {
			r.webOf(a).uses++
		}
	}
}

func (r *regrouping) hazardsOf(in *ir.Instr) (h [3]hazard) {
	switch {
	case in.Intrinsic == intrinsic.FMA:
		return [3]hazard{r.factorHazard(in.Args[0], in.Args[1]), r.factorHazard(in.Args[1], in.Args[0]), r.termHazard(in.Args[2])}
	case isSum(in):
		h = [3]hazard{r.termHazard(in.Args[0]), r.termHazard(in.Args[1])}
		x, y := in.Args[0], in.Args[1]
		if (in.Op == ir.OpSub || x.Op == ir.OpNeg || y.Op == ir.OpNeg) && r.overlap(x, y, 0) {
			h[1] |= cancelsOut
		} else if h[0]|h[1] == 0 && r.overlap(x, y, 2) {
			h[1-max(r.fusable(in), 0)] = regroups
		}
	case isProduct(in):
		x, y := in.Args[0], in.Args[1]
		h = [3]hazard{r.factorHazard(x, y), r.factorHazard(y, x)}
		if in.Op == ir.OpDiv && r.overlap(x, y, 0) {
			h[1] |= cancelsOut
		}
	case in.Op.IsComparison() && in.Args[0].Type.IsFloat():
		for i, x := range in.Args {
			if r.webOf(x).origins&fromSum != 0 {
				h[i] = regroups
			}
		}
	}
	return h
}

func (r *regrouping) termHazard(x *ir.Instr) (h hazard) {
	w := r.webOf(x)
	// Adding a zero changes at most the sign of another, so the zeros of a step along one axis are left alone.
	if x.IsZero() || x.Type.IsScalar() && r.mayBe(x, fromZero) {
		h |= dropsZero
	}
	if w.origins&fromSum != 0 {
		h |= regroups
	}
	if w.origins&fromProduct != 0 && (w.origins&fromConversion != 0 || w.uses > 1) {
		h |= fuses
	}
	return h
}

func (r *regrouping) factorHazard(x, other *ir.Instr) (h hazard) {
	w := r.webOf(x)
	if r.mayBe(x, fromZero) {
		h |= dropsZero
	}
	if w.origins&fromProduct != 0 || w.origins&fromSum != 0 && r.mayBe(other, fromConstant) {
		h |= regroups
	}
	return h
}

// mayBe reports whether a driver may find that x, or a part of it, is a constant of the given origin.
// A variable does not count, as nearly every one starts at a constant, and Forward has found where it still holds that.
func (r *regrouping) mayBe(x *ir.Instr, constant origin) bool {
	if x.Op == ir.OpConstruct || x.Op == ir.OpSplat {
		return slices.ContainsFunc(x.Args, func(part *ir.Instr) bool { return r.mayBe(part, constant) })
	}
	known := x.IsConst() || x.Op == ir.OpParam || x.Op == ir.OpLoad && !x.Var.IsMutable()
	return known && r.webOf(x).origins&constant != 0
}

// hasZero reports whether the constant c is a zero, or a vector with one.
func hasZero(c *ir.Instr) bool {
	if c.Type.Kind == ir.KindVector && !c.IsZero() {
		return slices.ContainsFunc(c.Args, hasZero)
	}
	return c.IsZero() || c.Type.IsFloat() && c.Float64() == 0
}

// overlap reports whether one value may occur in both x and y, within depth operations of each.
func (r *regrouping) overlap(x, y *ir.Instr, depth int) bool {
	ys := terms(nil, y, depth)
	return slices.ContainsFunc(terms(nil, x, depth), func(a *ir.Instr) bool {
		return slices.ContainsFunc(ys, func(b *ir.Instr) bool {
			return a == b || a.Op == ir.OpParam && b.Op == ir.OpParam && r.webOf(a) == r.webOf(b)
		})
	})
}

// terms appends x, and its operands down to the given depth.
func terms(list []*ir.Instr, x *ir.Instr, depth int) []*ir.Instr {
	for x.Op == ir.OpNeg || x.Op == ir.OpSplat || x.Intrinsic == intrinsic.Rounded {
		x = x.Args[0]
	}
	if list = append(list, x); depth > 0 && (isSum(x) || isProduct(x)) {
		for _, a := range x.Args {
			list = terms(list, a, depth-1)
		}
	}
	return list
}

// fusable returns which operand of in is a product that Go lets it fuse, or -1.
func (r *regrouping) fusable(in *ir.Instr) int {
	if in.Op != ir.OpAdd && in.Op != ir.OpSub || in.Type.Scalar() != ir.Float {
		return -1
	}
	return slices.IndexFunc(in.Args, func(x *ir.Instr) bool { return x.Op == ir.OpMul && r.webOf(x).uses == 1 && r.termHazard(x) == 0 })
}
