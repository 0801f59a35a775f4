package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// maxInstanceNodes bounds the syntax of all instances of generic functions and types
// together. go/ssa builds each that a function reaches, and their number can double
// with each level of calls, so they are counted beforehand.
const maxInstanceNodes = 1_000_000

// A term stands for a type. Identical types have one term.
type term struct {
	id      int
	spelled int  // its parts, with each defined type as a name and arguments
	parts   int  // those that a value holds
	open    bool // it has a type parameter in it, so go/ssa makes no instance for it
}

// A template is what an instance of a declaration has in common with the others.
type template struct {
	nodes int
	uses  []*ast.Ident // of generic functions and types
}

// An instanceCounter counts instances.
type instanceCounter struct {
	*loader
	templates map[*decl]template
	terms     map[string]*term
	added     []string // the keys in terms that the present declaration has caused
	pending   []instance
	nodes     int
	problem   string
}

// An instance is a declaration, and a term for each type parameter by its index.
type instance struct {
	*decl
	args []*term
}

// refuseInstances fails each declaration that leads to too many instances, or to
// too large a type, and reports whether there was any.
func (l *loader) refuseInstances() (refused bool) {
	c := instanceCounter{loader: l, templates: map[*decl]template{}, terms: map[string]*term{}}
	attempts := 0
	// go/ssa builds generic functions as they stand too. Callees come first, as refusing one spares its callers.
	for _, d := range slices.Backward(l.queue) {
		if d.node == nil || len(d.part.info.Instances) == 0 || len(d.errors()) > 0 {
			continue
		}
		for _, id := range c.template(d).uses {
			before := c.nodes
			c.added = c.added[:0]
			c.use(id, instance{decl: d})
			for i := 0; i < len(c.pending) && c.problem == ""; i++ {
				c.expand(c.pending[i])
			}
			if c.pending = c.pending[:0]; c.problem == "" {
				continue
			}
			d.fail(id.Pos(), l.errorf(id.Pos(), "this use of %s %s", id.Name, c.problem))
			for _, key := range c.added {
				delete(c.terms, key)
			}
			// Each attempt takes a while, so after a few the allowance counts as spent.
			if attempts++; attempts < 10 {
				c.nodes = before
			}
			c.problem, refused = "", true
			break
		}
	}
	return refused
}

func (c *instanceCounter) template(d *decl) template {
	t, ok := c.templates[d]
	if !ok {
		for n := range ast.Preorder(d.node) {
			t.nodes++
			if id, ok := n.(*ast.Ident); ok && d.part.info.Instances[id].Type != nil {
				t.uses = append(t.uses, id)
			}
		}
		c.templates[d] = t
	}
	return t
}

func (c *instanceCounter) spend(nodes int) {
	if c.nodes += nodes; c.nodes > maxInstanceNodes && c.problem == "" {
		c.problem = fmt.Sprintf("leads to too many instances of generic functions and types: together they have more than %d nodes of syntax; "+
			"look for generic code that instantiates other generic code with ever more types", maxInstanceNodes)
	}
}

func (c *instanceCounter) expand(in instance) {
	t := c.template(in.decl)
	c.spend(t.nodes)
	for _, id := range t.uses {
		c.use(id, in)
	}
}

// use counts the instance that id names within another.
func (c *instanceCounter) use(id *ast.Ident, in instance) {
	info := in.part.info
	fn, ok := info.Uses[id].(*types.Func)
	if !ok {
		c.term(info.Instances[id].Type, in.args)
		return
	}
	args := c.list(info.Instances[id].TypeArgs, in.args)
	if _, isNew := c.intern(position(fn.Pos()), args); isNew {
		c.enqueue(fn.Origin(), args)
	}
}

func (c *instanceCounter) enqueue(obj types.Object, args []*term) {
	if d := c.prog.decls[obj]; d != nil && len(d.errors()) == 0 && !anyOpen(args) {
		c.pending = append(c.pending, instance{d, args})
	}
}

func anyOpen(terms []*term) bool {
	return slices.ContainsFunc(terms, func(t *term) bool { return t.open })
}

func position(pos token.Pos) string { return strconv.Itoa(int(pos)) }

func (c *instanceCounter) list(list *types.TypeList, env []*term) (terms []*term) {
	for t := range list.Types() {
		terms = append(terms, c.term(t, env))
	}
	return terms
}

func (c *instanceCounter) intern(kind string, children []*term) (t *term, isNew bool) {
	key, spelled := []byte(kind), 1
	for _, child := range children {
		key, spelled = strconv.AppendInt(append(key, ' '), int64(child.id), 36), spelled+child.spelled
	}
	if t = c.terms[string(key)]; t != nil {
		return t, false
	}
	t = &term{id: len(c.terms), spelled: c.bounded(spelled), parts: 1, open: anyOpen(children)}
	c.terms[string(key)], c.added = t, append(c.added, string(key))
	c.spend(1 + len(children) + t.spelled/8) // each instance is named by its arguments in full
	return t, true
}

func (c *instanceCounter) bounded(parts int) int {
	if parts > maxTypeParts && c.problem == "" {
		c.problem = fmt.Sprintf("leads to a type that, written out in full, has more than %d parts; "+
			"look for generic code that passes on its type parameter twice over", maxTypeParts)
	}
	return min(parts, maxTypeParts)
}

// term returns the term for t, in which env gives the type parameters.
func (c *instanceCounter) term(t types.Type, env []*term) *term {
	var children []*term
	kind, holds := fmt.Sprintf("%T", types.Unalias(t)), false
	if c.problem != "" {
		return &term{}
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if t.Index() < len(env) {
			return env[t.Index()]
		}
		return &term{id: -1, spelled: 1, parts: 1, open: true}
	case *types.Named:
		return c.named(t, env)
	case *types.Basic:
		kind = t.Name()
	case *types.Array:
		kind, holds, children = fmt.Sprint("array", t.Len()), true, append(children, c.term(t.Elem(), env))
	case *types.Map:
		children = append(children, c.term(t.Key(), env), c.term(t.Elem(), env))
	case interface{ Elem() types.Type }:
		children = append(children, c.term(t.Elem(), env))
	case *types.Struct:
		for i := range t.NumFields() {
			kind, holds, children = kind+" "+t.Field(i).Name()+t.Tag(i), true, append(children, c.term(t.Field(i).Type(), env))
		}
	case *types.Interface:
		for m := range t.Methods() {
			kind, children = kind+" "+m.Name(), append(children, c.term(m.Type(), env))
		}
	case *types.Signature:
		kind += fmt.Sprint(t.Params().Len(), t.Variadic())
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				children = append(children, c.term(v.Type(), env))
			}
		}
	}
	out, isNew := c.intern(kind, children)
	for i := 0; isNew && holds && i < len(children); i++ {
		out.parts = c.bounded(out.parts + children[i].parts)
	}
	return out
}

// named returns the term for a defined type, and counts the methods of a new instance.
func (c *instanceCounter) named(t *types.Named, env []*term) *term {
	args, obj := c.list(t.TypeArgs(), env), t.Obj()
	isLocal := obj.Pkg() != nil && obj.Parent() != obj.Pkg().Scope()
	if isLocal && len(args) == 0 { // each instance of its function has its own
		args = env
	}
	out, isNew := c.intern(position(obj.Pos()), args)
	if isNew && !out.open {
		out.parts = c.term(t.Origin().Underlying(), args).parts
		for m := range t.Origin().Methods() {
			if len(args) > 0 {
				c.enqueue(m, args)
			}
		}
	}
	return out
}
