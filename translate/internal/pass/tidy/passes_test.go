package tidy_test

import (
	"testing"

	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func TestPasses(t *testing.T) {
	passtest.Golden(t,
		tidy.Reload,
		tidy.Switches(tidy.LongSwitch),
		tidy.Swizzles,
	)
}
