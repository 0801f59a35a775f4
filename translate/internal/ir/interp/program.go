package interp

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A program is a module, with its values numbered, and the memory that its invocations share.
type program struct {
	*ir.Module
	funcs      map[*ir.Func]*function
	constants  map[*ir.Instr]ir.Value
	hasBarrier bool
	poisons    bool
	unsound    *ir.Instr // the first Assume that did not hold

	globals map[*ir.Var]ir.Value // tables, specialization constants and workgroup memory
	buffers map[*ir.Var][]byte

	promises []*ir.Instr // the Exact instructions, which poison refers to by number
}

func newProgram(m *ir.Module) *program {
	return &program{
		Module: m, funcs: map[*ir.Func]*function{}, constants: map[*ir.Instr]ir.Value{},
		globals: map[*ir.Var]ir.Value{}, buffers: map[*ir.Var][]byte{},
	}
}

type function struct {
	*ir.Func
	body    []node
	initial []ir.Value // a new frame's values: the parameters first, and the constants filled in
}

// A node is an instruction with the places of its operands in a frame.
type node struct {
	*ir.Instr
	slot     int
	args     []int // in the frame's values, or for a reference in its vars
	variable int   // of Var, if it is the function's own
	blocks   [][]node
	callee   *function
	poison   uint64      // what it yields if it is Exact and should not be
	within   map[int]int // for each step of the path that is a Within, the slot of its condition
}

// A frame is the state of one call.
type frame struct {
	*function
	values []ir.Value
	vars   []ir.Value // the locals, and then an entry for each parameter
}

func (p *program) newFrame(f *function) *frame {
	fr := &frame{f, slices.Clone(f.initial), make([]ir.Value, len(f.Locals)+len(f.Params))}
	for i, v := range f.Locals {
		fr.vars[i] = p.unstored(v.Type)
	}
	return fr
}

func (p *program) function(f *ir.Func) *function {
	if p.funcs[f] == nil {
		n := numberer{p, &function{Func: f}, map[*ir.Instr]int{}, map[*ir.Var]int{}}
		for i, v := range f.Locals {
			n.vars[v] = i
		}
		for i, param := range f.Params {
			n.slot(param)
			if param.Op == ir.OpRef {
				n.vars[param.Var] = len(f.Locals) + i
			}
		}
		n.fn.body = n.block(f.Body)
		p.funcs[f] = n.fn
	}
	return p.funcs[f]
}

func (p *program) constant(c *ir.Instr) ir.Value {
	if p.constants[c] == nil {
		p.constants[c] = ir.Flatten(nil, c)
	}
	return p.constants[c]
}

type numberer struct {
	*program
	fn    *function
	slots map[*ir.Instr]int
	vars  map[*ir.Var]int
}

func (n *numberer) slot(in *ir.Instr) int {
	slot, ok := n.slots[in]
	if !ok {
		slot = len(n.fn.initial)
		n.slots[in], n.fn.initial = slot, append(n.fn.initial, nil)
		if in.IsConst() {
			n.fn.initial[slot] = n.constant(in)
		}
	}
	return slot
}

func (n *numberer) block(b *ir.Block) []node {
	nodes := make([]node, len(b.Instrs))
	for i, in := range b.Instrs {
		nodes[i] = n.node(in)
	}
	return nodes
}

func (n *numberer) node(in *ir.Instr) node {
	out := node{Instr: in, slot: n.slot(in), variable: n.vars[in.Var], args: make([]int, len(in.Args))}
	for i, a := range in.Args {
		if a.Op == ir.OpRef {
			out.args[i] = n.vars[a.Var]
		} else {
			out.args[i] = n.slot(a)
		}
	}
	for i, step := range in.Path() {
		if step.Op == ir.OpWithin {
			if out.within == nil {
				out.within = map[int]int{}
			}
			out.within[i] = n.slot(step.Args[0])
		}
	}
	for _, b := range in.Blocks {
		out.blocks = append(out.blocks, n.block(b))
	}
	switch {
	case in.Op == ir.OpCall:
		out.callee = n.function(in.Callee)
	case in.Op == ir.OpBarrier:
		n.hasBarrier = true
	case in.Var != nil && in.Var.Space == ir.Table:
		n.globals[in.Var] = n.constant(in.Var.Init)
	case in.Exact:
		n.promises = append(n.promises, in)
		out.poison = neverStored + uint64(len(n.promises))
	}
	return out
}
