package ir

import (
	"go/token"

	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// A Builder appends instructions to a block, folding them as it goes, so its
// methods may return an existing value or a constant.
type Builder struct {
	*Module
	Func  *Func
	Block *Block

	// Pos and Site go on each instruction that has no position of its own.
	Pos  token.Pos
	Site *Site
}

// NewBuilder returns a builder that appends to f's body.
func NewBuilder(m *Module, f *Func) *Builder { return &Builder{Module: m, Func: f, Block: f.Body} }

// Emit folds in, and appends it unless that gave another value.
func (b *Builder) Emit(in *Instr) *Instr {
	if v := b.fold(in); v != nil {
		if v.Name == "" && v.InBlock() {
			v.Name = in.Name
		}
		return v
	}
	return b.Append(in)
}

// Append appends in as it is.
func (b *Builder) Append(in *Instr) *Instr {
	if in.Pos == token.NoPos {
		in.Pos, in.Site = b.Pos, b.Site
	}
	b.Block.Instrs = append(b.Block.Instrs, in)
	return in
}

// Op emits an operation that needs only a type and operands.
func (b *Builder) Op(op Op, t *Type, args ...*Instr) *Instr {
	return b.Emit(&Instr{Op: op, Type: t, Args: args})
}

// Unary emits Neg or Not.
func (b *Builder) Unary(op Op, x *Instr) *Instr { return b.Op(op, x.Type, x) }

// Binary emits arithmetic, logic, a shift or a comparison.
func (b *Builder) Binary(op Op, x, y *Instr) *Instr {
	if op.IsComparison() {
		return b.Op(op, x.Type.WithScalar(Bool), x, y)
	}
	return b.Op(op, x.Type, x, y)
}

// ExactOp emits an operation that the caller knows to need no guard.
func (b *Builder) ExactOp(op Op, t *Type, args ...*Instr) *Instr {
	return b.Emit(&Instr{Op: op, Type: t, Args: args, Exact: true})
}

// Not emits the complement of x.
func (b *Builder) Not(x *Instr) *Instr { return b.Unary(OpNot, x) }

// Select emits cond ? x : y.
func (b *Builder) Select(cond, x, y *Instr) *Instr { return b.Op(OpSelect, x.Type, cond, x, y) }

// Bitcast gives x's bits the type t.
func (b *Builder) Bitcast(t *Type, x *Instr) *Instr { return b.Op(OpBitcast, t, x) }

// Unsigned gives x's bits as unsigned integers of its width.
func (b *Builder) Unsigned(x *Instr) *Instr { return b.Bitcast(x.Type.WithKind(KindUint), x) }

// Convert gives the number x the type t, as a conversion does in Go.
func (b *Builder) Convert(t *Type, x *Instr) *Instr {
	if t.IsInteger() && x.Type.IsInteger() && bitSize(t) == bitSize(x.Type) {
		return b.Bitcast(t, x)
	}
	return b.Op(OpConvert, t, x)
}

// Construct builds a composite.
func (b *Builder) Construct(t *Type, members ...*Instr) *Instr {
	return b.Op(OpConstruct, t, members...)
}

// Extract returns member i of x.
func (b *Builder) Extract(x *Instr, i int) *Instr {
	return b.Emit(&Instr{Op: OpExtract, Type: x.Type.Member(i), Args: []*Instr{x}, Bits: uint64(i)})
}

// Swizzle returns the given components of the vector x.
func (b *Builder) Swizzle(x *Instr, lanes ...int) *Instr {
	if len(lanes) == 1 {
		return b.Extract(x, lanes[0])
	}
	in := &Instr{Op: OpSwizzle, Type: Vector(x.Type.Elem, len(lanes)), Args: []*Instr{x}}
	for i, lane := range lanes {
		in.Bits |= uint64(lane) << (2 * i)
	}
	return b.Emit(in)
}

// Apply emits an intrinsic whose result has type t.
func (b *Builder) Apply(fn *intrinsic.Intrinsic, t *Type, args ...*Instr) *Instr {
	return b.Emit(&Instr{Op: OpIntrinsic, Intrinsic: fn, Type: t, Args: args})
}

// Min emits the lesser of two integers or floats.
func (b *Builder) Min(x, y *Instr) *Instr {
	return b.pick(x, y, OpLt, intrinsic.SMin, intrinsic.UMin, intrinsic.Min)
}

// Max emits the greater of two integers or floats.
func (b *Builder) Max(x, y *Instr) *Instr {
	return b.pick(x, y, OpGt, intrinsic.SMax, intrinsic.UMax, intrinsic.Max)
}

func (b *Builder) pick(x, y *Instr, better Op, byKind ...*intrinsic.Intrinsic) *Instr {
	if x.Type == Double {
		return b.Select(b.Binary(better, x, y), x, y)
	}
	return b.Apply(byKind[x.Type.Scalar().Kind-KindInt], x.Type, x, y)
}

// Load reads v at path.
func (b *Builder) Load(v *Var, path ...*Instr) *Instr {
	return b.Emit(&Instr{Op: OpLoad, Var: v, Type: v.Type.At(path), Args: append([]*Instr(nil), path...)})
}

// Store writes x to v at path.
func (b *Builder) Store(v *Var, x *Instr, path ...*Instr) *Instr {
	return b.Emit(&Instr{Op: OpStore, Var: v, Args: append(path[:len(path):len(path)], x)})
}

// Length returns the number of elements in the buffer v.
func (b *Builder) Length(v *Var) *Instr { return b.Emit(&Instr{Op: OpLength, Type: Int, Var: v}) }

// In runs fill, if it is not nil, with block as the current one.
func (b *Builder) In(block *Block, fill func()) {
	if fill != nil {
		outer := b.Block
		b.Block = block
		fill()
		b.Block = outer
	}
}

// If emits a branch, or just one arm if cond is constant. Either arm may be nil.
func (b *Builder) If(cond *Instr, then, otherwise func()) {
	if cond.IsConst() {
		if cond.IsZero() {
			then = otherwise
		}
		b.In(b.Block, then)
		return
	}
	in := b.Append(&Instr{Op: OpIf, Args: []*Instr{cond}, Blocks: []*Block{{}, {}}})
	b.In(in.Blocks[0], then)
	b.In(in.Blocks[1], otherwise)
}

// Nest emits a Loop or a Scope, and fills its body.
func (b *Builder) Nest(op Op, fill func(self *Instr)) {
	in := b.Append(&Instr{Op: op, Blocks: []*Block{{}}})
	b.In(in.Blocks[0], func() { fill(in) })
}

// Jump emits a Break or a Continue.
func (b *Builder) Jump(op Op, target *Instr) { b.Append(&Instr{Op: op, Target: target}) }

// For emits "for i := from; i < to; i += step". The caller knows that i does not overflow.
func (b *Builder) For(from, to, step *Instr, body func(i *Instr)) {
	counter := b.Func.NewLocal("i", from.Type)
	b.Store(counter, from)
	b.Nest(OpLoop, func(loop *Instr) {
		i := b.Load(counter)
		b.If(b.Binary(OpGe, i, to), func() { b.Jump(OpBreak, loop) }, nil)
		body(i)
		b.Store(counter, b.ExactOp(OpAdd, i.Type, i, step))
	})
}
