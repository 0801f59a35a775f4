package conformance

import (
	"go/types"
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestEveryFunctionBesideGPUHasACase(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, modulePath+"/internal/testing/corpus")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the corpus:", err)
	}
	used, imported := slices.Collect(maps.Values(loaded[0].TypesInfo.Uses)), loaded[0].Types.Imports()
	for _, name := range []string{"colors", "noise", "octahedral", "quat", "random", "sdf"} {
		i := slices.IndexFunc(imported, func(p *types.Package) bool { return p.Path() == modulePath+"/runtime/"+name })
		if i < 0 {
			t.Fatalf("the corpus does not import %s", name)
		}
		for _, funcs := range exported(imported[i]) {
			for _, f := range funcs {
				if !slices.Contains(used, types.Object(f)) {
					t.Errorf("no case calls %s", f.FullName())
				}
			}
		}
	}
}
