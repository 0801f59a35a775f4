package fuzz

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

// The programs in testdata/fxc are random ones that FXC gets wrong without a workaround, and for which no short case is known.
func TestFXCWorkarounds(t *testing.T) {
	e := executor(t, newBench(t), "fxc-wine")
	toolchain.Check(t, e.Open())
	files, err := filepath.Glob("testdata/fxc/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	cases, err := buildSources(t.Context(), len(files), func(i int, _ string) string {
		source, err := os.ReadFile(files[i])
		if err != nil {
			t.Fatal(err)
		}
		return string(source)
	}, []*rig.Executor{e})
	if err != nil {
		t.Fatal(err)
	}
	for i, err := range run(t.Context(), e, cases) {
		if err != nil {
			t.Errorf("%s: %.400v", cases[i].Name, err)
		}
	}
}
