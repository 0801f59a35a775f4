package cfamily_test

import (
	"bytes"
	"flag"
	"go/token"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/binding"
	"github.com/shadergen/shadergen/translate/internal/target/hlsl"
	"github.com/shadergen/shadergen/translate/internal/target/msl"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

var programs = flag.Int("programs", 12, "how many random programs to print and run")

// A tangler writes IR in which values are used long after the memory that they came
// from has changed. That is what nesting, reloading and placing declarations can get wrong.
type tangler struct {
	*ir.Builder
	rand   *rand.Rand
	buffer *ir.Var
	sum    *ir.Var
	vars   []*ir.Var
	values []*ir.Instr // those in scope
	jumps  []*ir.Instr // the loops and scopes that enclose the builder
}

const tangleWords = 4

var (
	word      = &shader.Type{Kind: shader.Int32, Size: 4}
	wordArray = &shader.Type{Kind: shader.Array, Size: 4 * tangleWords, Len: tangleWords, Elem: word}
)

func tangle(seed int) *ir.Module {
	m := ir.NewModule(&shader.Module{
		Name: "Tangle", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1},
		Bindings: []shader.Binding{{
			Name: "words", Kind: shader.StorageBuffer, Access: shader.ReadWrite, Used: true, Type: wordArray, Size: wordArray.Size, AllocSize: wordArray.Size,
		}},
	}, token.NewFileSet())
	g := tangler{rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	g.buffer = &ir.Var{Name: "words", Space: ir.Storage, Writable: true, Type: m.Array(ir.Int, tangleWords), Layout: wordArray}
	m.Globals = []*ir.Var{g.buffer}

	ref := &ir.Var{Name: "a", Type: ir.Int, Space: ir.Ref}
	param := &ir.Instr{Op: ir.OpParam, Type: ir.Int, Name: "b"}
	helper := &ir.Func{Name: "stir", Params: []*ir.Instr{ref.Ref(), param}, Result: ir.Int, Body: new(ir.Block)}
	g.Builder, g.vars, g.values = ir.NewBuilder(m, helper), []*ir.Var{ref}, []*ir.Instr{param}
	g.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{g.body(8, 1)}})
	m.Funcs = append(m.Funcs, helper)

	entry := &ir.Func{Name: "Tangle", Body: new(ir.Block)}
	g.Builder, g.vars, g.values = ir.NewBuilder(m, entry), nil, nil
	g.give(g.Load(g.buffer, g.Int(3)))
	g.declare()
	g.Store(g.buffer, g.body(50, 3), g.Int(3))
	m.Funcs = append(m.Funcs, entry)
	return m
}

func (g *tangler) name() string { return [...]string{"a", "b", "", "", "", ""}[g.rand.IntN(6)] }

// value mostly takes a value for good, so that many have one use.
func (g *tangler) value() *ir.Instr {
	i := len(g.values) - 1 - g.rand.IntN(min(len(g.values), 4))
	x := g.values[i]
	if i > 0 && g.rand.IntN(4) > 0 {
		g.values = append(g.values[:i:i], g.values[i+1:]...)
	}
	return x
}

func (g *tangler) give(x *ir.Instr) {
	if x.InBlock() {
		x.Name = g.name()
	}
	g.values = append(g.values[:len(g.values):len(g.values)], x)
}

func (g *tangler) declare() {
	v, x := g.Func.NewLocal(g.name(), ir.Int), g.value()
	if len(g.vars) > 0 && g.rand.IntN(2) == 0 {
		v.Type = ir.Vector(ir.Int, 2)
		x = g.Construct(v.Type, x, g.value())
	}
	g.Store(v, x)
	g.vars = append(g.vars[:len(g.vars):len(g.vars)], v)
}

func (g *tangler) place() (*ir.Var, []*ir.Instr) {
	v := g.vars[g.rand.IntN(len(g.vars))]
	if g.rand.IntN(4) == 0 {
		v = g.buffer
	}
	if v.Type == ir.Int {
		return v, nil
	}
	return v, []*ir.Instr{g.Int(g.rand.IntN(2))}
}

// fold makes x count in the function's checksum.
func (g *tangler) fold(x *ir.Instr) {
	g.Store(g.sum, g.Binary(ir.OpXor, g.Binary(ir.OpMul, g.Load(g.sum), g.Int(31)), x))
}

// body fills the function, and returns its checksum.
func (g *tangler) body(n, depth int) *ir.Instr {
	g.sum = g.Func.NewLocal("sum", ir.Int)
	g.Store(g.sum, g.Load(g.buffer, g.Int(2)))
	g.block(n, depth)
	g.fold(g.Load(g.vars[0]))
	return g.Load(g.sum)
}

func (g *tangler) cond() *ir.Instr {
	return g.Binary(ir.OpNe, g.Binary(ir.OpAnd, g.value(), g.Int(1<<g.rand.IntN(3))), g.Int(0))
}

func (g *tangler) block(n, depth int) {
	vars, values := g.vars, g.values
	for range n {
		g.instr(depth)
	}
	g.fold(g.value())
	g.vars, g.values = vars, values
}

func (g *tangler) instr(depth int) {
	inner := func() { g.block(g.rand.IntN(9), depth-1) }
	v, path := g.place()
	switch kind := g.rand.IntN(18); {
	case kind < 3:
		g.give(g.Load(v, path...))
	case kind < 4 && v.Type.Kind == ir.KindVector:
		g.give(g.Extract(g.Load(v), g.rand.IntN(2)))
	case kind < 6:
		g.Store(v, g.value(), path...)
	case kind < 8:
		g.give(g.Binary([...]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpXor}[g.rand.IntN(4)], g.value(), g.value()))
	case kind < 9:
		g.give(g.Select(g.Binary(ir.OpOr, g.cond(), g.cond()), g.value(), g.value()))
	case kind < 10:
		g.declare()
	case kind < 11:
		g.give(g.Emit(&ir.Instr{Op: ir.OpAtomic, Type: ir.Int, Var: g.buffer, Bits: uint64(ir.AtomicAdd), Args: []*ir.Instr{g.Int(g.rand.IntN(2)), g.value()}}))
	case kind < 13 && len(g.Funcs) > 0 && v.Type == ir.Int:
		g.give(g.Append(&ir.Instr{Op: ir.OpCall, Type: ir.Int, Callee: g.Funcs[0], Args: []*ir.Instr{v.Ref(), g.value()}}))
	case kind == 13 && len(g.jumps) > 0:
		target := g.jumps[g.rand.IntN(len(g.jumps))]
		g.If(g.cond(), func() { g.block(2, 0); g.Jump(ir.OpBreak, target) }, nil)
	case kind == 14 && depth > 0:
		g.If(g.cond(), inner, inner)
	case kind == 15 && depth > 0:
		g.For(g.Int(0), g.Int(3), g.Int(1), func(i *ir.Instr) {
			values, jumps := g.values, g.jumps
			g.give(i)
			g.Nest(ir.OpScope, func(scope *ir.Instr) {
				g.jumps = append(g.jumps, scope)
				inner()
			})
			g.values, g.jumps = values, jumps
		})
	default:
		g.fold(g.value())
	}
}

// checkTangles compares what run makes of each program's text with what the interpreter makes of its IR.
func checkTangles(t *testing.T, target shader.Target, write backend.Func, run func([]*job.Dispatch) []error) {
	dispatch := func(m *shader.Module) *job.Dispatch {
		data := make([]byte, wordArray.Size)
		for i := range data {
			data[i] = byte(i*37 + 5)
		}
		return &job.Dispatch{Stage: job.Stage{Module: m, Resources: []job.Resource{{Bytes: data}}}, Groups: [3]uint32{1, 1, 1}}
	}
	var got, want []*job.Dispatch
	for seed := range *programs {
		m := tangle(seed)
		m.Info.Targets = []shader.TargetInfo{{Target: target, Slots: []shader.Slot{{}}}}
		code, refusals := write(passtest.Unchecked(m), &m.Info.Targets[0], backend.Options{Model: *binding.Direct3D11}) // for FXC, and nothing to Metal
		if len(refusals) > 0 {
			t.Fatal(refusals[0].Message)
		}
		m.Info.HLSL, m.Info.MSL = code.Text, code.Text
		got, want = append(got, dispatch(m.Info)), append(want, dispatch(m.Info))
		if err := interp.Dispatch(m, want[seed].Stage, want[seed].Groups); err != nil {
			t.Fatalf("program %d: %v\n%v", seed, err, m)
		}
	}
	for seed, err := range run(got) {
		if err == nil && bytes.Equal(got[seed].Resources[0].Bytes, want[seed].Resources[0].Bytes) {
			continue
		}
		t.Logf("program %d:\n%s", seed, got[seed].Module.HLSL)
		toolchain.Check(t, err)
		t.Errorf("got  %x\nwant %x", got[seed].Resources[0].Bytes, want[seed].Resources[0].Bytes)
	}
}

func TestRandomProgramsOnMetal(t *testing.T) {
	checkTangles(t, shader.MSL, msl.Compile, func(jobs []*job.Dispatch) []error { return metal.Run(t.Context(), jobs) })
}

func TestRandomProgramsOnDirect3D(t *testing.T) {
	checkTangles(t, shader.HLSL, hlsl.Compile, onDirect3D(t))
}

func TestDebugInfoNamesGoLines(t *testing.T) {
	m := tangle(0)
	file := m.Fset.AddFile("/home/someone/mesh.go", -1, 20)
	file.SetLines([]int{0, 10})
	m.Entry().Body.Last().Pos = file.Pos(12)
	code, _ := hlsl.Compile(passtest.Unchecked(m), &shader.TargetInfo{Slots: []shader.Slot{{}}}, backend.Options{DebugInfo: true})
	if !strings.Contains(code.Text, "\n#line 2 \"mesh.go\"\n    words.Store(12, ") {
		t.Errorf("the last store is not marked with its line:\n%s", code.Text)
	}
}
