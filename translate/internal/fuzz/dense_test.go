package fuzz

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/randprog/dense"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/rig"
)

// fixedDense is how many programs TestDense runs without -programs.
const fixedDense = 200

// Dense programs are short enough to read as they are, so a failure is not shrunk.
func TestDense(t *testing.T) {
	pass.Verify = true
	defer func() { pass.Verify = false }()
	first, n, chosen := uint64(0), fixedDense, "interp-optimized"
	if *count > 0 {
		first, n, chosen = *firstSeed, *count, *names
	}
	executors, passed := openAll(t, chosen), map[string]int{}
	for done := 0; done < n; done += *batchSize {
		files := map[string]string{}
		for i := range min(*batchSize, n-done) {
			seed := first + uint64(done+i)
			files[fmt.Sprintf("p/p%d.go", seed)] = dense.Source(seed, fmt.Sprint("_", seed))
		}
		cases, err := rig.Build(t.Context(), rig.Config{Files: files, Targets: targetsOf(executors)})
		if err != nil || len(cases) != len(files) {
			t.Fatalf("%d programs gave %d cases: %v", len(files), len(cases), err)
		}
		for _, e := range executors {
			for i, err := range run(t.Context(), e, cases) {
				if err == nil {
					passed[e.Name]++
					continue
				}
				_, number, _ := strings.Cut(cases[i].Name, "_")
				seed, _ := strconv.ParseUint(number, 10, 64) // it was printed above
				t.Errorf("seed %d: %v\n%s", seed, err, dense.Source(seed, ""))
			}
		}
		t.Logf("passed: %v", passed)
	}
}
