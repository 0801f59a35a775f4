package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"testing"
)

func TestCloneIsEqualAndApart(t *testing.T) {
	for _, path := range goFilesIn(".") {
		f, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		original := map[ast.Node]bool{}
		for n := range ast.Preorder(f) {
			original[n] = true
		}
		for _, d := range f.Decls {
			twin := cloneTree(d)
			if !reflect.DeepEqual(d, twin) {
				t.Errorf("%s: the copy of a declaration differs", path)
			}
			for n := range ast.Preorder(twin) {
				if original[n] {
					t.Fatalf("%s: a %T is shared", path, n)
				}
			}
		}
	}
}
