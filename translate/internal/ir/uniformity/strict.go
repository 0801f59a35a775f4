package uniformity

import (
	"maps"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// strictRules make the uniformity analysis at least as conservative as WGSL's. There all
// that is read from writable memory varies, unless workgroupUniformLoad reads it,
// and invocations that part at a continue do not meet again in the next iteration.
type strictRules struct {
	fences  map[*ir.Instr][]*ir.Instr // the two barriers around a load of workgroup memory
	agreed  map[*ir.Instr]bool        // the branches that are taken to be uniform
	reasons map[*ir.Instr]*ir.Instr   // why only some invocations reach an instruction
}

// visit records why in may be divergent, and reports whether its operands can make it so.
func (s *strictRules) visit(in, cause *ir.Instr) bool {
	if cause != nil && s.reasons[in] == nil {
		s.reasons[in] = cause
	}
	return !s.agreed[in]
}

func (s *strictRules) analyze(m *ir.Module, trustShared bool) *analysis {
	s.reasons = map[*ir.Instr]*ir.Instr{}
	u := &analysis{m: m, effects: m.Effects(), trustShared: trustShared, strict: s, trusted: map[*ir.Instr]bool{}, summaries: map[string]*varying{}}
	u.function(m.Entry(), nil, nil)
	return u
}

// HasDivergentDerivative reports whether WGSL might find that only some pixels of a quad take a derivative.
func HasDivergentDerivative(m *ir.Module) bool {
	var rules strictRules
	rules.analyze(m, false)
	for in := range rules.reasons {
		if in.IsConvergent() {
			return true
		}
	}
	return false
}

// fencedLoads finds the loads of workgroup memory that stand alone between two barriers.
func fencedLoads(m *ir.Module) map[*ir.Instr][]*ir.Instr {
	fences := map[*ir.Instr][]*ir.Instr{}
	scan := func(b *ir.Block) {
		var recent []*ir.Instr
		for _, in := range b.Instrs {
			if in.IsPure() || in.Op == ir.OpLoad && (in.Var.IsPrivate() || !in.Var.IsMutable()) {
				continue
			}
			recent = append(recent[max(len(recent)-2, 0):], in)
			if len(recent) == 3 && recent[0].Op == ir.OpBarrier && in.Op == ir.OpBarrier && recent[1].Op == ir.OpLoad && recent[1].Var.Space == ir.Workgroup {
				fences[recent[1]] = []*ir.Instr{recent[0], in}
			}
		}
	}
	for _, f := range m.Funcs {
		scan(f.Body)
	}
	for in := range m.All() {
		for _, inner := range in.Blocks {
			scan(inner)
		}
	}
	return fences
}

// StrictRepairs returns what WGSL must be told is uniform before it accepts the barriers that DivergentBarriers did:
// the branches whose conditions need a broadcast, and the loads of workgroup memory, each with the two barriers around it.
func StrictRepairs(m *ir.Module) (branches map[*ir.Instr]bool, loads map[*ir.Instr][]*ir.Instr) {
	rules := strictRules{fences: fencedLoads(m), agreed: map[*ir.Instr]bool{}}
	u := rules.analyze(m, false)
	if u.found != nil {
		u = rules.analyze(m, true)
	}
	for ; u.found != nil; u = rules.analyze(m, true) {
		branch := u.found[0].Cause
		for branch.Op.IsJump() {
			branch = rules.reasons[branch]
		}
		rules.agreed[branch] = true
	}
	maps.DeleteFunc(rules.fences, func(load *ir.Instr, _ []*ir.Instr) bool { return !u.trusted[load] })
	return rules.agreed, rules.fences
}
