package spirv

import (
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func init() { pass.Verify = true }

// target gives each binding its own number, and asks the host for the lengths of slices of bytes.
func target(info *shader.Module) shader.TargetInfo {
	out := shader.TargetInfo{Target: shader.SPIRV}
	for i, b := range info.Bindings {
		out.Slots = append(out.Slots, shader.Slot{Index: uint32(i)})
		if b.Stride > 0 && b.Stride < 4 {
			out.Host.Values = append(out.Host.Values, shader.HostValue{Kind: shader.HostLength, Binding: i, Offset: 4 * uint32(len(out.Host.Values))})
			out.Host.Size, out.Host.Slot.Index = 16, uint32(len(info.Bindings))
		}
	}
	return out
}

// runner returns a function that runs a program on a validated device, and compares it with the interpreter.
func runner(t *testing.T) func(*passtest.Program) {
	toolchain.Need(t, toolchain.ValidationLayer)
	device, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.CondaLavapipe)), vulkan.WithValidation())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Error(err)
		}
	})
	return func(p *passtest.Program) {
		t.Helper()
		m, info := passtest.Unchecked(p.Module), target(p.Info)
		code, refusals := Compile(m, &info, backend.Options{})
		if refusals != nil {
			t.Fatal(refusals)
		}
		p.Info.SPIRV, p.Info.Targets = code.Words, []shader.TargetInfo{info}
		d := p.Job()
		if err := (job.Runtime{Device: device}).Dispatch(&d); err != nil {
			t.Fatalf("%v\n%v", err, m)
		}
		p.Check(t, m, d)
	}
}

func TestRandomPrograms(t *testing.T) {
	run := runner(t)
	for seed := range 24 {
		run(passtest.RandomFlow(seed))
		run(passtest.RandomData(seed))
	}
}

func TestOperators(t *testing.T) {
	operands := []uint32{0xfffffff9, 3, 0x40490fdb, 0x3f800000, 0xc0200000}
	var data []byte
	for _, x := range operands {
		data = append(data, byte(x), byte(x>>8), byte(x>>16), byte(x>>24))
	}
	p, n := passtest.New(9), 0
	in, out := p.Slice("in", ir.Uint, passtest.Word, data), p.Slice("out", ir.Uint, passtest.Word, make([]byte, 4*9*80))
	i := p.Invocation()
	put := func(x *ir.Instr) {
		if x.Type == ir.Bool {
			x = p.Select(x, p.Uint(1), p.Uint(0))
		}
		p.Store(out, p.Unsigned(x), p.Binary(ir.OpAdd, i, p.Uint(uint32(9*n))))
		n++
	}
	for _, typ := range []*ir.Type{ir.Int, ir.Uint, ir.Float, ir.Bool} {
		operand := func(op ir.Op) *ir.Instr {
			first := uint32(0)
			if typ == ir.Float {
				first = 2
			}
			word := p.Load(in, p.Binary(ir.OpAdd, p.Binary(op, i, p.Uint(3)), p.Uint(first)))
			if typ == ir.Bool {
				return p.Binary(ir.OpEq, word, p.Uint(3))
			}
			return p.Bitcast(typ, word)
		}
		x, y := operand(ir.OpDiv), operand(ir.OpRem)
		for op := ir.OpAdd; op <= ir.OpGe; op++ {
			switch {
			case byKind(typ, operators[op]) == 0:
			case op == ir.OpNeg || op == ir.OpNot:
				put(p.Unary(op, x))
			case op == ir.OpShl || op == ir.OpShr:
				put(p.Binary(op, x, i))
			case op == ir.OpDiv && typ == ir.Float: // which need not round as Go does
				put(p.Op(ir.OpConvert, ir.Int, p.Binary(op, p.Binary(ir.OpAdd, x, p.Real(typ, 0.25)), y)))
			default:
				put(p.Binary(op, x, y))
			}
		}
		if typ.IsInteger() {
			put(p.Op(ir.OpConvert, ir.Float, p.Binary(ir.OpAnd, x, p.Const(typ, 0xffffff00))))
		}
	}
	runner(t)(p)
}

// The slice of a struct with a byte in it is raw, where signed atomics need casts.
func TestAtomics(t *testing.T) {
	run := runner(t)
	for _, size := range []uint32{4, 1} {
		for _, typ := range []*ir.Type{ir.Int, ir.Uint} {
			p := passtest.New(1)
			elem := ir.NewStruct("Cell", []ir.Field{{Name: "N", Type: typ}, {Name: "Old", Type: typ}, {Name: "Other", Type: ir.Uint}})
			layout := &shader.Type{Kind: shader.Struct, Size: 12, Members: []shader.Member{
				{Type: passtest.Word}, {Offset: 4, Type: passtest.Word}, {Offset: 8, Type: &shader.Type{Size: size}},
			}}
			var data []byte
			for range ir.AtomicCompareSwap + 1 {
				data = append(data, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
			}
			cells := p.Slice("cells", elem, layout, data)
			for op := range ir.AtomicCompareSwap + 1 {
				cell, operands := p.Int(int(op)), []*ir.Instr{p.Const(typ, 6), p.Const(typ, 0xfffffff3)}
				in := p.Append(&ir.Instr{Op: ir.OpAtomic, Bits: uint64(op), Var: cells, Args: append([]*ir.Instr{cell, p.Int(0)}, operands[2-op.NumOperands():]...)})
				if op != ir.AtomicStore {
					in.Type = typ
					p.Store(cells, in, cell, p.Int(1))
				}
			}
			run(p)
		}
	}
}
