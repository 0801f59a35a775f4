package fuzz

import (
	"testing"

	"github.com/shadergen/shadergen/internal/randprog"
	"github.com/shadergen/shadergen/internal/toolchain"
)

// FXC gets each of these wrong without a workaround for which no short case is known.
// A change to the generator needs new seeds here.
func TestFXCWorkarounds(t *testing.T) {
	e := executor(t, newBench(t), "d3d11")
	toolchain.Check(t, e.Open())
	programs := []*randprog.Program{
		randprog.Generate(41773), randprog.Generate(90200), randprog.Generate(90893), // arrays in short loops
		randprog.Generate(700357), // a byte of a word, shifted
	}
	cases, err := build(t.Context(), programs, e)
	if err != nil {
		t.Fatal(err)
	}
	for i, err := range run(t.Context(), e, cases) {
		if err != nil {
			t.Errorf("seed %d: %.400v", programs[i].Seed, err)
		}
	}
}
