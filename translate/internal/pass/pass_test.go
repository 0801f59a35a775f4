package pass

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

func parse(t *testing.T) *ir.Module {
	m, err := ir.Parse("storage $out []u32 writable\nfunc Main() {\n  store $out[0] 1u\n  discard\n}")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRunChecksWhatPassesDeclare(t *testing.T) {
	Verify = true
	nothing := func(*ir.Module) {}
	first := Pass{Name: "first", Precedes: ir.LaidOut, Leaves: ir.InBounds, Run: nothing}
	second := Pass{Name: "second", Needs: ir.InBounds, Leaves: ir.LaidOut, Run: nothing}
	dropsStore := Pass{Name: "drop", KeepsEffects: true, Run: func(m *ir.Module) {
		m.Effects()
		m.Entry().Body.Instrs = nil
	}}
	for want, passes := range map[string][]Pass{
		"<nil>": {first, second},
		"pass second must run after phase in-bounds":                                  {second, first},
		"pass first must run before phase laid-out":                                   {first, second, first},
		"after pass idle: Main: this discard cannot remain in phase discards-lowered": {{Name: "idle", Leaves: ir.DiscardsLowered, Run: nothing}},
		"after pass drop: the effects of a function have changed":                     {dropsStore},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			Run(parse(t), passes...)
		}()
	}
}

func TestDump(t *testing.T) {
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	for patterns, dumps := range map[string]bool{"": false, "exits": false, "Other/*": false, "forward": true, "exits,Main/f*": true} {
		file, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
		if err != nil {
			t.Fatal(err)
		}
		os.Stderr = file
		t.Setenv("SHADERGEN_DUMP", patterns)
		m := parse(t)
		Run(m, Pass{Name: "forward", Run: func(*ir.Module) {}})
		file.Close()
		want := ""
		if dumps {
			want = "// Main after forward\n" + m.String() + "\n"
		}
		if got, _ := os.ReadFile(file.Name()); string(got) != want {
			t.Errorf("%q: got %q, want %q", patterns, got, want)
		}
	}
}
