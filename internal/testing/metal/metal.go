// Package metal checks and runs Metal Shading Language where there is no Metal.
// It is for tests.
//
// MSL is C++14 with a few additions. This package checks those itself (address
// spaces, attributes, entry points), rewrites them into plain C++, and has clang
// compile the rest against a strict stand-in for <metal_stdlib>, in include/.
// The program in host/ runs the result on the CPU, under the undefined-behaviour
// sanitizer. Passing is evidence that Metal agrees, and not proof. On macOS the
// sources go to Apple's compiler instead, and nothing is run.
//
// What is run must also avoid the faults of real devices and the features beyond its profile, which devices.go lists.
//
// Address spaces are checked by tracing an expression to the variable or cast
// that it starts from. One that cannot be traced, such as a choice with ?:, is
// let through. There is no rasterizer: [Invoke] runs one vertex or one fragment.
//
// A missing tool gives errors that toolchain.Check turns into a skip.
package metal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/shadergen/shadergen/internal/parallel"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

// errNoStandIn stands for the stand-in on systems other than the one that it is written for.
var errNoStandIn = &toolchain.MissingError{Tool: "the Metal stand-in", Foreign: true}

// Check reports whether source compiles as MSL.
func Check(source string) error { return CheckAll(context.Background(), []string{source})[0] }

// CheckAll returns the error of each source, and is much quicker than checking them one by one.
func CheckAll(ctx context.Context, sources []string) []error {
	errs := make([]error, len(sources))
	if runtime.GOOS == "darwin" {
		parallel.For(len(sources), func(i int) { errs[i] = checkWithApple(ctx, sources[i]) })
		return errs
	}
	c, err := newCompiler()
	if err != nil {
		return slices.Repeat([]error{err}, len(sources))
	}
	units := make([]*unit, len(sources))
	for i, source := range sources {
		units[i], errs[i] = translate(source, nil)
	}
	compileAll(units, errs, func(batch []int) error { return c.check(ctx, units, batch) })
	return errs
}

// Run executes each job's MSL, writes the results back into its resources, and
// returns the error of each. A job that fails leaves its resources as they were.
//
// Undefined behaviour is an error, and so are a barrier that part of a
// threadgroup misses and any access outside a buffer or texture. Give it many
// jobs at once: they share runs of the compiler.
func Run(ctx context.Context, jobs []*job.Dispatch) []error {
	tasks, errs := make([]*task, len(jobs)), make([]error, len(jobs))
	for i, d := range jobs {
		if errs[i] = d.Validate(); errs[i] == nil {
			tasks[i] = &task{Stage: &d.Stage, host: d.HostInputs(), groups: d.Groups, size: d.Module.WorkgroupSize}
		}
	}
	runTasks(ctx, tasks, errs)
	return errs
}

// A task is a run of any stage.
type task struct {
	*job.Stage
	host         shader.HostInputs
	groups, size [3]uint32
	invocation   *Invocation // nil for a kernel
}

// runTasks runs the tasks that are not nil, and sets their errors.
func runTasks(ctx context.Context, tasks []*task, errs []error) {
	c, unavailable := newCompiler()
	units := make([]*unit, len(tasks))
	parallel.For(len(tasks), func(i int) {
		t := tasks[i]
		if t == nil {
			return
		}
		errs[i] = t.validate()
		if errs[i] == nil && runtime.GOOS == "darwin" {
			errs[i] = checkWithApple(ctx, t.Module.MSL)
		}
		if errs[i] = cmp.Or(errs[i], unavailable); errs[i] == nil {
			units[i], errs[i] = translate(t.Module.MSL, t.Stage)
		}
	})
	compileAll(units, errs, func(batch []int) error {
		return c.link(ctx, units, batch, func(program string) {
			for kernel, i := range batch {
				errs[i] = tasks[i].execute(ctx, program, kernel, units[i])
			}
		})
	})
}

func (t *task) validate() error {
	m := t.Module
	if info := m.Target(shader.MSL); info == nil || len(info.Slots) != len(m.Bindings) {
		return fmt.Errorf("%s has no MSL, or no Metal slot for each binding", m.Name)
	}
	if n := t.size[0] * t.size[1] * t.size[2]; n == 0 || max(n, t.size[0], t.size[1], t.size[2]) > maxThreads {
		return fmt.Errorf("%s: Metal has no threadgroup of size %v", m.Name, t.size)
	}
	return nil
}

// batchSize spreads the cost of starting clang, and bounds what a failure makes it redo.
const batchSize = 64

// compileAll hands compile the indices of the units that are not nil, in
// batches, and pins each failure on its unit.
func compileAll(units []*unit, errs []error, compile func(batch []int) error) {
	var all []int
	for i, u := range units {
		if u != nil {
			all = append(all, i)
		}
	}
	var try func(batch []int)
	try = func(batch []int) {
		if len(batch) == 0 {
			return
		}
		err := compile(batch)
		if err == nil {
			return
		}
		refused, ok := errors.AsType[*compileError](err)
		if len(batch) == 1 || !ok {
			for _, i := range batch {
				errs[i] = err
			}
			return
		}
		// A unit's verdict always comes from compiling it alone.
		var rest []int
		for _, i := range batch {
			if refused.mentions(i) {
				try([]int{i})
			} else {
				rest = append(rest, i)
			}
		}
		if len(rest) == len(batch) {
			try(rest[:len(rest)/2])
			rest = rest[len(rest)/2:]
		}
		try(rest)
	}
	batches := slices.Collect(slices.Chunk(all, batchSize))
	parallel.For(len(batches), func(i int) { try(batches[i]) })
}
