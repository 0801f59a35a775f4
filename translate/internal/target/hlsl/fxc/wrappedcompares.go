package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// WrappedCompares disguises one operand of an unsigned comparison, if the two may differ by a constant.
//
// FXC orders such numbers by their constants, as if nothing wrapped. So n+1 < n+5 is always true, and where
// n is a length, min(n-1, n) is n and s[len(s)-1] fails its bounds check. It multiplies sums out,
// and sees through calls and variables, and so does this pass.
var WrappedCompares = pass.Pass{Name: "wrapped-compares", Needs: ir.RoundingKept, Run: func(m *ir.Module) {
	var compares []*ir.Instr
	for in := range m.All() {
		ordered := in.Op.IsOrdering() || in.Intrinsic == intrinsic.UMin || in.Intrinsic == intrinsic.UMax
		if ordered && in.Args[0].Type.Scalar() == ir.Uint && !in.Args[0].IsConst() && !in.Args[1].IsConst() {
			compares = append(compares, in)
		}
	}
	if len(compares) == 0 {
		return
	}
	sources, risky := valueSources(m), map[*ir.Instr]bool{}
	for _, in := range compares {
		if x, y := termsOf(in.Args[0], sources), termsOf(in.Args[1], sources); x.mayBeOffsetFrom(y) {
			risky[in] = true
		}
	}
	if len(risky) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if risky[in] {
			in.Args[1] = disguised(b, in.Args[1]) // a loop's counter is the first, and must still be found
		}
		return b.Append(in)
	})
}}

// valueSources returns what each parameter, call and private variable may stand for. A variable's key is its Ref.
func valueSources(m *ir.Module) map[*ir.Instr][]*ir.Instr {
	sources := map[*ir.Instr][]*ir.Instr{}
	results := map[*ir.Func][]*ir.Instr{}
	for _, f := range m.Funcs {
		for in := range f.Body.All() {
			switch {
			case in.Op == ir.OpReturn:
				results[f] = append(results[f], in.Args...)
			case in.Op == ir.OpStore && in.Var.IsPrivate():
				sources[in.Var.Ref()] = append(sources[in.Var.Ref()], in.Stored())
			case in.Op == ir.OpCall:
				sources[in] = results[in.Callee]
				for i, arg := range in.Args {
					param := in.Callee.Params[i]
					if sources[param] = append(sources[param], arg); arg.Op == ir.OpRef {
						sources[arg] = append(sources[arg], param)
					}
				}
			}
		}
	}
	return sources
}

// A sum holds the terms from which a number may be made by adding and scaling.
type sum struct {
	terms map[term]bool
	adds  bool
}

// A term is a value, or else a shared variable or its length, which FXC recognizes wherever it is read.
type term struct {
	value  *ir.Instr
	shared *ir.Var
	length bool
}

// maxTerms bounds the search. A sum with more is taken to share one with any other.
const maxTerms = 200

func termsOf(x *ir.Instr, sources map[*ir.Instr][]*ir.Instr) sum {
	s := sum{terms: map[term]bool{}}
	for work := []*ir.Instr{x}; len(work) > 0 && len(s.terms) < maxTerms; {
		x, work = work[len(work)-1], work[:len(work)-1]
		if x.IsConst() || s.terms[term{value: x}] {
			continue
		}
		s.terms[term{value: x}], work = true, append(work, sources[x]...)
		switch x.Op {
		case ir.OpAdd, ir.OpSub, ir.OpOr:
			s.adds, work = true, append(work, x.Args...)
		case ir.OpMul, ir.OpNeg, ir.OpNot, ir.OpBitcast, ir.OpConstruct, ir.OpSplat, ir.OpExtract, ir.OpSwizzle:
			work = append(work, x.Args...)
		case ir.OpShl, ir.OpShr, ir.OpDiv, ir.OpAnd:
			work = append(work, x.Args[0])
		case ir.OpLength:
			s.terms[term{shared: x.Var, length: true}] = true
		case ir.OpLoad:
			if x.Var.IsPrivate() {
				work = append(work, x.Var.Ref())
			} else if x.Var.Space == ir.Input {
				s.terms[term{shared: x.Var}] = true
			}
		}
	}
	return s
}

func (s sum) mayBeOffsetFrom(other sum) bool {
	if !s.adds && !other.adds {
		return false
	}
	for t := range s.terms {
		if other.terms[t] {
			return true
		}
	}
	return len(s.terms) >= maxTerms || len(other.terms) >= maxTerms
}
