package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shadergen/shadergen/internal/testing/bench/corpus"
	"github.com/shadergen/shadergen/internal/testing/bench/proc"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// A contender is a row of a comparison.
type contender struct {
	name string
	run  action
}

// compare prints the time of each contender, and its ratio to that of the first.
func (w *workspace) compare(ctx context.Context, title string, contenders ...contender) error {
	var actions []action
	for _, c := range contenders {
		actions = append(actions, c.run)
	}
	costs, err := w.measure(ctx, actions...)
	if err != nil {
		return err
	}
	t := newTable(w.title(title), "Program", "time", "over first", "noise")
	defer t.end()
	for i, c := range costs {
		t.row(contenders[i].name, c.time(), c.over(costs[0]), spread(c.walls))
	}
	return nil
}

func (w *workspace) compile(ctx context.Context) error {
	glslang, err := toolchain.Glslang()
	if err != nil {
		return err
	}
	cross, err := toolchain.SPIRVCross()
	if err != nil {
		return err
	}
	inGo, inGLSL := corpus.Shaders(100)
	names := slices.Sorted(maps.Keys(inGLSL))
	maps.Copy(inGo, inGLSL)
	dir, err := w.folder(inGo)
	if err != nil {
		return err
	}
	fileByFile := func(ctx context.Context) (proc.Result, error) {
		start := time.Now()
		g, ctx := errgroup.WithContext(ctx)
		g.SetLimit(runtime.GOMAXPROCS(0))
		for _, name := range names {
			g.Go(func() error { return crossCompile(ctx, dir, name, glslang, cross) })
		}
		err := g.Wait()
		return proc.Result{Wall: time.Since(start)}, err
	}
	// Asked for SPIR-V, glslang links its files into one program, which these
	// are not. So one process can only check them, and its time is a lower bound.
	oneProcess := func(ctx context.Context) (proc.Result, error) { return proc.Run(ctx, dir, nil, glslang, names...) }
	return w.compare(ctx, "100 shaders to SPIR-V, HLSL and MSL after an edit",
		contender{"shadergen", w.afterEdit(dir, nil, w.shadergen)},
		contender{"glslang and spirv-cross, by file", fileByFile},
		contender{"one glslang, which only checks", oneProcess},
	)
}

func crossCompile(ctx context.Context, dir, name, glslang, cross string) error {
	spv := name + ".spv"
	for _, command := range [][]string{
		{glslang, "-V", "-o", spv, name},
		{cross, spv, "--hlsl", "--shader-model", "50", "--output", name + ".hlsl"},
		{cross, spv, "--msl", "--output", name + ".metal"},
	} {
		if _, err := proc.Run(ctx, dir, nil, command[0], command[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func shaders(n int) corpus.Files {
	inGo, _ := corpus.Shaders(n)
	return inGo
}

func (w *workspace) regenerate(ctx context.Context) error {
	dir, err := w.folder(shaders(1))
	if err != nil {
		return err
	}
	cold := func(name string, args ...string) action {
		return func(ctx context.Context) (proc.Result, error) {
			cache, err := os.MkdirTemp(w.dir, "cache")
			if err != nil {
				return proc.Result{}, err
			}
			return w.afterEdit(dir, []string{"GOCACHE=" + cache}, name, args...)(ctx)
		}
	}
	return w.compare(ctx, "Regenerating one shader after an edit",
		contender{"go list -deps", w.afterEdit(dir, nil, "go", "list", "-deps")},
		contender{"shadergen", w.afterEdit(dir, nil, w.shadergen)},
		contender{"go tool shadergen", w.afterEdit(dir, nil, "go", "tool", "shadergen")},
		contender{"go list -deps, empty build cache", cold("go", "list", "-deps")},
		contender{"shadergen, empty build cache", cold(w.shadergen)},
	)
}

func (w *workspace) build(ctx context.Context) error {
	without, err := w.folder(shaders(100))
	if err != nil {
		return err
	}
	with, err := w.folder(shaders(100))
	if err != nil {
		return err
	}
	if _, err := w.afterEdit(with, nil, w.shadergen)(ctx); err != nil {
		return err
	}
	return w.compare(ctx, "Building a package of 100 shaders after an edit",
		contender{"go build, no generated file", w.afterEdit(without, nil, "go", "build")},
		contender{"go build, with the generated file", w.afterEdit(with, nil, "go", "build")},
	)
}

// dimensions are the ways in which a source can grow.
var dimensions = []struct {
	name   string
	n      int
	source func(n int) corpus.Files
}{
	{"shaders", 100, shaders},
	{"statements in a function", 500, corpus.LongFunction},
	{"functions in a call chain", 100, corpus.CallChain},
	{"numbers in a table", 5000, corpus.Table},
}

func (w *workspace) scale(ctx context.Context) error {
	t := newTable(w.title("Growth with the source's size"),
		"What grows", "n", "time at 1", "at n", "at 10n", "growth", "memory at n", "at 10n")
	for _, d := range dimensions {
		if !w.only.MatchString(d.name) {
			continue
		}
		var actions []action
		for _, n := range []int{1, d.n, 10 * d.n} {
			dir, err := w.folder(d.source(n))
			if err != nil {
				return err
			}
			actions = append(actions, w.afterEdit(dir, nil, w.shadergen))
		}
		c, err := w.measure(ctx, actions...)
		if err != nil {
			return fmt.Errorf("%s: %w", d.name, err)
		}
		t.row(d.name, strconv.Itoa(d.n), c[0].time(), c[1].time(), c[2].time(), growth(c[0], c[1], c[2]), c[1].memory(), c[2].memory())
	}
	t.end()
	fmt.Print("Growth is the time at 10n over that at n, each less the time at 1, so 10 is linear.\n",
		"Memory is the resident peak of the largest process, which may be the go command.\n\n")
	return nil
}

func growth(fixed, small, large cost) string {
	base := median(fixed.walls)
	if median(small.walls) <= base {
		return "too noisy"
	}
	return fmt.Sprintf("%.1f", float64(median(large.walls)-base)/float64(median(small.walls)-base))
}
