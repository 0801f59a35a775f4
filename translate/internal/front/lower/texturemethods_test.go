package lower

import (
	"go/importer"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/internal/gputype"
)

// The table does not read the names of parameters, which makes them a check of it.
func TestTextureMethodsMatchPackageGPU(t *testing.T) {
	pkg, err := importer.ForCompiler(token.NewFileSet(), "source", nil).Import(gputype.Path)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for _, name := range pkg.Scope().Names() {
		named, _ := pkg.Scope().Lookup(name).Type().(*types.Named)
		if named == nil {
			continue
		}
		texture, ok := gputype.Texture(named)
		for fn := range named.Methods() {
			method, known := textureMethods[fn.Name()]
			if !ok || !known {
				continue
			}
			var got, want []string
			for _, r := range method.rolesFor(texture) {
				got = append(got, r.String())
			}
			for p := range fn.Signature().Params().Variables() {
				switch p.Name() {
				case "f", "s":
				case "uv", "at":
					want = append(want, "coord")
				default:
					want = append(want, p.Name())
				}
			}
			if checked++; !slices.Equal(got, want) {
				t.Errorf("%s.%s: the table has %v, and the method takes %v", name, fn.Name(), got, want)
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d methods were checked", checked)
	}
}
