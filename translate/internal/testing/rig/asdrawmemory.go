package rig

// This file holds what stands in for the buffers of a dispatch that is drawn.

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
)

// A privateCopy is the local that holds an invocation's window. It is an array only if that has several elements.
type privateCopy struct {
	window
	buffer, local *ir.Var
	first         *ir.Instr // the index of its first element
	length        int       // of the slice
}

func (d *drawnDispatch) newCopy(b *ir.Builder, v *ir.Var, w window, invocation *ir.Instr) *privateCopy {
	c, t := &privateCopy{window: w, buffer: v, first: b.ExactOp(ir.OpMul, ir.Int, invocation, b.Int(w.step))}, v.Type
	if w.elements > 0 {
		if c.length, t = d.length(v), t.Elem; w.elements > 1 {
			t = b.Array(t, w.elements)
		}
	}
	c.local = b.Func.NewLocal(v.Name, t)
	return c
}

// each emits visit for each element of the window that the buffer has.
func (c *privateCopy) each(b *ir.Builder, visit func(inBuffer, inCopy []*ir.Instr)) {
	one := func(i *ir.Instr, inCopy ...*ir.Instr) {
		at := b.ExactOp(ir.OpAdd, ir.Int, c.first, i)
		b.If(b.Binary(ir.OpLt, at, b.Int(c.length)), func() { visit([]*ir.Instr{at}, inCopy) }, nil)
	}
	switch c.elements {
	case 0:
		visit(nil, nil)
	case 1:
		one(b.Int(0))
	default:
		b.For(b.Int(0), b.Int(c.elements), b.Int(1), func(i *ir.Instr) { one(i, i) })
	}
}

// access emits in on the copy, and sets strayed if its element is not there.
func (c *privateCopy) access(b *ir.Builder, in *ir.Instr, strayed *ir.Var) *ir.Instr {
	path := slices.Clone(in.Path())
	operands := in.Args[len(path):]
	if c.step > 0 {
		i := b.Unsigned(b.ExactOp(ir.OpSub, ir.Int, b.Bitcast(ir.Int, path[0]), c.first))
		path[0] = b.Min(i, b.Uint(uint32(c.elements-1)))
		b.Store(strayed, b.Binary(ir.OpOr, b.Load(strayed), b.Binary(ir.OpGe, i, b.Uint(uint32(c.elements)))))
	}
	if c.elements == 1 {
		path = path[1:]
	}
	if in.Op == ir.OpStore {
		pass.InRange(b.Store(c.local, operands[0], path...))
		return nil
	}
	old := pass.InRange(b.Load(c.local, path...))
	if in.Op == ir.OpAtomic {
		pass.InRange(b.Store(c.local, afterAtomic(b, in.Atomic(), old, operands), path...))
	}
	return old
}

// afterAtomic returns what an atomic operation leaves in place of old.
func afterAtomic(b *ir.Builder, op ir.AtomicOp, old *ir.Instr, operands []*ir.Instr) *ir.Instr {
	switch op {
	case ir.AtomicLoad:
		return old
	case ir.AtomicStore, ir.AtomicSwap:
		return operands[0]
	case ir.AtomicMin:
		return b.Min(old, operands[0])
	case ir.AtomicMax:
		return b.Max(old, operands[0])
	case ir.AtomicCompareSwap:
		return b.Select(b.Binary(ir.OpEq, old, operands[0]), operands[1], old)
	}
	return b.Binary([...]ir.Op{ir.AtomicAdd: ir.OpAdd, ir.AtomicAnd: ir.OpAnd, ir.AtomicOr: ir.OpOr, ir.AtomicXor: ir.OpXor}[op], old, operands[0])
}

// words is the memory as a fragment sees it: an image to read, and the one word that it may write.
type words struct {
	bases           map[int]int
	reader          *ir.Func
	address, result *ir.Var
}

func (d *drawnDispatch) newWords(m *ir.Module) *words {
	image := &ir.Var{Name: "memory", Space: ir.HandleSpace, Index: len(m.Info.Bindings) - 1}
	at := &ir.Instr{Op: ir.OpParam, Type: ir.Int, Name: "at"}
	f := &ir.Func{Name: "read_word", Params: []*ir.Instr{at}, Result: ir.Uint, Body: &ir.Block{}}
	m.Globals, m.Funcs = append(m.Globals, image), slices.Insert(m.Funcs, 0, f)

	b, vec4 := ir.NewBuilder(m, f), ir.Vector(ir.Float, 4)
	coord := b.Construct(ir.Vector(ir.Int, 2), b.Binary(ir.OpAnd, at, b.Int(memoryWidth-1)), b.Binary(ir.OpDiv, at, b.Int(memoryWidth)))
	texel := b.Append(&ir.Instr{Op: ir.OpTexture, Type: vec4, Args: []*ir.Instr{coord},
		Texture: &ir.Texture{Op: ir.TexLoad, Image: ir.Handle{Var: image}, Roles: []ir.Role{ir.RoleCoord}}})
	bytes := b.ExactOp(ir.OpConvert, ir.Vector(ir.Int, 4), b.Binary(ir.OpAdd, b.Binary(ir.OpMul, texel, b.Real(vec4, 255)), b.Real(vec4, 0.5)))
	word := b.Int(0)
	for i := range 4 {
		word = b.Binary(ir.OpOr, word, b.Binary(ir.OpShl, b.Extract(bytes, i), b.Uint(uint32(8*i))))
	}
	b.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{b.Unsigned(word)}})
	return &words{bases: d.bases, reader: f}
}

func (w *words) read(b *ir.Builder, at *ir.Instr) *ir.Instr {
	return b.Append(&ir.Instr{Op: ir.OpCall, Type: ir.Uint, Callee: w.reader, Args: []*ir.Instr{at}})
}

// replaceBuffers lays the storage buffers out as words, and puts w in their place.
func (w *words) replaceBuffers(m *ir.Module) {
	// The uniforms are for the back end to lay out, so they are hidden meanwhile.
	phase, layouts := m.Phase, map[*ir.Var]*shader.Type{}
	for _, v := range m.Globals {
		if v.Space != ir.Storage {
			layouts[v], v.Layout = v.Layout, nil
		}
	}
	m.Phase |= ir.HostValuesRead
	pass.Run(m, legalize.Layout(legalize.HLSLLayout))
	m.Phase = phase
	for v, layout := range layouts {
		v.Layout = layout
	}

	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Var == nil || in.Var.Space != ir.Storage {
			return b.Emit(in)
		}
		at := func(i int) *ir.Instr {
			return b.ExactOp(ir.OpAdd, ir.Int, b.Bitcast(ir.Int, in.Args[0]), b.Int(w.bases[in.Var.Index]+i))
		}
		write := func(i int, x *ir.Instr) {
			b.Store(w.result, b.Select(b.Binary(ir.OpEq, at(i), b.Load(w.address)), x, b.Load(w.result)))
		}
		switch {
		case in.Op == ir.OpAtomic:
			write(0, afterAtomic(b, in.Atomic(), b.Load(w.result), in.Args[1:]))
		case in.Op == ir.OpStore && in.Stored().Type.IsScalar():
			write(0, in.Stored())
		case in.Op == ir.OpStore:
			for i := range in.Stored().Type.Len {
				write(i, b.Extract(in.Stored(), i))
			}
		case in.Type.IsScalar():
			return w.read(b, at(0))
		default:
			lanes := make([]*ir.Instr, in.Type.Len)
			for i := range lanes {
				lanes[i] = w.read(b, at(i))
			}
			return b.Construct(in.Type, lanes...)
		}
		return nil
	})
	m.Globals = slices.DeleteFunc(m.Globals, func(v *ir.Var) bool { return v.Space == ir.Storage })
}
