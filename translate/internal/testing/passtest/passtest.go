// Package passtest tests the passes and the back ends against the interpreter,
// on cases in the IR's text form and on random compute shaders.
package passtest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/guard"
)

// A Program is a compute shader under construction, with what its buffers hold at the start.
type Program struct {
	*ir.Builder
	Data [][]byte // for each binding
	Push []byte
}

// Word is the layout of a uint.
var Word = &shader.Type{Kind: shader.Uint32, Size: 4}

// New returns an empty program whose workgroup has the given number of invocations.
func New(invocations uint32) *Program {
	m := ir.NewModule(&shader.Module{Name: "Test", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{invocations, 1, 1}}, nil)
	m.Funcs = []*ir.Func{{Name: "Test", Body: &ir.Block{}}}
	return &Program{Builder: ir.NewBuilder(m, m.Entry())}
}

// Bind adds a buffer that holds data. Only a storage buffer is writable.
func (p *Program) Bind(name string, space ir.Space, t *ir.Type, layout *shader.Type, data []byte) *ir.Var {
	v := &ir.Var{Name: name, Type: t, Space: space, Layout: layout, Index: len(p.Data), Writable: space == ir.Storage}
	p.Globals = append(p.Globals, v)
	if space == ir.Push {
		p.Push = append(data, make([]byte, -len(data)&3)...)
		p.Info.Push = shader.PushRange{Size: uint32(len(p.Push)), Used: true}
		return v
	}
	b := shader.Binding{Name: name, Field: name, Kind: shader.UniformBuffer, Access: shader.ReadOnly, Number: uint32(v.Index), Used: true, Type: layout}
	if v.Writable {
		b.Kind, b.Access = shader.StorageBuffer, shader.ReadWrite
	}
	if t.IsUnsized() {
		b.Type, b.Stride = layout.Elem, layout.Elem.Size
	} else {
		b.Size, b.AllocSize = layout.Size, (layout.Size+15)&^15
	}
	p.Info.Bindings, p.Data = append(p.Info.Bindings, b), append(p.Data, data)
	return v
}

// Slice adds a writable slice that holds data.
func (p *Program) Slice(name string, elem *ir.Type, layout *shader.Type, data []byte) *ir.Var {
	return p.Bind(name, ir.Storage, p.Array(elem, 0), &shader.Type{Kind: shader.Array, Elem: layout}, data)
}

// Invocation returns the index of the invocation in its workgroup.
func (p *Program) Invocation() *ir.Instr { return p.Load(p.BuiltinInput(ir.LocalIndex)) }

// Unchecked returns a copy of m for a back end, with every index taken to be in range.
func Unchecked(m *ir.Module) *ir.Module {
	m = m.Clone()
	pass.Run(m, guard.Bounds(true))
	return m
}

// Job returns one workgroup's work, on a copy of the data.
func (p *Program) Job() job.Dispatch {
	d := job.Dispatch{Stage: job.Stage{Module: p.Info, Push: p.Push}, Groups: [3]uint32{1, 1, 1}}
	for _, data := range p.Data {
		d.Resources = append(d.Resources, job.Resource{Bytes: slices.Clone(data)})
	}
	return d
}

// Interpret returns the job after m, which is the program at some stage, has run it.
func (p *Program) Interpret(t testing.TB, m *ir.Module) job.Dispatch {
	t.Helper()
	d := p.Job()
	if err := m.Verify(); err != nil {
		t.Fatalf("%v\n%v", err, m)
	}
	if err := interp.Dispatch(m, d.Stage, d.Groups); err != nil {
		t.Fatalf("%v\n%v", err, m)
	}
	return d
}

// Check fails unless got, a job that m has run, holds what the program itself gives.
func (p *Program) Check(t testing.TB, m *ir.Module, got job.Dispatch) {
	t.Helper()
	for i, want := range p.Interpret(t, p.Module).Resources {
		if !bytes.Equal(got.Resources[i].Bytes, want.Bytes) {
			t.Fatalf("%s holds\n%x, want\n%x\nbefore:\n%v\nafter:\n%v", p.Info.Bindings[i].Name, got.Resources[i].Bytes, want.Bytes, p.Module, m)
		}
	}
}

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }
