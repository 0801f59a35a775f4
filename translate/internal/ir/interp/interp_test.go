package interp_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func TestEvaluate(t *testing.T) {
	const n = 100_000
	p := passtest.New(1)
	table := p.Func.NewLocal("table", p.Array(ir.Uint, n+1))
	p.For(p.Uint(0), p.Uint(n), p.Uint(1), func(i *ir.Instr) { p.Store(table, p.Binary(ir.OpMul, i, i), i) })
	locals, _, err := interp.Evaluate(p.Module, p.Func, 10*n)
	if err != nil {
		t.Fatal(err)
	}
	if got := locals[table]; got[n-1] != (n-1)*(n-1)%(1<<32) || got[n] != 0 {
		t.Errorf("the table ends in %v", got[n-1:])
	}
	if _, _, err := interp.Evaluate(p.Module, p.Func, n); !errors.Is(err, interp.ErrTooLong) {
		t.Errorf("with too few steps: %v", err)
	}
}

func TestBarrierAndAtomics(t *testing.T) {
	p := passtest.New(4)
	out := p.Slice("out", ir.Uint, passtest.Word, make([]byte, 4*5))
	shared := &ir.Var{Name: "shared", Space: ir.Workgroup, Type: p.Array(ir.Uint, 4)}
	p.Globals = append(p.Globals, shared)
	i := p.Invocation()
	p.Store(shared, i, i)
	p.Append(&ir.Instr{Op: ir.OpBarrier})
	p.Store(out, p.Load(shared, p.Binary(ir.OpSub, p.Uint(3), i)), i)
	p.Append(&ir.Instr{Op: ir.OpAtomic, Bits: uint64(ir.AtomicAdd), Type: ir.Uint, Var: out, Args: []*ir.Instr{p.Int(4), i}})
	p.Store(out, i, p.Int(5)) // out of range, so dropped
	want := []byte{3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0}
	if got := p.Interpret(t, p.Module).Resources[0].Bytes; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFaults(t *testing.T) {
	type scene struct {
		*passtest.Program
		out       *ir.Var
		i, unset  *ir.Instr
		isNotZero *ir.Instr
	}
	for _, test := range []struct {
		want  string
		build func(s scene)
	}{
		{"same barrier", func(s scene) { s.If(s.isNotZero, func() { s.Append(&ir.Instr{Op: ir.OpBarrier}) }, nil) }},
		{"promised", func(s scene) { s.Store(s.out, s.i, s.i).Safe = 1 }},
		{"promised", func(s scene) { s.Store(s.out, s.i, s.Op(ir.OpWithin, ir.Uint, s.isNotZero, s.i)) }},
		{"marked exact", func(s scene) { s.Store(s.out, s.ExactOp(ir.OpDiv, ir.Uint, s.Uint(1), s.i), s.Int(0)) }},
		{"marked exact", func(s scene) {
			s.Store(s.out, s.Unsigned(s.ExactOp(ir.OpAdd, ir.Int, s.Bitcast(ir.Int, s.i), s.Int(math.MaxInt32))), s.Int(0))
		}},
		{"never stored", func(s scene) { s.Store(s.out, s.Binary(ir.OpAdd, s.unset, s.i), s.Int(0)) }},
		{"never stored", func(s scene) { s.Store(s.out, s.i, s.unset) }},
		{"never stored", func(s scene) { s.If(s.Binary(ir.OpEq, s.unset, s.i), nil, nil) }},
		{"", func(s scene) { s.Store(s.out, s.Select(s.Binary(ir.OpLt, s.i, s.Uint(2)), s.i, s.unset), s.Int(0)) }},
		{interp.ErrUnsupported.Error(), func(s scene) { s.Load(s.BuiltinInput(ir.SubgroupSize)) }},
	} {
		p := passtest.New(2)
		s := scene{Program: p, out: p.Slice("out", ir.Uint, passtest.Word, make([]byte, 4)), i: p.Invocation()}
		s.unset, s.isNotZero = p.Load(p.Func.NewLocal("unset", ir.Uint)), p.Binary(ir.OpNe, s.i, p.Uint(0))
		test.build(s)
		d := p.Job()
		err := interp.Dispatch(p.Module, d.Stage, d.Groups)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q, from\n%v", err, test.want, p.Module)
		}
	}
}
