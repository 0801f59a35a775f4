package lower

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/typesys"
)

const faulting = `package p

import "math"

type R struct{ X float32 }

func bitsOf(x float32) uint32 {
	return math.Float32bits(x)
}

//shader:compute 1
func F(r *R) { bitsOf(r.X) }
`

func TestFaultIsReportedWhereItHappens(t *testing.T) {
	cfg := load.Config{Dir: t.TempDir(), Env: append(os.Environ(), "GOWORK=off")}
	for name, text := range map[string]string{"go.mod": "module p\n\ngo 1.26\n", "p.go": faulting} {
		if err := os.WriteFile(filepath.Join(cfg.Dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	LoadHooks(&cfg)
	prog, err := load.Load(t.Context(), cfg, ".")
	if err != nil {
		t.Fatal(err)
	}
	iface, refusals := typesys.Describe(prog.Entries[0].Decl)
	if len(refusals) > 0 {
		t.Fatal(refusals)
	}
	defer func(h handler) { handlers["math.Float32bits"] = h }(handlers["math.Float32bits"])
	handlers["math.Float32bits"] = func(*lowerer, *ssa.Function, []value) value { panic("broken") }

	m, errs := Entry(prog, prog.Entries[0], iface, Options{})
	if m != nil || len(errs) != 1 {
		t.Fatalf("got the module %v and the errors %v, want only one error", m, errs)
	}
	for _, want := range []string{
		"p.go:8:25: internal error while compiling F: broken; this is a fault in shadergen, please report it",
		"p.go:12:22: F calls bitsOf",
	} {
		if !strings.Contains(errs.Error(), want) {
			t.Errorf("got %v\nwant %q", errs, want)
		}
	}
}
