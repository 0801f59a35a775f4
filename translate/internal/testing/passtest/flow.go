package passtest

import (
	"math/rand/v2"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// RandomFlow returns a program of nested constructs and jumps, in which each
// invocation stores a hash of the path that it took.
func RandomFlow(seed int) *Program {
	const invocations = 32
	f := flow{Program: New(invocations), rand: newRand(seed)}
	f.out = f.Slice("out", ir.Uint, Word, make([]byte, 4*invocations))
	f.hash = f.Func.NewLocal("hash", ir.Uint)
	f.Store(f.hash, f.Invocation())
	f.block(5)
	f.Store(f.out, f.Load(f.hash), f.Invocation())
	return f.Program
}

type flow struct {
	*Program
	rand      *rand.Rand
	out, hash *ir.Var
	exits     []ir.Instr // the jumps that may be made here
	budget    int        // the constructs so far
}

func (f *flow) mix(x *ir.Instr) {
	h := f.Binary(ir.OpAdd, f.Binary(ir.OpMul, f.Load(f.hash), f.Uint(0x9e3779b1)), x)
	f.Store(f.hash, h)
}

// choice returns a value below n that depends on the path so far.
func (f *flow) choice(n uint32) *ir.Instr {
	f.mix(f.Uint(f.rand.Uint32()))
	return f.Binary(ir.OpRem, f.Binary(ir.OpShr, f.Load(f.hash), f.Uint(20)), f.Uint(n))
}

func (f *flow) block(depth int) {
	for range 1 + f.rand.IntN(3) {
		if f.budget++; depth == 0 || f.budget > 60 {
			f.mix(f.Uint(f.rand.Uint32()))
			continue
		}
		switch f.rand.IntN(8) {
		case 0:
			f.mix(f.Uint(f.rand.Uint32()))
		case 1, 2:
			f.scope(depth)
		case 3:
			f.loop(depth)
		case 4:
			f.chain(f.choice(5), 0, depth)
		default:
			f.If(f.Binary(ir.OpEq, f.choice(3), f.Uint(0)), func() { f.arm(depth) }, pick(f.rand, nil, func() { f.arm(depth) }))
		}
	}
}

func (f *flow) arm(depth int) {
	if f.rand.IntN(3) > 0 {
		f.block(depth - 1)
	}
	switch n := f.rand.IntN(12); {
	case n == 0:
		f.Store(f.out, f.Load(f.hash), f.Invocation())
		f.Append(&ir.Instr{Op: ir.OpReturn})
	case n < 7 && len(f.exits) > 0:
		jump := pick(f.rand, f.exits...)
		f.Append(&jump)
	}
}

func (f *flow) chain(x *ir.Instr, n uint32, depth int) {
	if n == 4 {
		f.arm(1)
		return
	}
	cond := f.Binary(ir.OpEq, x, f.Uint(n))
	if f.rand.IntN(4) == 0 {
		cond = f.Binary(ir.OpOr, cond, f.Binary(ir.OpEq, x, f.Uint(f.rand.Uint32N(9))))
	}
	f.If(cond, func() { f.arm(min(depth, 2)) }, func() { f.chain(x, n+1, depth) })
}

func (f *flow) with(op ir.Op, target *ir.Instr, fill func()) {
	f.exits = append(f.exits, ir.Instr{Op: op, Target: target})
	fill()
	f.exits = f.exits[:len(f.exits)-1]
}

func (f *flow) scope(depth int) {
	f.Nest(ir.OpScope, func(scope *ir.Instr) {
		f.with(ir.OpBreak, scope, func() { f.block(depth - 1) })
	})
}

// loop counts to 3, in one of the ways that Go's loops arrive.
func (f *flow) loop(depth int) {
	counter := f.Func.NewLocal("i", ir.Uint)
	f.Store(counter, f.Uint(0))
	f.Nest(ir.OpLoop, func(loop *ir.Instr) {
		i := f.Load(counter)
		f.If(f.Binary(ir.OpGe, i, f.Uint(3)), func() { f.Jump(ir.OpBreak, loop) }, nil)
		f.mix(i)
		advance := func(from *ir.Instr) { f.Store(counter, f.Binary(ir.OpAdd, from, f.Uint(1))) }
		f.with(ir.OpBreak, loop, func() {
			switch f.rand.IntN(4) {
			case 0:
				advance(i)
				f.with(ir.OpContinue, loop, func() { f.block(depth - 1) })
				return
			case 1:
				f.block(depth - 1)
			case 2:
				f.If(f.Binary(ir.OpEq, f.choice(3), f.Uint(0)), func() { advance(i) }, nil)
				fallthrough
			default:
				f.scope(depth)
			}
			advance(pick(f.rand, i, f.Load(counter)))
			if f.rand.IntN(4) == 0 {
				f.mix(pick(f.rand, i, f.Load(counter)))
			}
		})
	})
}
