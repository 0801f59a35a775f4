package load

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// outline lists each declaration of a file with its span, and counts those that were skipped at first.
func outline(text []byte, depth parseDepth) (all []string, lazy int) {
	s := &source{path: "a.go", text: text}
	f := &file{source: s, syntax: parse(1, s, depth)}
	w := &Workspace{Fset: token.NewFileSet()}
	for _, d := range w.declarations(f) {
		if d.skipped != nil {
			lazy++
			before := *d.names[0]
			if d.parseSkipped(); before != *d.names[0] {
				all = append(all, fmt.Sprint("misread ", before))
			}
		}
		if d.node == nil {
			all = append(all, "broken")
			continue
		}
		all = append(all, fmt.Sprint(d.recv, d.names, f.lines.Position(d.node.Pos()), f.lines.Position(d.node.End()), len(slices.Collect(ast.Preorder(d.node)))))
	}
	return all, lazy
}

func FuzzSkim(f *testing.F) {
	for _, decls := range []string{
		"func a() { _ = '}'; _ = \"}\\\"\"; _ = `\nfunc b() {}\n` /* } */ } // }\nfunc (t *T[A, B]) é() {}\r\nfunc (T) c() {}",
		"func a() {}; func b() {}\nfunc c() {} /*\n*/ func d() {}\nvar v =\nfunc (a int) T[int] {}\nfunc e()\n",
		"func (/* x */ t T) a() {}\nfunc (t (T)) b() {}\nfunc ( t T ) c() {}\nfunc (T[A, B]) d() {}\nfunc (t T,) e() {}\nfunc (t * T) f() {}",
		"func a() {\n//line b.go:7\n}\nfunc b() {}",
	} {
		f.Add([]byte("package p\n\n" + decls))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got, _ := outline(text, skimmed)
		if _, _, err := parseAt(1, "a.go", text, 0); err != nil {
			return
		}
		if want, _ := outline(text, whole); !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	})
}

func TestSkimAgreesWithParser(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "[ps]*", "*.go"))
	paths, skips := append(paths, goFilesIn("../../../../runtime/gpu")...), 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		got, lazy := outline(text, skimmed)
		if want, _ := outline(text, whole); !slices.Equal(got, want) {
			t.Errorf("%s: got %q\nwant %q", path, got, want)
		}
		skips += lazy
	}
	if skips < 500 {
		t.Errorf("only %d functions were skipped", skips)
	}
}
