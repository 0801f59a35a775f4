// Package oracle is the inside of the program that the rig builds to run cases
// as compiled Go. It makes each case's inputs, runs it with runtime/cpu, and
// writes a [Record] of it to standard output.
package oracle

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Inputs says how a case's resources are made.
type Inputs struct {
	Seed   uint64
	Len    int // of each slice
	Groups [3]int
}

// A Record is what Go made of one case.
type Record struct {
	Err string `json:",omitempty"`

	// Before and After are a job.Dispatch or a job.Draw, without its modules.
	Before, After json.RawMessage `json:",omitempty"`

	// Vertices and Fragments are some of a draw's invocations.
	Vertices, Fragments []Call `json:",omitempty"`
}

// A Case runs one shader, or one pair of them.
type Case func() (Record, error)

// Main runs the cases, and writes one line for each.
func Main(cases []Case) {
	out := bufio.NewWriter(os.Stdout)
	for _, run := range cases {
		record, err := run()
		if err != nil {
			record = Record{Err: err.Error()}
		}
		check(json.NewEncoder(out).Encode(record))
	}
	check(out.Flush())
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// One worker makes every run the same.
var device = &cpu.Device{Workers: 1}

// Dispatch returns the case that runs cs.
func Dispatch[R any](cs shader.Compute[R], in Inputs) Case {
	return func() (Record, error) {
		r, g := new(R), in.Groups
		fill(&cs.Module, r, in)
		return record(
			func() error { return cpu.Dispatch(device, cs, r, g[0], g[1], g[2]) },
			func() (json.RawMessage, error) {
				d, err := job.NewDispatch(&cs.Module, r, g[0], g[1], g[2])
				if err != nil {
					return nil, err
				}
				d.Module = nil
				return json.Marshal(d)
			})
	}
}

// Draw returns the case that draws with vs and fs.
func Draw[VR, FR, V any](vs shader.Vertex[VR, V], fs shader.Fragment[FR, V], newCall func() shader.DrawCall, in Inputs) Case {
	return func() (Record, error) {
		vr, fr, call := new(VR), new(FR), newCall()
		fill(&vs.Module, vr, in)
		fill(&fs.Module, fr, in)
		alone := fs
		vertices, fragments := traceVertices(&vs), traceFragments(&fs)
		rec, err := record(
			func() error { return cpu.Draw(device, vs, vr, fs, fr, call) },
			func() (json.RawMessage, error) {
				d, err := job.NewDraw(&vs.Module, vr, &fs.Module, fr, call)
				if err != nil {
					return nil, err
				}
				d.Vertex.Module, d.Fragment.Module = nil, nil
				return json.Marshal(d)
			})
		rec.Vertices, rec.Fragments = few(*vertices), few(*fragments)
		for i := 0; i < len(rec.Fragments) && err == nil; i++ {
			err = shadeAlone(&rec.Fragments[i], alone, in)
		}
		return rec, err
	}
}

func record(run func() error, snapshot func() (json.RawMessage, error)) (r Record, err error) {
	if r.Before, err = snapshot(); err != nil {
		return r, err
	}
	if err = run(); err != nil {
		return r, err
	}
	r.After, err = snapshot()
	return r, err
}

// Instead returns cs with another function in place of its own.
func Instead[R any](cs shader.Compute[R], f func(*R, gpu.Invocation)) shader.Compute[R] {
	cs.Func = f
	return cs
}
