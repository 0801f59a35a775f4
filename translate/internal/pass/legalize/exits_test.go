package legalize_test

import (
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func TestExitsKeepMeaning(t *testing.T) {
	var switches, posts int
	for seed := range 500 {
		p := passtest.RandomFlow(seed)
		m := p.Clone()
		pass.Run(m, legalize.Exits, tidy.Switches(tidy.LongSwitch), legalize.Chains)
		p.Check(t, m, p.Interpret(t, m))
		for in := range m.All() {
			if in.Op == ir.OpSwitch {
				switches++
			} else if in.Op == ir.OpLoop && len(in.Blocks) == 2 {
				posts++
			}
		}
	}
	if switches < 50 || posts < 50 {
		t.Errorf("only %d switches and %d post statements were made", switches, posts)
	}
}
