package load

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
)

const mutationPrelude = `package a

import ("bytes"; "encoding/base64"; "encoding/binary"; "encoding/json"; "errors"; "fmt"; "os"; "slices"; "sort"; "m/lib")

type P struct{ X int; Next *P; List []int }
func (p P) Get() int   { return p.X }
func (p *P) Read() int { return p.X }
func (p *P) Bump()     { p.X++ }
func (p *P) Self() *P  { return p }
func (p P) Poke()      { p.List[0] = 1 }

type Wrap struct{ P }
type Ints []int
func (s Ints) Zero() { clear(s) }

type Shape interface{ Hit() int; Grow() }
type Ball struct{ R int }
func (b Ball) Hit() int { return b.R }
func (b Ball) Grow()    { b.R++ }
type Box struct{ W int }
func (b *Box) Hit() int { return b.W }
func (b *Box) Grow()    { b.W++ }

func sum(s []int) (n int) { for _, x := range s { n += x }; return }
func fill(s []int)        { for i := range s { s[i] = 1 } }
func same[T any](s T) T   { return s }
func two(s []int) (int, []int) { return 0, s }
func many(ps ...*int)     { *ps[0] = 1 }
func each(ps []P, f func(*P)) { for i := range ps { f(&ps[i]) } }
func apply(f func([]int), s []int) { f(s) }
func keep(dst [][]int, s []int) [][]int { return append(dst, s) }
func pointers(ps []P) func(func(int, *P) bool) { return func(yield func(int, *P) bool) { for i := range ps { yield(i, &ps[i]) } } }
func odd(seq func(func(int, *P) bool)) func(func(*P) bool) { return func(yield func(*P) bool) { for _, p := range seq { yield(p) } } }

type Named struct{ Shape; N int }
type Sly struct{ Shape }
func (s Sly) Stretch() { s.Grow() }
type Shadow struct{ *P }
func (s Shadow) Read() int { s.P.X++; return 0 }
type Quiet []int
func (Quiet) Wipe() {}
func (Quiet) Take([]int) {}

func pair(s []int) ([]int, []int) { return s, s[1:] }
func methods(p *P) (fs [2]func()) { return [2]func(){func() { p.Read() }, p.Bump} }
func grower(s Shape) func() { return func() { s.Grow() } }
func hitter(s Shape) func() int { return func() int { return s.Hit() } }
func built() (all []func() int) { add := func(p *P) { all = append(all, p.Read) }; add(&P{}); return }

func counter() func() int { n := 0; return func() int { n++; return n } }
`

func TestMutation(t *testing.T) {
	const ints, slice, ps, shapes = "[3]int{}", "[]int{1}", "[2]P{}", "[]Shape{Ball{}, &Box{}}"
	// In each case V is the variable, and the code is the body of a function that no shader reaches.
	cases := []struct{ init, code, want string }{
		{ints, "_ = V[0] + len(V); c := V; c[0] = 1", ""},
		{ints, "V := [1]int{}; V[0] = 1", ""},
		{ints, "func(V []int) { V[0] = 1 }(nil); _ = struct{ V int }{V: 1}", ""},
		{ints, "_ = sum(V[:]); fmt.Println(V, V[:], &V)", ""},
		{ints, "s := same(V[:]); _ = s[0]; s = nil; u := same([]int{1}); u[0] = 2", ""},
		{slice, "c := slices.Clone(V); c[0] = 1; d := append([]int(nil), V...); copy(d, V)", ""},
		{slice, "_ = slices.Max(V) + lib.Sum(V); f := func(s []int) int { return s[0] }; f(V)", ""},
		{ps, "p := &V[1]; _ = p.X + p.Get() + V[0].Read() + V[0].Self().X", ""},
		{ps, "c := V[0]; c.X = 1; c.Bump()", ""},
		{shapes, "for _, s := range V { s.Hit() }", ""},
		{shapes, "type hit struct{ ShapeV Shape }; var h hit; h.ShapeV = V[0]; h.ShapeV.Hit(); _ = hit{V[1]}", ""},
		{"[]Shape{Ball{}}", "V[0].Grow(); all := map[int]Shape{}; all[0] = V[0]", ""},
		{"sum", "f := V; os.Exit(f(nil)); lib.Keep = V", ""},
		{slice, "_ = lib.Row(V).First(); var r lib.Row = V; r.First()", ""},
		{shapes, "n := Named{V[1], 1}; n.N = n.Hit() + n.Shape.Hit(); all := []Named{{Shape: V[0]}}; all[0].Hit()", ""},
		{slice, "var all [2][]int; all[0] = V; _ = all[0][0]; all[1] = nil; more := make([][]int, 1); more[0] = V; copy(more, all[:])", ""},
		{ps, "var s struct{ topV [4]*P }; s.topV[0] = &V[0]; _ = s.topV[0].X; var room [4]*P; _ = append(room[:0], &V[1])[0].X", ""},
		{slice, "_ = keep(nil, V)[0][0]; type list struct{ ofV [][]int }; l := list{nil}; l.ofV = append(l.ofV, V)", ""},
		{"[]*P{{}}", "_ = slices.Concat(V, V)[0].X; c := slices.Clone(V); c[0] = nil", ""},
		{ps, "each(V[:], func(p *P) { _ = p.X }); each(nil, func(p *P) { p.X = 1 })", ""},
		{ps, "for _, p := range pointers(V[:]) { _ = p.X }; for _, p := range pointers(nil) { p.X = 1 }", ""},
		{ps, "seq := odd(pointers(V[:])); for p := range seq { _ = p.X }; for c := range slices.Chunk(V[:], 1) { _ = c[0] }", ""},
		{slice, "var q Quiet; q.Take(V); _ = append(V, 1); append(V, 2)[0] = 3", ""},
		{"[]byte{1}", "binary.Append(nil, binary.BigEndian, V); json.NewEncoder(os.Stdout).Encode(V)", ""},
		{ints, "_ = append(V[:1:1], 1); _ = append(V[1:len(V):len(V)], 1)", ""},
		{ps, "var p *P; func(out **P) { *out = &V[0] }(&p); _ = p.X", ""},
		{ps, "var s Shadow; s.P = &V[0]; _ = s.X + s.Get()", ""},
		{slice, "h := struct{ totalV func([]int) int }{sum}; h.totalV(V)", ""},

		{ints, "V = [3]int{}", "is assigned to"},
		{ints, "{ V := 1; _ = V }; (V[1]) += 2", "is assigned to"},
		{ints, "V[0]--", "is changed by --"},
		{ints, "for V[0] = range 3 {}", "range clause"},
		{ints, "clear(V[:])", "by clear"},
		{slice, "copy(V[1:], []int{1})", "by copy"},
		{slice, "_ = append(V[:0], 1)", "by append"},
		{ints, "p := &V; q := &p; r := *q; r[0] = 1", "is assigned to"},
		{ints, "*(*[1]int)(V[:]) = [1]int{}", "is assigned to"},
		{ints, "f := fill; p := &f; (*p)(V[:])", "is shared with (*p)"},
		{ints, "fill(V[:])", "is assigned to"},
		{ints, "same(V[:])[0] = 1", "is assigned to"},
		{ints, "_, s := two(V[:]); s[0] = 1", "is assigned to"},
		{ints, "many(&V[0])", "is assigned to"},
		{ints, "Ints(V[:]).Zero()", "by clear"},
		{ints, "var s Ints = V[:]; s.Zero()", "by clear"},
		{ints, "for _, p := range []*int{&V[0]} { *p = 1 }", "is assigned to"},
		{ints, "get := func() (p *int) { p = &V[0]; return }; *get() = 1", "is assigned to"},
		{ints, "type box struct{ dataV []int }; b := box{V[:]}; b.dataV[0] = 1", "is assigned to"},
		{ints, "var x any = &V[0]; switch p := x.(type) { case *int: *p = 1 }", "is assigned to"},
		{ints, "var all [1][]int; p := &all; all[0] = V[:]; p[0][0] = 1", "is assigned to"},
		{ints, "var all [1][][]int; all[0][0] = V[:]", "stored where"},
		{slice, "a := make([][]int, 1); var b [][]int; b = a; b[0] = V; a[0][0] = 1", "is assigned to"},
		{slice, "a, b := make([][]int, 1), [][]int{}; p := &b; *p = a; b[0] = V; a[0][0] = 1", "stored where"},
		{slice, "for _, b := range [][][]int{} { b[0] = V }", "stored where"},
		{slice, "var room [1][]int; _ = append(room[:0], V); room[0][0] = 1", "is assigned to"},
		{slice, "var room [1][]int; keep(same(room[:0]), V); room[0][0] = 1", "is assigned to"},
		{slice, "var room [1][]int; copy(room[:], [][]int{V}); room[0][0] = 1", "is assigned to"},
		{slice, "type list struct{ ofV [][]int }; var room [1][]int; l := []list{{room[:]}}; l[0].ofV[0] = V; room[0][0] = 1", "is assigned to"},
		{slice, "m := map[int][]int{}; m[0] = V; m[0][0] = 1", "is assigned to"},
		{ints, "var f func([]int); f = fill; f(V[:])", "is assigned to"},
		{ints, "for _, f := range []func([]int){fill} { f(V[:]) }", "is shared with f"},
		{ints, "apply(lib.Fill, V[:])", "is assigned to"},
		{ints, "apply(lib.Filler(), V[:])", "is assigned to"},
		{ints, "apply(lib.Row{}.Take, V[:])", "is shared with f"},
		{ps, "each(V[:], func(p *P) { p.X = 1 })", "is assigned to"},
		{ps, "each(V[:], (*P).Bump)", "is shared with f"},
		{ps, "var last *P; each(V[:], func(p *P) { last = p }); last.X = 1", "is assigned to"},
		{ps, "for _, p := range pointers(V[:]) { p.X = 1 }", "is assigned to"},
		{ps, "seq := odd(pointers(V[:])); seq(func(p *P) bool { p.X = 1; return true })", "is assigned to"},
		{ps, "_ = []any{pointers(V[:])}", "by a function value"},
		{slice, "for c := range slices.Chunk(V, 1) { c[0] = 1 }", "is assigned to"},
		{slice, "append(V, []int{}...)[0] = 1", "is assigned to"},
		{"[]byte{1}", "binary.Encode(V, binary.BigEndian, uint8(1))", "within binary.Encode"},
		{"[]byte{1}", "base64.StdEncoding.Encode(V, nil)", "is shared with"},
		{ints, "_ = append(V[:1:2], 1)", "by append"},
		{"make([]int, 1, 2)", "_ = append(V, 1)", "by append"},
		{"[]*P{{}}", "append(V, nil)[0].X = 1", "is assigned to"},
		{ps, "var p *P; func(out **P) { *out = &V[0] }(&p); p.X = 1", "is assigned to"},
		{ps, "out := new(*P); other := out; *out = &V[0]; (*other).X = 1", "is assigned to"},
		{ps, "for _, out := range []**P{} { *out = &V[0] }", "stored where"},
		{ps, "var s Shadow; s.P = &V[0]; s.Read()", "is changed by ++"},
		{slice, "h := struct{ totalV func([]int) }{}; h.totalV = fill; h.totalV(V)", "is assigned to"},
		{slice, "var r lib.Row; r.Take(V)", "by clear"},
		{slice, "lib.Row(V).Wipe()", "by clear"},
		{slice, "lib.Row{}.Take(V)", "by clear"},
		{shapes, "Named{V[1], 1}.Grow()", "is changed by ++"},
		{shapes, "n := &Named{Shape: Named{Shape: V[1]}}; n.Shape.(Named).Shape.Grow()", "is changed by ++"},
		{shapes, "Sly{V[1]}.Stretch()", "is changed by ++"},
		{shapes, "n := &Named{}; n.Shape = V[1]", "stored where"},
		{shapes, "s := V[1]; for range 2 { s = Named{s, 0} }; s.Grow()", "is "},
		{ps, "Shadow{&V[0]}.Read()", "is changed by ++"},
		{ints, "fmt.Sscan(\"1\", &V[0])", "is shared with fmt.Sscan"},
		{slice, "slices.Reverse(V)", "is assigned to, within slices.Reverse,"},
		{slice, "sort.Ints(V)", "is "},
		{slice, "lib.Fill(V)", "is assigned to"},
		{ps, "V[0].Bump()", "is changed by ++"},
		{ps, "f := V[0].Bump; f()", "is changed by ++"},
		{ps, "(*P).Bump(&V[0])", "is changed by ++"},
		{ps, "V[0].Self().X = 1", "is assigned to"},
		{ps, "for _, p := range V { p.Next.X = 1 }", "is assigned to"},
		{ps, "c := V[0]; c.Poke()", "is assigned to"},
		{ps, "type w struct{ *P }; w{&V[0]}.X = 1", "is assigned to"},
		{"Wrap{}", "V.Bump()", "is changed by ++"},
		{"struct{ Shape }{&Box{}}", "V.Grow()", "is changed by ++"},
		{shapes, "for _, s := range V { s.Grow() }", "is changed by ++"},
		{shapes, "if b, ok := V[1].(*Box); ok { b.W = 1 }", "is assigned to"},
		{"methods(&P{})", "V[1]()", "captured variable"},
		{"grower(&Box{})", "V()", "captured variable"},
		{"P{List: []int{1}}.Poke", "V()", "captured variable"},
		{"hitter(&Box{})", "V()", ""},
		{"built()", "V[0]()", ""},
		{`errors.New("")`, "make(chan error, 1) <- V", ""},
		{"[]byte{1}", "bytes.IndexByte(V, 1)", ""},
		{"counter()", "V()", "captured variable"},
		{ints, "}\nfunc init() { V[0] = 1", "is assigned to"},
		{ints, "}\nvar viewV = V[:]\nfunc _() { viewV[0] = 1", "is assigned to"},
		{ints, "}\nvar _ = func() int { V[0] = 1; return 0 }()\nfunc _() {", "is assigned to"},
		{ints, "}\nfunc atV() *int { return &V[0] }\nfunc _() { *atV() = 1", "is assigned to"},
		{ints, "V[0] = = 1", "syntax error"},
	}
	src, uses := mutationPrelude, ""
	for i, c := range cases {
		name := fmt.Sprintf("v%03d", i)
		src += strings.ReplaceAll("var V = "+c.init+"\nfunc _() { "+c.code+" }\n", "V", name)
		uses += "_ = " + name + "\n"
	}
	p := mustLoad(t, Config{}, "-- a.go --\n"+src+`
var read, written [1]int
var whole, tail = pair([]int{1, 2})
func _() { lib.Theirs[0] = 1; whole[1] = 3 }

//shader:compute 1
func Main() {
_, _, _, _, _, _ = read, written, tail, lib.Theirs, lib.Own, lib.Tested
`+uses+`}
-- a_test.go --
package a

import "testing"

func TestA(t *testing.T) { t.Errorf("%v", read[:]); written[0] = 1 }
-- lib/lib.go --
package lib

var Theirs, Own, Tested [1]int
var Keep func([]int) int

func Set()            { Own[0] = 1 }
func Fill(s []int)    { s[0] = 1 }
func Sum(s []int) int { return s[0] }
func Filler() func([]int) { return Fill }

type Row []int
func (r Row) First() int { return r[0] }
func (r Row) Wipe()      { clear(r) }
func (Row) Take(s []int) { clear(s) }
-- lib/lib_test.go --
package lib

func init() { Tested[0] = 1 }
`)
	check := func(what string, g ssa.Member, want string) {
		where, how, ok := p.Mutation(g.(*ssa.Global), p.Entries[0].Pkg)
		if ok != (want != "") || !strings.Contains(how, want) || ok != where.IsValid() {
			t.Errorf("%s: got %q at %v, want %q", what, how, where, want)
		}
	}
	for i, c := range cases {
		check(c.code, p.member(fmt.Sprintf("v%03d", i)), c.want)
	}
	lib := p.SSA.ImportedPackage("m/lib")
	check("written through its sibling", p.member("tail"), "may share memory with whole, which is assigned to")
	check("read by a test", p.member("read"), "")
	check("written by a test", p.member("written"), "is assigned to")
	check("written by the shader's package", lib.Var("Theirs"), "is assigned to")
	check("written by its own package", lib.Var("Own"), "is assigned to")
	check("written by its own package's test", lib.Var("Tested"), "")
}

// After many questions the files are indexed, which must not change the answers.
func TestMutationAmongManyVariables(t *testing.T) {
	const n = 120
	var uses, archive string
	for i := range n {
		uses += fmt.Sprintf("_ = é%d\n", i)
		archive += fmt.Sprintf("-- v%d.go --\npackage a\nvar é%[1]d int32\nfunc set%[1]d() { é%d++ }\n", i, i/2*2)
	}
	p := mustLoad(t, Config{}, archive+"-- a.go --\npackage a\n//shader:compute 1\nfunc F() {\n"+uses+"}\n")
	for i := range n {
		if _, _, changes := p.Mutation(p.member(fmt.Sprint("é", i)).(*ssa.Global), p.Entries[0].Pkg); changes != (i%2 == 0) {
			t.Errorf("variable %d: changes is %v", i, changes)
		}
	}
}
