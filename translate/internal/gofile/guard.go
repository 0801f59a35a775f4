package gofile

import (
	"fmt"
	"go/build/constraint"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/front/load"
)

// RenderGuard returns a file that is built, and does not compile, when build constraints select other files
// than those from which the entry points beside e were compiled. It returns nil if no build can do that.
func RenderGuard(w *load.Workspace, e *load.Entry, flavor stamp.Flavor) []byte {
	own := outputConstraint(e, flavor)
	known := map[string]bool{}
	if own != nil {
		known[own.String()] = true
	}
	var terms []constraint.Expr
	var files []string
	for _, f := range w.Selection(e) {
		term, name := constraintOf(f.Path, f.Syntax), f.Syntax.Name.Name+"/"+filepath.Base(f.Path)
		if term == nil || term.String() == "ignore" && !f.Built {
			continue
		}
		if f.Built {
			name = "with " + name
		} else {
			term, name = not(term), "without "+name
		}
		if !known[term.String()] {
			known[term.String()] = true
			terms, files = append(terms, term), append(files, name)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	when := not(all(terms))
	if own != nil {
		when = all([]constraint.Expr{own, when})
	}
	message := fmt.Sprintf("the shaders of %s were compiled %s, and this build selects other files: run go generate with its -tags, GOOS and GOARCH",
		filepath.Base(e.File), strings.Join(slices.Compact(files), ", "))
	return fmt.Appendf(nil, "%s\n\n//go:build %s\n\npackage %s\n\nvar _ struct{} = %q\n", stamp.Header, when, e.Pkg.Name(), message)
}

// not negates x. A build line may not have two ! in a row.
func not(x constraint.Expr) constraint.Expr {
	if negated, ok := x.(*constraint.NotExpr); ok {
		return negated.X
	}
	return &constraint.NotExpr{X: x}
}
