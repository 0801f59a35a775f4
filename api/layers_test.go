package api

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestProductDoesNotImportTheRig holds the rule that lets a path tell the two apart: the rig is what lies under a
// folder called testing. Tests may import it. Each system is loaded, since each has files of its own.
func TestProductDoesNotImportTheRig(t *testing.T) {
	isRig := func(path string) bool {
		return strings.HasPrefix(path, module) && strings.Contains(path+"/", "/testing/")
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		cfg := &packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports, Env: append(os.Environ(), "GOOS="+system)}
		all, err := packages.Load(cfg, module+"...")
		must(t, err)
		rigs := 0
		for _, p := range all {
			if isRig(p.PkgPath) {
				rigs++
				continue
			}
			for _, file := range p.GoFiles {
				read(t, file) // so that go test does not reuse a result from before an edit
			}
			for path := range p.Imports {
				if isRig(path) {
					t.Errorf("on %s, %s imports %s, which is part of the test rig", system, p.PkgPath, path)
				}
			}
		}
		if rigs == 0 || rigs == len(all) {
			t.Fatalf("%d of %d packages count as the rig", rigs, len(all))
		}
	}
}
