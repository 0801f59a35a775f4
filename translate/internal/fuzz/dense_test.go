package fuzz

import (
	"slices"
	"testing"
	"time"

	"github.com/shadergen/shadergen/internal/randprog/dense"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/rig"
)

// fixedDense is how many programs TestDense runs without -programs.
const fixedDense = 200

func TestDense(t *testing.T) {
	pass.Verify = *count == 0 // long runs need the speed
	defer func() { pass.Verify = false }()
	first, n, chosen := uint64(0), fixedDense, "interp-optimized"
	if *count > 0 {
		first, n, chosen = *firstSeed, *count, *names
	}
	executors, passed := openAll(t, chosen), map[string]int{}
	for done := 0; done < n; done += *batchSize {
		var programs []dense.Program
		for i := range min(*batchSize, n-done) {
			programs = append(programs, dense.Generate(first+uint64(done+i)))
		}
		cases := buildDense(t, programs, executors...)
		for _, e := range executors {
			for i, err := range run(t.Context(), e, cases) {
				if err == nil {
					passed[e.Name]++
					continue
				}
				small, err := shrinkDense(t, e, programs[i], err)
				t.Errorf("seed %d: %v\n%s", first+uint64(done+i), err, small.Source(""))
			}
		}
		t.Logf("passed: %v", passed)
	}
}

func buildDense(t *testing.T, programs []dense.Program, executors ...*rig.Executor) []*rig.Case {
	cases, err := buildSources(t.Context(), len(programs), func(i int, suffix string) string { return programs[i].Source(suffix) }, executors)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func shrinkDense(t *testing.T, e *rig.Executor, p dense.Program, failure error) (dense.Program, error) {
	for deadline := time.Now().Add(*shrinkTime); time.Now().Before(deadline); {
		smaller := p.Smaller()
		if len(smaller) == 0 {
			break
		}
		errs := run(t.Context(), e, buildDense(t, smaller, e))
		i := slices.IndexFunc(errs, func(err error) bool { return symptom(err) == symptom(failure) })
		if i < 0 {
			break
		}
		p, failure = smaller[i], errs[i]
	}
	return p, failure
}
