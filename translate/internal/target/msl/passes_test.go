package msl

import (
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func TestPasses(t *testing.T) {
	passtest.Golden(t,
		pullModel(map[*ir.Var]bool{}),
		ownSample, ballotLanes, threadgroupTypes, hiddenDividends, hiddenExits,
	)
}
