package rig

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

const probes = `package p

import "github.com/shadergen/shadergen/runtime/gpu"

type Item struct {
	Flag bool
	N    int32
	F, G float32
}

type R struct {
	Items []Item ` + "`shader:\"readwrite\"`" + `
}

func (r *R) Init() { r.Items[7] = Item{N: 5, F: 1, G: 1} }

//shader:compute 8
func Right(r *R, id gpu.Invocation) { r.Items[id.Global.X].N *= 3 }

//shader:compute 8
//case:want Skewed
//case:tolerance 0.5 0 G
func Wrong(r *R, id gpu.Invocation) { r.Items[id.Global.X].N *= 3 }

func Skewed(r *R, id gpu.Invocation) {
	Right(r, id)
	if p := &r.Items[7]; id.Global.X == 7 {
		p.N, p.F, p.G = -1, 1.25, 1.25
	}
}

//shader:compute 8
//case:refused msl
func Accepted(r *R, id gpu.Invocation) { Right(r, id) }

//shader:compute 8
func Panics(r *R, id gpu.Invocation) { r.Items[id.Global.X+60].N = 0 }
`

// The rig must be able to fail: on every executor, and in words that say where.
func TestFindsFaults(t *testing.T) {
	cases, err := Build(t.Context(), Config{Files: map[string]string{"p/p.go": probes}})
	if err != nil || len(cases) != 4 {
		t.Fatalf("got %d cases and %v, want 4", len(cases), err)
	}
	if err := errors.Join(cases[0].Err, cases[1].Err); err != nil {
		t.Fatal(err)
	}
	if _, ok := errors.AsType[*CompileError](cases[2].Err); !ok {
		t.Errorf("a case that was not refused gave %v", cases[2].Err)
	}
	if _, ok := errors.AsType[*OracleError](cases[3].Err); !ok {
		t.Errorf("a case that panics gave %v", cases[3].Err)
	}
	check := func(t *testing.T, e *Executor, cases []*Case) {
		toolchain.Check(t, e.Open())
		errs := e.Run(t.Context(), cases)
		toolchain.Check(t, errs[0])
		want := "p.Wrong on " + e.Name + ": 2 values differ:\n\tItems[7].N is 15 (0xf), but -1 (0xffffffff) in Go\n\tItems[7].F is 1, but 1.25 in Go"
		if errs[1] == nil || errs[1].Error() != want {
			t.Errorf("got %v\nwant %s", errs[1], want)
		}
	}
	var bench Bench
	defer bench.Close()
	for _, e := range bench.Executors() {
		if e.Executes && (e.Target == "" || cases[0].Modules[0].Target(e.Target) != nil) {
			t.Run(e.Name, func(t *testing.T) { check(t, e, cases) })
		}
	}
	t.Run("bundle", func(t *testing.T) {
		var file bytes.Buffer
		toolchain.Check(t, WriteBundle(&file, cases[:2]))
		carried, err := ReadBundle(&file)
		toolchain.Check(t, err)
		check(t, bench.driver("lavapipe", toolchain.SystemLavapipe), carried)
	})
	t.Run("padding", func(t *testing.T) {
		got, err := cases[0].dispatch(cases[0].record.After)
		toolchain.Check(t, err)
		got.Resources[0].Bytes[16+2] = 0
		if err := cases[0].checkDispatch(got); err == nil || !strings.Contains(err.Error(), "Items[1].(padding at 2)") {
			t.Errorf("a change to padding gave %v", err)
		}
	})
}
