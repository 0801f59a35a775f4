package fuzz

import (
	"maps"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/randprog"
	"github.com/shadergen/shadergen/internal/testing/randprog/dense"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

// FXC gets each of these wrong without a workaround for which no short case is known.
// A change to a generator needs new seeds here.
func TestFXCWorkarounds(t *testing.T) {
	e := executor(t, newBench(t), "d3d11")
	toolchain.Check(t, e.Open())
	long := func(seed uint64) func(string) string {
		return func(suffix string) string { return string(randprog.Generate(seed).Source("p", suffix)) }
	}
	sources := map[string]func(suffix string) string{
		"an array read as a loop is left":       long(90200),
		"a byte of a word, shifted":             long(700357),
		"an array returned early":               long(810374),
		"an atomic among stores":                long(830863),
		"one hidden condition within another":   long(840528),
		"a switch on two bits":                  long(860318),
		"a signed minimum as an index":          long(870661),
		"a constant behind a return":            dense.Arrays(5049).Source,
		"a mask on both sides of an OR":         dense.Idioms(280).Source,
		"a mask on both sides of a sum":         dense.Idioms(557).Source,
		"a narrow field stored after its whole": dense.Records(159).Source,
		"a run of stores that is overwritten":   dense.Records(494).Source,
	}
	names := slices.Sorted(maps.Keys(sources))
	cases, err := buildSources(t.Context(), len(names), func(i int, suffix string) string { return sources[names[i]](suffix) }, []*rig.Executor{e})
	if err != nil {
		t.Fatal(err)
	}
	for i, err := range run(t.Context(), e, cases) {
		if err != nil {
			t.Errorf("%s: %.400v", names[i], err)
		}
	}
}
