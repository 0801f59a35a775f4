package load

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// selection follows s into its field or method of that name.
func (t *tracer) selection(s step, name string) {
	sel := s.up()
	candidates := []*ref{s.ref}
	if types.IsInterface(s.ref.typ) {
		candidates = t.concrete(s.ref)
	}
	for _, r := range candidates {
		if r == nil {
			continue
		}
		found, wrapped := t.search(sel, s.in, r, name), contains(r.typ, isWrapper)
		if found && !wrapped {
			continue
		}
		// The value has been given a type that the tracer does not know.
		methods := []node{t.spelledMethod(sel)}
		if methods[0].Node == nil {
			methods = slices.DeleteFunc(t.methodsIn(sel, name, !wrapped), func(m node) bool { return !t.mayReceive(m, r) })
		}
		if len(methods) > 0 || !found && sel.called().Node != nil {
			t.receiver(methods, sel, s.in, t.value(r))
		}
	}
}

// mayReceive reports whether r may have been converted to the type of the method m.
func (t *tracer) mayReceive(m node, r *ref) bool {
	typ := r.typ.Underlying()
	if p, ok := typ.(*types.Pointer); ok {
		typ = p.Elem().Underlying()
	}
	recv := fields(m.Node.(*ast.FuncDecl).Recv)
	if len(recv) == 0 {
		return false
	}
	_, isStruct := typ.(*types.Struct)
	_, isBasic := typ.(*types.Basic)
	switch t.underlying(node{m.text, unstar(recv[0].Type)}).Node.(type) {
	case *ast.StructType:
		return isStruct
	case *ast.ArrayType, *ast.MapType:
		return !isStruct && !isBasic
	case *ast.Ident:
		return isBasic
	}
	return true
}

func hasPointerReceiver(m node) bool {
	return slices.ContainsFunc(fields(m.Node.(*ast.FuncDecl).Recv), func(f *ast.Field) bool { return unstar(f.Type) != f.Type })
}

// search looks for a member in r and then in its embedded fields, by depth, as the language does.
func (t *tracer) search(sel node, in *call, r *ref, name string) bool {
	seen := map[types.Type]bool{}
	for queue := []*ref{r}; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0].typ] {
			seen[queue[0].typ] = true
			found, embedded := t.member(sel, in, queue[0], name)
			if found {
				return true
			}
			queue = append(queue, embedded...)
		}
	}
	return false
}

// member follows r into a field or method of its own. If it has none of that
// name, it returns the embedded fields in which to look next.
func (t *tracer) member(sel node, in *call, r *ref, name string) (found bool, embedded []*ref) {
	base := t.pointee(r)
	if base == nil {
		return true, nil
	}
	switch u := base.typ.Underlying().(type) {
	case *types.Interface:
		for m := range u.Methods() {
			if m.Name() == name {
				t.flow(node{sel.text, sel.Node.(*ast.SelectorExpr).X}, in, t.value(base))
				return true, nil
			}
		}
	case *types.Struct:
		for f := range u.Fields() {
			if f.Name() == name {
				t.flow(sel, in, t.ref(f.Type(), base.place, 0))
				return true, nil
			}
			if f.Embedded() {
				// A copy without pointers is searched too, as it may be what has the name.
				embedded = append(embedded, cmp.Or(t.ref(f.Type(), base.place, 0), &ref{typ: f.Type()}))
			}
		}
	}
	return t.method(sel, in, base, name), embedded
}

// method follows r into the method of that name that its type declares, if there is one.
func (t *tracer) method(sel node, in *call, r *ref, name string) bool {
	named, ok := types.Unalias(r.typ).(*types.Named)
	if !ok || t.prog.units[named.Obj().Pkg()] == nil {
		return false
	}
	// The usual case, such as a vector's method, needs no look at the syntax.
	for m := range named.Methods() {
		if _, isPointer := m.Signature().Recv().Type().Underlying().(*types.Pointer); m.Name() == name && !isPointer && t.value(r) == nil {
			return true
		}
	}
	// Methods that no shader reaches are only in the syntax.
	m := t.methodOf(t.prog.units[named.Obj().Pkg()], named.Obj().Name(), name)
	if m.Node == nil {
		return false
	}
	recv := t.value(r)
	if hasPointerReceiver(m) {
		recv = t.address(r)
	}
	t.receiver([]node{m}, sel, in, recv)
	return true
}

// methodOf returns the method of that name that u declares for the type. Its Node is nil if there is none.
func (t *tracer) methodOf(u *unit, typeName, name string) node {
	for _, m := range t.methods(name, t.viewOf(u)) {
		if u.index().unalias(receiverName(m.Node.(*ast.FuncDecl))) == typeName {
			return m
		}
	}
	return node{}
}

// receiver follows r into the methods that sel may denote.
func (t *tracer) receiver(methods []node, sel node, in *call, r *ref) {
	if site := sel.called(); site.Node != nil {
		t.enterAll(methods, site, -1, in, r)
		return
	}
	for _, m := range methods {
		if names := fieldNames(m.Node.(*ast.FuncDecl).Recv); r != nil && len(names) > 0 && names[0] != nil {
			t.local(node{m.text, names[0]}, nil, r) // a method value, called who knows where
		}
	}
}
