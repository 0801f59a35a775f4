package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/txtar"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/diag"
)

// module writes an archive as the module m, and returns its directory.
func module(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	for _, f := range txtar.Parse([]byte("-- go.mod --\nmodule m\ngo 1.26\n" + archive)).Files {
		path := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, f.Data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func mustLoad(t testing.TB, cfg Config, archive string) *Program {
	t.Helper()
	cfg.Dir = module(t, archive)
	p, err := Load(t.Context(), cfg, ".")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *Program) member(name string) ssa.Member { return p.Entries[0].SSA.Pkg.Members[name] }

func (p *Program) opened() (paths []string) {
	for pkg := range p.units {
		paths = append(paths, pkg.Path())
	}
	slices.Sort(paths)
	return paths
}

func code(fn *ssa.Function) string {
	var b bytes.Buffer
	ssa.WriteFunction(&b, fn)
	return b.String()
}

func TestOnlyWhatIsReachedIsLoaded(t *testing.T) {
	p := mustLoad(t, Config{}, `
-- a.go --
package a

import (
	"fmt"
	"net/http"
	"os"

	"example.com/missing"
	. "m/dot"
	other "m/lib"
)

type R struct {
	N      int32
	Client *http.Client `+"`shader:\"-\"`"+`
}

func (r *R) Serve() { http.ListenAndServe("", nil) }

func serve() { new(R).Serve(); os.Exit(missing.Code); _ = MainShader; var _ int = "" }

func unclosed() {
	if true {

//shader:compute other.Size Rows, 2 // a comment
func Main(r *R) {
	serve := Twice(r.N)
	if serve < 0 {
		panic(fmt.Sprint(serve))
	}
	r.N = serve
}
-- a_shadergen.go --
-- new.go --
-- imports.go --
package a

import (
	"os

func other() {}
-- 0_shadergen.go --
<<<<<<< ours
`+stamp.Header+`
package other
-- dot/dot.go --
package dot

const Rows = 4.0

func Twice(x int32) int32 { return 2 * x }
-- lib/0_shadergen.go --
`+stamp.Header+`
package stale

import "m"
-- lib/lib.go --
package lib

const (
	Zero, One = iota * 4, iota
	Huge, _ int = 1 << 40, 0
	Skipped = iota * 2
	_
	Size
)
`)
	if got, want := p.opened(), []string{"m", "m/dot", "m/lib"}; !slices.Equal(got, want) {
		t.Errorf("opened %v, want %v", got, want)
	}
	if e := p.Entries[0]; e.WorkgroupSize != [3]uint32{8, 4, 2} || !strings.Contains(code(e.SSA), "Twice(") {
		t.Errorf("size %v, code:\n%s", e.WorkgroupSize, code(e.SSA))
	}
	if outputs := p.Packages[0].Outputs; len(outputs) != 2 || filepath.Base(outputs[0]) != "0_shadergen.go" {
		t.Errorf("outputs are %v", outputs)
	}
}

func TestPruningKeepsMeaning(t *testing.T) {
	p := mustLoad(t, Config{}, `
-- a.go --
package a

type Inner struct{ Size int }
type Outer struct{ Inner }
type Alias = Outer

func (Inner) Area() int { return 1 }
func (Alias) Area() int { return 2 }
func (Outer) Size() int { return 3 }
func (Outer) Mark()     {}
func (Outer) Error() string { return "" }
func (Outer) Unused()   {}

//shader:compute 1
func Main() {
	var o Outer
	_, _ = any(o).(interface{ Mark() })
	_, _ = any(o).(error)
	_ = o.Area() + o.Size()
}
`)
	var got []string
	for m := range p.member("Outer").Type().(*types.Named).Methods() {
		got = append(got, m.Name())
	}
	if want := []string{"Area", "Size", "Mark", "Error"}; !slices.Equal(got, want) {
		t.Errorf("methods are %v, want %v", got, want)
	}
}

func TestErrors(t *testing.T) {
	cases := []struct{ name, decls, want string }{
		{"body", `func body() { var x int = "s"; _ = x }`, `cannot use "s"`},
		{"typ", "type T struct{ U }\ntype U struct{ f nope }\nfunc typ() { var t T; _ = t.f.g + 1 }", "undefined: nope"},
		{"signature", "func bad() nada { panic(0) }\nfunc signature() { x := bad(); x.y++ }", "undefined: nada"},
		{"method", "type M int\nfunc (M) Get() nix { panic(0) }\nfunc method() { _ = M(0).Get() }", "undefined: nix"},
		{"variable", "var v = []int{nil}\nfunc variable() { _ = v }", "cannot use nil"},
		{"repeated", "const (\nA = iota + none\nB\n)\nfunc repeated() { _ = B }", "undefined: none"},
		{"wide", "func wide() { x := 1 << 63; _ = x }", "overflows"},
		{"syntax", "func typo() { 1 +* }\nfunc syntax() { typo() }", "syntax error"},
		{"shadow", "type S struct{}\nfunc (s *S) Run() { ) }\nfunc shadow() { new(S).Run() }", "syntax error"},
		{"twice", "func dup() {}\nfunc dup() {}\nfunc twice() { dup() }", "dup is declared twice"},
		{"embedded", "//go:embed a.go\nvar data string\nfunc embedded() { _ = data }", "filled by //go:embed"},
		{"absent", "func absent() { missing.F() }", "cannot import example.com/missing"},
		{"constraint", "func id[T ~int](T) {}\nfunc constraint() { id(1.5) }", "does not satisfy"},
		{"fine", "func fine() { body(); var _ [bits.UintSize - 64]int = [math.MaxInt - math.MaxInt64]int{} }", ""},
	}
	src := "-- a.go --\npackage a\nimport (_ \"embed\"; \"example.com/missing\"; \"math\"; \"math/bits\")\n"
	calls := ""
	for _, c := range cases {
		src, calls = src+c.decls+"\n", calls+c.name+"()\n"
	}
	p := mustLoad(t, Config{}, src+"//shader:compute 1\nfunc Main() {\n"+calls+"}\n")
	for _, c := range cases {
		fn := p.member(c.name).(*ssa.Function)
		got := diag.List(p.Errors(fn)).Error()
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || (fn.Blocks != nil) != (c.want == "") {
			t.Errorf("%s: has %d blocks and errors %q, want %q", c.name, len(fn.Blocks), got, c.want)
		}
	}
}

func TestDirectiveErrors(t *testing.T) {
	cases := [][2]string{
		{"// shader:compute 8\nfunc a() {}", `write "//shader:compute 8"`},
		{"//shader:vertex\ntype T struct{}", "stands on a type"},
		{"//shader:vertex\n\nfunc b() {}", "attached to no function"},
		{"func c() {\n//shader:vertex\n}", "inside a declaration"},
		{"//shader:compute 1\nfunc d[T any]() {}", "d is generic"},
		{"type G[T any] struct{}\n//shader:compute 1\nfunc (*G[T]) e() {}", "e is generic"},
		{"//shader:compute 1\n//shader:vertex\nfunc f() { _ = nothing }", "has one directive"},
		{"//shader:compute 1\nfunc init() {}", "named init"},
		{"//shader:compute 0\nfunc g() {}", "less than 1"},
		{"//shader:compute 64 64\nfunc h() {}", "64 by 64 is too large"},
		{"var n = 1\n//shader:compute n\nfunc i() {}", "not the name of a package-level constant"},
		{"const half = 0.5\n//shader:compute half\nfunc j() {}", "half is not an integer"},
		{"//shader:compute 1\nfunc k() { ( }", "a.go:33:14: syntax error"},
		{"//shader:compute 1\nfunc good() {}", "undefined: nothing"},
	}
	src := "-- a.go --\npackage a\n"
	for _, c := range cases {
		src += c[0] + "\n"
	}
	p, err := Load(t.Context(), Config{Dir: module(t, src)}, ".")
	list, _ := errors.AsType[diag.List](err)
	if len(list) != len(cases) || len(p.Entries) != 1 {
		t.Fatalf("got %d errors, want %d:\n%v", len(list), len(cases), err)
	}
	for _, c := range cases {
		if !strings.Contains(err.Error(), c[1]) {
			t.Errorf("no error says %q in:\n%v", c[1], err)
		}
	}
}

func TestUnusableFilesWithEntries(t *testing.T) {
	const entry = "\n//shader:compute 1\nfunc F() {}\n"
	for text, want := range map[string]string{
		"package b" + entry:              "b.go:1:9: this file is in package b, and a.go beside it is in package a",
		"package a\nimport (" + entry:    "b.go:4:1: syntax error",
		"pakcage a" + entry:              "b.go:1:1: syntax error",
		"\xff\xfep\x00a\x00c\x00k\x00\n": "UTF-16",
	} {
		_, err := Load(t.Context(), Config{Dir: module(t, "-- a.go --\npackage a\n-- b.go --\n"+text)}, ".")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestHooks(t *testing.T) {
	var prepared []string
	p := mustLoad(t, Config{
		Opaque:  func(path, recv, name string) bool { return path == "m" && recv == "T" && name == "Magic" },
		Support: map[string][]byte{"s.go": []byte("package support\nfunc Help() int { return 1 }")},
		Prepare: func(_ *types.Package, _ *types.Info, fn *ast.FuncDecl) { prepared = append(prepared, fn.Name.Name) },
	}, `
-- a.go --
package a

import "math"

type T struct{}

func (*T) Magic() { undefined() }

var (
	q, r        = pair()
	boxed, none any = 1.5, nil
	zero        int
)

func pair() (int, bool) { return 1, true }

//shader:compute 1
func (t *T) Run() { t.Magic(); _, _, _, _, _ = q, r, boxed, zero, math.Floor(1) }
`)
	if p.Entries[0].Name != "TRun" || p.Support.Func("Missing") != nil || slices.Contains(prepared, "Help") || p.Support.Func("Help").Blocks == nil {
		t.Errorf("entry %s, prepared %v", p.Entries[0].Name, prepared)
	}
	for _, name := range []string{"q$init", "boxed$init", "pair", "Run", "Help"} {
		if !slices.Contains(prepared, name) || slices.Contains(prepared, "Magic") {
			t.Errorf("prepared %v, want %s and not Magic", prepared, name)
		}
	}
	for name, want := range map[string]string{"r": "pair()", "boxed": "make any <- float64", "none": "return nil:any"} {
		fn, i := p.Initializer(p.member(name).(*ssa.Global))
		if !strings.Contains(code(fn), want) || (i == 1) != (name == "r") {
			t.Errorf("%s is result %d of\n%s", name, i, code(fn))
		}
	}
	if fn, _ := p.Initializer(p.member("zero").(*ssa.Global)); fn != nil {
		t.Errorf("zero has the initializer %v", fn)
	}
	arch := p.SSA.ImportedPackage("math").Const("haveArchFloor")
	if arch.Value.Value.String() != "false" {
		t.Error("math.Floor is in assembly")
	}
}

func TestLoopVariablesFollowGoVersion(t *testing.T) {
	const loop = "() { for i := 0; i < 2; i++ { keep(&i) } }\n"
	p := mustLoad(t, Config{}, "-- go.mod --\nmodule m\ngo 1.21\n"+
		"-- a.go --\npackage a\nfunc keep(*int) {}\n//shader:compute 1\nfunc Old"+loop+
		"-- b.go --\n//go:build go1.22\n\npackage a\n//shader:compute 1\nfunc New"+loop)
	for i, want := range []int{1, 2} {
		if text := code(p.Entries[i].SSA); strings.Count(text, "new int (i)") != want {
			t.Errorf("want %d copies of i in\n%s", want, text)
		}
	}
}

func TestEntriesInTests(t *testing.T) {
	p := mustLoad(t, Config{}, `
-- a.go --
package a

//shader:compute 1
func A() {}
-- a_test.go --
package a

var Exported = A

//shader:compute 1
func B() { A() }
-- x_test.go --
package a_test

import "m"

//shader:compute 1
func C() { a.Exported() }
`)
	var got []string
	for _, e := range p.Entries {
		got = append(got, e.Pkg.Name()+"."+e.Name)
	}
	if want := []string{"a.A", "a.B", "a_test.C"}; !slices.Equal(got, want) {
		t.Errorf("entries are %v, want %v", got, want)
	}
	if _, ok := p.Declared(p.Entries[0], "Exported"); !ok {
		t.Error("a test's variable is not seen from the package")
	}
	if _, ok := p.Declared(p.Entries[0], "C"); ok {
		t.Error("an external test's function is seen from the package")
	}
}

// TestResolve holds the scope rules against the type checker's, on real code.
func TestResolve(t *testing.T) {
	p := mustLoad(t, Config{Prepare: func(pkg *types.Package, info *types.Info, fn *ast.FuncDecl) {
		locals := resolve(fn)
		ast.Inspect(fn.Body, func(n ast.Node) bool {
			id, _ := n.(*ast.Ident)
			switch obj := info.Uses[id].(type) {
			case *types.Var, *types.Const, *types.TypeName:
				want, got := token.NoPos, token.NoPos
				if obj.Parent() == nil || locals[id] == id {
					break // a field or a selection
				}
				if obj.Parent() != pkg.Scope() && obj.Parent() != types.Universe {
					want = obj.Pos()
				}
				if locals[id] != nil {
					got = locals[id].Pos()
				}
				if got != want {
					t.Errorf("%s.%s: %s resolves to %d, want %d", pkg.Name(), fn.Name, id, got, want)
				}
			}
			return true
		})
	}}, `
-- a.go --
package a

import ("container/heap"; "go/parser"; "slices"; "strconv"; "sync/atomic")

//shader:compute 1
func Main() {
	parser.ParseExpr(strconv.FormatFloat(1, 'g', -1, 64))
	heap.Init(nil)
	slices.Sort([]int{})
	new(atomic.Pointer[int]).Load()
}
`)
	for _, d := range p.decls {
		if errs := d.errors(); len(errs) > 0 && !d.file.unit.isHostOnly() && !strings.HasPrefix(d.file.unit.PkgPath, "internal/") {
			t.Errorf("the standard library has errors: %v", errs)
		}
	}
}
