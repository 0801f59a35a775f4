package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// The IR has no phis. Each becomes a variable or a cell, which is stored on
// every edge into its block and loaded at the head.

// The phis of one Go variable share an IR variable, so that the output has the source's variables.
type phiKey struct {
	declared token.Pos
	name     string
	typ      *ir.Type
}

// phiVar returns the IR variable of the Go variable that has this declaration.
func (l *lowerer) phiVar(declared token.Pos, name string, t *ir.Type) *ir.Var {
	f, key := l.frame, phiKey{declared, name, t}
	if f.vars[key] == nil {
		if !token.IsIdentifier(name) {
			name = ""
		}
		f.vars[key] = l.b.Func.NewLocal(name, t)
		f.vars[key].Pos = declared
	}
	return f.vars[key]
}

// firstCopy returns the loop variable that v is a later copy of, if one variable can serve for all.
func (f *frame) firstCopy(v ssa.Value) *ssa.Alloc {
	if first := f.copies[v]; first != nil && f.pools[first] == 0 {
		return first
	}
	return nil
}

func (l *lowerer) phi(phi *ssa.Phi) value {
	f := l.frame
	if first := f.firstCopy(phi); first != nil {
		c := f.cells[first]
		c.loopScope, c.merged = l.loopScope, true
		return f.values[first]
	}
	in, info := f.incoming[phi], l.info(phi.Type())
	differs := func(v value) bool { return info.form != plain || v.ir != in[0].ir }
	switch {
	case !f.node.isHeader() && !slices.ContainsFunc(in[1:], differs):
		return in[0]
	case info.form != plain:
		return l.loadCell(f.cells[phi], nil)
	case info.ir == nil:
		return value{}
	}
	return data(l.b.Load(l.phiVar(phi.Pos(), phi.Comment, info.ir)))
}

// feed stores a phi's value on one edge. A phi is loaded at the head of its
// block and used from there, so these stores cannot disturb each other.
func (l *lowerer) feed(phi *ssa.Phi, edge ssa.Value, loopsBack bool) {
	f := l.frame
	if f.firstCopy(phi) != nil {
		return
	}
	v := l.value(edge)
	f.incoming[phi] = append(f.incoming[phi], v)
	if info := l.info(phi.Type()); info.form == plain {
		if info.ir != nil {
			l.b.Store(l.phiVar(phi.Pos(), phi.Comment, info.ir), v.ir)
		}
		return
	}
	c := l.cellFor(phi, phi.Type(), phi.Comment)
	if !loopsBack { // it carries nothing into a later pass
		c.lifetime = l.loopScope
	}
	l.storeCell(c, nil, v)
}
