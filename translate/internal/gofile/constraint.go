package gofile

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/front/load"
)

// outputConstraint returns the condition under which the file that is generated for e is built, or nil if it always is.
func outputConstraint(e *load.Entry, flavor stamp.Flavor) constraint.Expr {
	own, _ := flavor.Constraint() // Config.Validate has parsed it
	return all(slices.DeleteFunc([]constraint.Expr{constraintOf(e.File, e.Syntax), own}, func(x constraint.Expr) bool { return x == nil }))
}

// constraintOf returns the condition under which the file at path is built, or nil
// if it always is. A generated file's name implies none, so all is spelled out.
func constraintOf(path string, f *ast.File) constraint.Expr {
	terms := written(f)
	for _, tag := range impliedByName(filepath.Base(path)) {
		terms = append(terms, &constraint.TagExpr{Tag: tag})
	}
	if slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		terms = append(terms, &constraint.TagExpr{Tag: "cgo"})
	}
	return all(terms)
}

// all joins terms with &&. It returns nil for none.
func all(terms []constraint.Expr) (joined constraint.Expr) {
	for _, term := range terms {
		if joined == nil {
			joined = term
		} else {
			joined = &constraint.AndExpr{X: joined, Y: term}
		}
	}
	return joined
}

// written returns the //go:build line of f, or else its // +build lines.
func written(f *ast.File) (terms []constraint.Expr) {
	for _, group := range f.Comments {
		for _, c := range group.List {
			if c.Pos() > f.Package {
				return terms
			}
			expr, err := constraint.Parse(c.Text)
			if err == nil && constraint.IsGoBuild(c.Text) {
				return []constraint.Expr{expr}
			} else if err == nil && group != f.Doc {
				terms = append(terms, expr)
			}
		}
	}
	return terms
}

// impliedByName returns the operating system and architecture that a file's name
// ends in. Package build keeps their lists to itself, so it is asked by example.
func impliedByName(name string) []string {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	port := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	for _, word := range slices.Backward(words) {
		if matches, _ := port.MatchFile("", stem+".go"); matches {
			break
		}
		port.BuildTags = append(port.BuildTags, word)
	}
	slices.Reverse(port.BuildTags)
	return port.BuildTags
}
