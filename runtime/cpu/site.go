package cpu

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// On a GPU, lanes that part at a branch meet again where it ends. Compiled Go
// shows no branches, only the call stacks at which lanes wait, so this file
// works out from those, and from the loops in the source, which lanes are behind.

// A site is a call in a shader, with the calls that led to it.
type site struct {
	key    string          // the bytes of its return addresses
	frames []runtime.Frame // the user's, outermost first
	path   progress
	blind  bool // the source of some frame is not at hand; set with path
}

var machinery = []string{"runtime", "iter", "sync", "sync/atomic", reflect.TypeFor[site]().PkgPath(), reflect.TypeFor[gpu.Vec2]().PkgPath()}

func newSite(stack []uintptr) *site {
	s := new(site)
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if !slices.ContainsFunc(machinery, func(pkg string) bool { return strings.HasPrefix(f.Function, pkg+".") }) {
			s.frames = append(s.frames, f)
		}
	}
	slices.Reverse(s.frames)
	return s
}

func (s *site) String() string {
	if len(s.frames) == 0 {
		return "?"
	}
	f := s.frames[len(s.frames)-1]
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

// A progress is a point in a shader's run: the loops and calls around it, outermost first.
type progress []step

// A step is a loop that starts on a line, or a call on one.
type step struct {
	line int
	pc   uintptr // 0 for a loop
	pass int
}

func (p progress) compare(q progress) int {
	return slices.CompareFunc(p, q, func(a, b step) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.pc, b.pc), cmp.Compare(a.pass, b.pass))
	})
}

// progress returns s on the first pass of each of its loops. A nil site is the shader's start.
func (s *site) progress() progress {
	if s == nil {
		return nil
	}
	if s.path == nil {
		for _, f := range s.frames {
			loops := loopsIn(f.File)
			s.blind = s.blind || loops == nil && stamp.SourceOf(f.File) == "" // an adapter has no loops
			for _, l := range loops {
				if l.first <= f.Line && f.Line <= l.last {
					s.path = append(s.path, step{line: l.first})
				}
			}
			s.path = append(s.path, step{line: f.Line, pc: f.PC})
		}
	}
	return s.path
}

// advance returns the first time after p that a lane can be at s.
func (p progress) advance(s *site) progress {
	q := slices.Clone(s.progress())
	loop := -1
	for i := 0; i < min(len(p), len(q)) && p[i].line == q[i].line && p[i].pc == q[i].pc; i++ {
		q[i].pass = p[i].pass
		if q[i].pc == 0 {
			loop = i
		}
	}
	if loop >= 0 && q.compare(p) <= 0 {
		q[loop].pass++
	}
	return q
}

// wentBackBlind reports whether going from one site to the next means a pass of a loop that cannot be seen.
func wentBackBlind(from, to *site) bool {
	return from != nil && to.progress().compare(from.progress()) <= 0 && to.blind
}

// A span is a range of lines.
type span struct{ first, last int }

var loopCache sync.Map // from a file's name to its []span

// loopsIn returns the loops of a file, outer before inner, or nil if its source is not at hand.
func loopsIn(name string) []span {
	if loops, ok := loopCache.Load(name); ok {
		return loops.([]span)
	}
	var loops []span
	fset := token.NewFileSet()
	if file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution); err == nil {
		loops = []span{}
		for n := range ast.Preorder(file) {
			switch n.(type) {
			case *ast.ForStmt, *ast.RangeStmt:
				loops = append(loops, span{fset.Position(n.Pos()).Line, fset.Position(n.End()).Line})
			}
		}
	}
	loopCache.Store(name, loops)
	return loops
}
