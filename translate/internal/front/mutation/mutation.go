// Package mutation finds the code that can change a package variable, or the memory that it leads to.
//
// It is a points-to analysis on go/ssa, by inclusion: it tells fields apart, and calls by their last
// few call sites, and takes no account of the order of statements or of array indices.
//
// It starts with only the functions that name the variable, and looks at more on demand. What it has not
// looked at is unknown memory, which remembers its origin: a call that was not entered, the callers of
// a function, or the other users of a package variable. If the variable's memory meets unknown memory, the
// origin is brought in and the analysis runs again. Where there is nothing to bring in, as with assembly,
// unsafe, reflection and code that does not compile, that counts as a write.
package mutation

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Write is a place where a variable changes, or goes where it cannot be followed.
type Write struct {
	Pos     token.Position
	How     string // completes "the variable ...", as in "is assigned to"
	Escapes bool   // it may not change there, but that cannot be shown

	// During is the place of an init function, or of a function that runs under a sync.Once, if the write is part of a
	// call of that. It is valid only if the same is true of all the variable's writes.
	During token.Position
	Once   bool // During is the latter. A variable has at most one such

	root token.Pos // the outermost function that the analysis has seen it in
}

// A Source supplies a program piece by piece. A declaration is known by the position of its name.
type Source interface {
	// AddUsers asks for the code that can name a variable, function or method.
	AddUsers(decl token.Pos)
	// AddBody asks for the body of a function.
	AddBody(decl token.Pos)
	// Code returns all that was asked for: the same Code as before, if there is nothing new.
	Code() *Code
}

// Code is part of a program. Its generic functions are instantiated, and its types have the [ReaderMethods].
type Code struct {
	Prog  *ssa.Program
	Funcs []*ssa.Function // the declared ones that have their bodies

	// Inits are the functions among Funcs that stand for initializers, with
	// the variable that each result goes to, or nil for a blank one.
	Inits map[*ssa.Function][]*ssa.Global

	Hidden   map[token.Pos][]Write // by declaration, the users that have no SSA form
	Standard map[*types.Package]bool
}

// Unreadable names the function without a body that takes the operands of code that does not compile.
const Unreadable = "unreadable$"

// InUnreadable is the How of a use in such code.
const InUnreadable = "is used by code that names C or a generated value, or does not compile,"

// Beyond these, a variable is taken to escape.
const (
	maxRounds = 200
	maxWork   = 1 << 24 // pointers copied and instructions of callees applied, in all rounds

	maxWorkAfterWrite = maxWork / 64 // the rest only completes the list
)

// Find returns the writes of each variable, in order of position. Initializing it is not one.
// A list that has no escape is complete.
func Find(src Source, variables []token.Pos) map[token.Pos][]Write {
	d := &demands{src: src, entered: map[origin]bool{}, traced: map[token.Pos]bool{}}
	var open []*subject
	for _, pos := range variables {
		s := &subject{demands: d, decl: pos, known: map[token.Pos]bool{}}
		s.trace(pos)
		open = append(open, s)
	}
	found := map[token.Pos][]Write{}
	for round := 0; len(open) > 0; round++ {
		g := solve(src.Code(), d)
		if src.Code() != g.Code { // it met a function whose body was left out
			continue
		}
		open = slices.DeleteFunc(open, func(s *subject) bool {
			writes, settled := s.judge(g)
			escapes := slices.ContainsFunc(writes, func(w Write) bool { return w.Escapes })
			if d.work > maxWork || !settled && (round > maxRounds || len(writes) > 0 && d.work > maxWorkAfterWrite) {
				escapes = true
				writes = append(writes, Write{Pos: g.Prog.Fset.Position(s.decl), How: "is shared with too much code to follow, from its declaration", Escapes: true})
			}
			slices.SortFunc(writes, func(a, b Write) int {
				return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.How, b.How))
			})
			found[s.decl] = writes
			return settled || escapes
		})
	}
	for _, pos := range variables {
		found[pos] = slices.Compact(placeInStartup(src, found[pos]))
	}
	return found
}

// demands are what the analysis has brought in. They outlast a round, so they are kept by position.
type demands struct {
	src     Source
	entered map[origin]bool    // calls
	traced  map[token.Pos]bool // variables and functions, all of whose users are in the Code
	work    int
}

// An origin says what to bring in to learn what some unknown memory is. For the zero origin there is nothing.
type origin struct {
	decl   token.Pos // a variable or function, or the function that holds the call
	call   token.Pos
	isCall bool
}
