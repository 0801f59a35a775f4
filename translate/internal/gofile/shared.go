package gofile

import (
	"encoding/json"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/shadergen/shadergen/runtime/shader"
)

var moduleType = reflect.TypeFor[shader.Module]()

// sharedParts holds what several variants of one entry point have alike, which is written once, as a variable.
type sharedParts struct {
	uses      map[part]int
	variables map[part]string
	decls     []jen.Code
}

// A part is the value of a field of a module.
type part struct {
	field int
	json  string
}

// worthSharing is the length of a part from which a name is shorter.
const worthSharing = 80

func partOf(field int, value reflect.Value) part {
	text, _ := json.Marshal(value.Interface()) // a module is plain data
	return part{field, string(text)}
}

// newSharedParts returns nil for a module without variants.
func newSharedParts(m *shader.Module) *sharedParts {
	if m.Variants == nil {
		return nil
	}
	s := &sharedParts{uses: map[part]int{}, variables: map[part]string{}}
	summary := *m
	summary.Variants = nil
	for _, one := range append([]shader.Module{summary}, m.Variants.Modules...) {
		for field, value := range reflect.ValueOf(one).Fields() {
			s.uses[partOf(field.Index[0], value)]++
		}
	}
	return s
}

// variableFor returns the variable that holds the value of field i of a struct, or "" if that is written in place.
func (s *sharedParts) variableFor(w *writer, owner reflect.Type, i int, value reflect.Value) string {
	if s == nil || owner != moduleType || value.Type() == reflect.TypeFor[*shader.Variants]() {
		return ""
	}
	p, field := partOf(i, value), owner.Field(i)
	if s.uses[p] > 1 && len(p.json) >= worthSharing && s.variables[p] == "" {
		s.variables[p] = w.fresh(w.prefix + w.current.Name + "_" + field.Name)
		s.decls = append(s.decls, jen.Var().Id(s.variables[p]).Op("=").Add(w.verbatim(w.fieldValue(field, value, "\n"))))
	}
	return s.variables[p]
}
