package translate

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/shadergen/shadergen/translate/internal/compile"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/gofile"
	"github.com/shadergen/shadergen/translate/internal/load"
	"github.com/shadergen/shadergen/typesys"
)

// compileAll compiles the well-typed entry points of w. One that has other errors has no Module.
func (c Config) compileAll(ctx context.Context, w *load.Workspace) ([]gofile.Shader, diag.List) {
	batches := w.Batches()
	shaders := make([][]gofile.Shader, len(batches))
	diags := inParallel(ctx, len(batches), func(i int) (errs diag.List) {
		shaders[i], errs = c.batch(ctx, batches[i])
		return errs
	})
	return slices.Concat(shaders...), diags
}

func (c Config) batch(ctx context.Context, b load.Batch) ([]gofile.Shader, diag.List) {
	prog, diags := b.Load()
	shaders := make([]gofile.Shader, len(prog.Entries))
	for i, e := range prog.Entries {
		shaders[i].Entry = e
	}
	return shaders, append(diags, inParallel(ctx, len(shaders), func(i int) diag.List {
		s := &shaders[i]
		errs := c.entry(prog, s)
		s.SSA = nil // so that the batch's code can be freed
		return errs
	})...)
}

// entry completes s.
func (c Config) entry(prog *load.Program, s *gofile.Shader) (diags diag.List) {
	defer func() {
		if r := recover(); r != nil {
			diags = diag.List{diag.Errorf(s.Pos, "internal error in compiling %s: %v; please report it", s.Name, r)}
		}
	}()
	iface, errs := typesys.Describe(s.Entry.Entry, typesys.Options{Targets: c.targets(), Bindings: c.Bindings, Debug: c.Debug})
	for _, err := range errs {
		diags = append(diags, diag.Errorf(prog.Fset.Position(err.Pos), "%s", err.Message))
	}
	if len(diags) > 0 {
		return diags
	}
	s.Interface = iface
	s.Module, diags = compile.Entry(prog, s.Entry, iface, compile.Options{
		Unchecked: c.Unchecked, Float64As32: c.Float64As32, DebugInfo: c.DebugInfo, Strip: c.Strip, FlipY: c.FlipY, GLDepth: c.GLDepth,
		SPIRVVersion: c.SPIRVVersion, Bindings: string(c.Bindings),
	})
	return diags
}

// inParallel does n jobs, until ctx ends, and gathers their errors.
// A goroutine does many, as a new one would have to grow a deep stack again.
func inParallel(ctx context.Context, n int, job func(i int) diag.List) diag.List {
	errs := make([]diag.List, n)
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
			errs[i] = job(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return slices.Concat(errs...)
}
