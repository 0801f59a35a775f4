package translate_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadergen/shadergen/internal/testing/bytecode"
	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/internal/compile"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
	"github.com/shadergen/shadergen/translate/testdata/debug"
	"github.com/shadergen/shadergen/typesys"
)

// A debugged is an entry point of testdata/debug, compiled with -debug.
type debugged struct {
	*shader.Module
	ir *ir.Module
}

var debugShaders = sync.OnceValues(func() (map[string]debugged, error) {
	var cfg load.Config
	compile.LoadHooks(&cfg)
	prog, err := load.Load(context.Background(), cfg, "./testdata/debug")
	if err != nil {
		return nil, err
	}
	all := map[string]debugged{}
	for _, e := range prog.Entries {
		iface, errs := typesys.Describe(e.Decl)
		if len(errs) > 0 {
			return nil, errs[0]
		}
		opt := compile.Options{Targets: []shader.Target{shader.SPIRV, shader.HLSL, shader.DXBC, shader.MSL}, Debug: true, IntFits32: e.Name == "Limits"}
		m, diags := compile.Entry(prog, e, iface, opt)
		code, _ := compile.IR(prog, e, iface.WithLog(), opt) // with the same diagnostics
		all[e.Name], err = debugged{m, code}, errors.Join(err, diags.Err())
	}
	return all, err
})

func newData() *debug.Data { return &debug.Data{One: 1, Words: []int32{10, 20, 30, 40}} }

func invocation(x int) gpu.Invocation { return gpu.Invocation{Global: gpu.UVec3{X: uint32(x)}} }

// sourceLines returns the lines of the shaders, from index 1.
func sourceLines(t *testing.T) []string {
	return strings.Split("\n"+strings.ReplaceAll(readAll(t, "testdata/debug/faults.go")["faults.go"], "\r", ""), "\n")
}

// lineOf returns "file:line: " for the first line that holds text.
func lineOf(t *testing.T, text string) string {
	return fmt.Sprintf("faults.go:%d: ", slices.IndexFunc(sourceLines(t), func(line string) bool { return strings.Contains(line, text) }))
}

// goPanic returns the report that Go's own panic in f calls for, or "" if it does not panic.
func goPanic(f func()) (report string) {
	defer func() {
		if r := recover(); r != nil {
			for skip := 0; report == ""; skip++ {
				if _, file, line, _ := runtime.Caller(skip); filepath.Base(file) == "faults.go" {
					report = fmt.Sprintf("faults.go:%d: panic: %v", line, r)
				}
			}
		}
	}()
	f()
	return ""
}

// goPrints returns what Prints prints as Go. That cannot be redirected, so it takes another process.
func goPrints(t *testing.T) string {
	const variable = "SHADERGEN_TEST_PRINTS"
	if os.Getenv(variable) != "" {
		debug.Prints(newData(), invocation(0))
		debug.Prints(newData(), invocation(1))
		t.SkipNow()
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestDebugLog$")
	cmd.Env, cmd.Stderr = append(os.Environ(), variable+"=1"), &stderr
	toolchain.Check(t, cmd.Run())
	return stderr.String()
}

func texts(reports []shader.Report) (all []string) {
	for _, r := range reports {
		all = append(all, r.String())
	}
	return all
}

func wantReports(t *testing.T, got []shader.Report, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, texts(got)); diff != "" {
		t.Errorf("the reports differ (-want +got):\n%s", diff)
	}
}

// A debugDevice is a Vulkan device that keeps what is printed.
type debugDevice struct {
	*vulkan.Device
	prints []shader.Report
}

func openDebugDevice(t *testing.T) *debugDevice {
	toolchain.Need(t, toolchain.ValidationLayer)
	d := new(debugDevice)
	var err error
	d.Device, err = vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)), vulkan.WithValidation(),
		vulkan.WithPrints(func(r shader.Report) { d.prints = append(d.prints, r) }))
	toolchain.Check(t, err)
	t.Cleanup(func() { toolchain.Check(t, d.Close()) })
	return d
}

// panics returns those that the error of a call holds.
func panics(t *testing.T, err error) []shader.Report {
	log, ok := errors.AsType[*shader.Log](err)
	if !ok {
		toolchain.Check(t, err)
		return nil
	}
	return slices.DeleteFunc(slices.Clone(log.Reports), func(r shader.Report) bool { return !r.Panics })
}

// dispatchLogged runs a shader on dev, or in the interpreter if that is nil. It returns the prints, and then the panics.
func dispatchLogged[R any](t *testing.T, dev *debugDevice, name string, r *R, groupsZ int) []shader.Report {
	s := toolchain.Need(t, debugShaders)[name]
	if dev != nil {
		dev.prints = nil
		failed := panics(t, vulkan.Dispatch(dev.Device, shader.Compute[R]{Module: *s.Module}, r, 1, 1, groupsZ))
		return append(dev.prints, failed...)
	}
	d, err := job.NewDispatch(s.Module, r, 1, 1, groupsZ)
	toolchain.Check(t, err)
	toolchain.Check(t, interp.Dispatch(s.ir, d.Stage, d.Groups))
	return job.Log(d.Stage).Reports
}

func TestDebugLog(t *testing.T) {
	printed := goPrints(t)
	t.Run("interpreter", func(t *testing.T) { testDebugLog(t, nil, printed) })
	t.Run("vulkan", func(t *testing.T) { testDebugLog(t, openDebugDevice(t), printed) })
}

func testDebugLog(t *testing.T, dev *debugDevice, printed string) {
	t.Run("panics", func(t *testing.T) {
		var want []string
		for i := range 64 {
			if report := goPanic(func() { debug.Panics(newData(), invocation(i)) }); report != "" {
				want = append(want, fmt.Sprintf("%s (invocation %d, 0, 0)", report, i))
			}
		}
		if len(want) != 50 {
			t.Errorf("%d invocations panic in Go, and not one for each case", len(want))
		}
		wantReports(t, dispatchLogged(t, dev, "Panics", newData(), 1), want...)
	})
	t.Run("limits", func(t *testing.T) {
		var want []string
		comment := regexp.MustCompile(`// (.* overflows u?int(ptr)?)$`)
		for i, line := range sourceLines(t) {
			if m := comment.FindStringSubmatch(line); m != nil {
				want = append(want, fmt.Sprintf("faults.go:%d: panic: runtime error: %s, which has 32 bits under -int 32 (invocation %d, 0, 0)", i, m[1], len(want)))
			}
		}
		wantReports(t, dispatchLogged(t, dev, "Limits", newData(), 1), want...)
	})
	t.Run("prints", func(t *testing.T) {
		var got string
		reports := dispatchLogged(t, dev, "Prints", newData(), 1)
		for _, r := range reports {
			got += strings.TrimSuffix(r.Message, "\n") + "\n"
		}
		if diff := cmp.Diff(printed, got); diff != "" {
			t.Fatalf("the prints differ (-Go +got):\n%s", diff)
		}
		wantReports(t, reports[len(reports)-2:], lineOf(t, "println()")+" (invocation 1, 0, 0)", lineOf(t, "defer println")+"deferred 2 (invocation 1, 0, 0)")
	})
	t.Run("full", func(t *testing.T) {
		const room = (shader.DebugLogSize/4 - 2) / 5
		var want []string
		at := lineOf(t, "println(i)")
		for i := range room {
			want = append(want, fmt.Sprintf("%s%d (invocation 0, 0, 0)", at, i))
		}
		if dev != nil {
			want = append(want, at+"the log is full, so some prints are missing")
		}
		wantReports(t, dispatchLogged(t, dev, "Floods", &debug.Data{Words: []int32{0}}, 1), want...)
		want = append(want, lineOf(t, "4*d.One] = 1")+"panic: runtime error: index out of range [?] with length ?")
		wantReports(t, dispatchLogged(t, dev, "Floods", newData(), 1), want...)
	})
	t.Run("barriers", func(t *testing.T) {
		wantReports(t, dispatchLogged(t, dev, "TilesSwap", &debug.Tiles{Data: *newData()}, 2),
			lineOf(t, "id.Group.Z")+"panic: runtime error: index out of range [4] with length 4 (invocation 1, 1, 1)")
	})
	t.Run("sound", func(t *testing.T) {
		got, want := newData(), newData()
		debug.Sound(want)
		if wantReports(t, dispatchLogged(t, dev, "Sound", got, 1)); !slices.Equal(got.Words, want.Words) {
			t.Errorf("got %v, and Go gives %v", got.Words, want.Words)
		}
	})
}

func TestDebugDraw(t *testing.T) {
	dev, all := openDebugDevice(t), toolchain.Need(t, debugShaders)
	err := vulkan.Draw(dev.Device,
		shader.Vertex[shader.None, shader.None]{Module: *all["Corner"].Module}, nil,
		shader.Fragment[shader.None, shader.None]{Module: *all["Pixel"].Module}, nil,
		shader.DrawCall{Color: []shader.ColorTarget{{Image: gpu.NewImage(gpu.RGBA8Unorm, 4, 4)}}, Count: 3, Instances: 2})
	want := []string{
		goPanic(func() { debug.Corner(gpu.Vertex{Index: 2, Instance: 1}) }) + " (vertex 2, instance 1)",
		goPanic(func() { debug.Pixel(gpu.Fragment{Coord: gpu.V4(2.5, 1.5, 0, 1)}) }) + " (pixel 2, 1)",
	}
	if fmt.Sprint(err) != strings.Join(want, "\n") {
		t.Errorf("got %v, want %q", err, want)
	}
	wantReports(t, dev.prints, lineOf(t, `"corner"`)+"corner 0.5 (pixel 0, 0)")
}

func TestDebugCompiles(t *testing.T) {
	all := toolchain.Need(t, debugShaders)
	t.Run("direct3d", func(t *testing.T) {
		host := toolchain.Need(t, d3d.Start)
		defer func() { toolchain.Check(t, host.Close()) }()
		for name, s := range all {
			_, dxc := host.DXC(s.HLSL, s.Target(shader.HLSL).Profile, 2021)
			_, reflecting := host.Inspect(s.DXBC)
			if err := errors.Join(dxc, reflecting, bytecode.Check(s.DXBC)); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
	t.Run("msl", func(t *testing.T) {
		toolchain.Need(t, toolchain.Clang)
		var sources []string
		for _, s := range all {
			sources = append(sources, s.MSL)
		}
		toolchain.Check(t, errors.Join(metal.CheckAll(t.Context(), sources)...))
	})
}

func TestPrintIsFreeWithoutDebug(t *testing.T) {
	path, err := filepath.Abs("testdata/debug/faults.go")
	toolchain.Check(t, err)
	module := func(prints string) *shader.Module {
		const source = "package debug\ntype R struct { Unread []int32; Out []int32 `shader:\"readwrite\"` }\n//shader:compute 1\nfunc F(r *R) {\n%s\nr.Out[0] = 1\n}"
		result, err := translate.Compile(t.Context(), translate.Config{Overlay: map[string][]byte{path: fmt.Appendf(nil, source, prints)}}, "./testdata/debug")
		toolchain.Check(t, err)
		return result.Entries[0].Module
	}
	with := module(`if i := r.Out[2]; i > 0 { println("at", i, r.Unread[i], 7/r.Out[1]) }; defer print(len(r.Out))`)
	if diff := cmp.Diff(module(""), with); diff != "" || with.Debug != nil {
		t.Errorf("the log is %v, and the modules differ (-without +with):\n%s", with.Debug, diff)
	}
}
