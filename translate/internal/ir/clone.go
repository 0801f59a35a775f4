package ir

import (
	"cmp"
	"slices"
)

// Clone returns a copy of m that passes can change for one target.
func (m *Module) Clone() *Module {
	c := cloner{vars: map[*Var]*Var{}, funcs: map[*Func]*Func{}}
	out := &Module{Info: m.Info, Fset: m.Fset, Phase: m.Phase, pool: m.pool, Globals: c.copyVars(m.Globals)}
	for _, f := range m.Funcs {
		c.funcs[f] = c.function(f)
		out.Funcs = append(out.Funcs, c.funcs[f])
	}
	return out
}

// Clone returns a copy of f that has the same globals and callees.
func (f *Func) Clone() *Func {
	return (&cloner{vars: map[*Var]*Var{}}).function(f)
}

// Copy returns a copy of b for the same function, and records in copies the copy of each instruction.
func (b *Block) Copy(copies map[*Instr]*Instr) *Block {
	out := &Block{}
	for _, old := range b.Instrs {
		in := *old
		copies[old], out.Instrs = &in, append(out.Instrs, &in)
		in.number, in.Args, in.Blocks, in.Target = 0, slices.Clone(old.Args), nil, cmp.Or(copies[old.Target], old.Target)
		for i, a := range in.Args {
			in.Args[i] = cmp.Or(copies[a], a)
		}
		if old.Texture != nil {
			in.Texture = new(*old.Texture)
		}
		for _, inner := range old.Blocks {
			in.Blocks = append(in.Blocks, inner.Copy(copies))
		}
	}
	return out
}

type cloner struct {
	instrs []Instr  // of one function, by the Note of the original
	lists  []*Instr // room for its operands and the contents of its blocks
	vars   map[*Var]*Var
	funcs  map[*Func]*Func
}

func (c *cloner) function(f *Func) *Func {
	g := &Func{Name: f.Name, Pos: f.Pos, Result: f.Result, Settled: f.Settled, Locals: c.copyVars(f.Locals)}
	c.reserve(f)
	for _, p := range f.Params {
		if p.Op == OpRef {
			g.Params = append(g.Params, c.copyVars([]*Var{p.Var})[0].Ref())
		} else {
			g.Params = append(g.Params, c.instr(p))
		}
	}
	g.Body = c.block(f.Body)
	g.numbered = int32(len(c.instrs))
	return g
}

// variable returns v's copy, or v if it is not copied.
func (c *cloner) variable(v *Var) *Var { return cmp.Or(c.vars[v], v) }

// reserve allocates at once what the copy of f needs.
func (c *cloner) reserve(f *Func) {
	instrs, operands := len(f.Params), 0
	for in := range f.Body.All() {
		instrs, operands = instrs+1, operands+len(in.Args)
	}
	c.instrs, c.lists = make([]Instr, 0, instrs), make([]*Instr, instrs+operands)
}

func (c *cloner) list(n int) (list []*Instr) {
	list, c.lists = c.lists[:n:n], c.lists[n:]
	return list
}

func (c *cloner) copyVars(vars []*Var) []*Var {
	out := make([]*Var, len(vars))
	for i, v := range vars {
		w := *v
		w.ref = nil
		out[i], c.vars[v] = &w, &w
	}
	return out
}

func (c *cloner) block(b *Block) *Block {
	out := &Block{Instrs: c.list(len(b.Instrs))}
	for i, in := range b.Instrs {
		out.Instrs[i] = c.instr(in)
	}
	return out
}

func (c *cloner) instr(in *Instr) *Instr {
	in.Note, c.instrs = len(c.instrs), append(c.instrs, *in)
	out := &c.instrs[in.Note]
	out.number, out.Args = int32(len(c.instrs)), c.list(len(in.Args))
	for i, a := range in.Args {
		switch a.Op {
		case OpConst:
			out.Args[i] = a
		case OpRef:
			out.Args[i] = c.variable(a.Var).Ref()
		default:
			out.Args[i] = &c.instrs[a.Note]
		}
	}
	switch out.Blocks = nil; {
	case in.Var != nil:
		out.Var = c.variable(in.Var)
	case in.Callee != nil:
		out.Callee = cmp.Or(c.funcs[in.Callee], in.Callee)
	case in.Target != nil:
		out.Target = &c.instrs[in.Target.Note]
	}
	if in.Texture != nil {
		t := *in.Texture
		t.Image.Var, t.Sampler.Var = c.variable(t.Image.Var), c.variable(t.Sampler.Var)
		out.Texture = &t
	}
	for _, b := range in.Blocks {
		out.Blocks = append(out.Blocks, c.block(b))
	}
	return out
}
