package translate_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/testdata/variants"
)

func compileVariants(t *testing.T, cfg translate.Config) (*shader.Module, fstest.MapFS) {
	t.Helper()
	cfg.OutDir = t.TempDir()
	result, err := translate.Compile(t.Context(), cfg, "./testdata/variants")
	toolchain.Check(t, err)
	files := fstest.MapFS{}
	for _, f := range result.Files {
		files["out/"+filepath.Base(f.Path)] = &fstest.MapFile{Data: f.Data}
	}
	return result.Entries[0].Module, files
}

func TestEachVariantMatchesGo(t *testing.T) {
	for _, debug := range []bool{false, true} {
		m, _ := compileVariants(t, translate.Config{Debug: debug})
		cs := shader.Compute[variants.Filter]{Module: *m, Func: variants.Apply}
		for _, dev := range []device.Device{new(cpu.Device), openValidated(t)} {
			// One batch, so that each command must keep the values that it was recorded with.
			batch, r := device.NewBatch(dev), variants.Filter{Tone: new(variants.Tone), In: []int32{1, 2, 4, 8}}
			var got, want [][]int32
			for combination := range 2 * 3 * 3 {
				r.Biased, r.Taps, r.Tone.Shift = combination%2 == 1, 1<<(combination/2%3), []int8{-1, 0, 3}[combination/6]
				if r.Bias = nil; r.Biased {
					r.Bias = new(int32(100))
				}
				r.Out = make([]int32, 1)
				variants.Apply(&r, gpu.Invocation{})
				want, r.Out = append(want, r.Out), make([]int32, 1)
				got = append(got, r.Out)
				toolchain.Check(t, device.Dispatch(batch, cs, &r, device.Groups(1, 1, 1)))
			}
			if toolchain.Check(t, batch.Run(t.Context())); !reflect.DeepEqual(got, want) {
				t.Errorf("%T gave %v, want %v", dev, got, want)
			}
			r.Taps = 3
			if err := device.Dispatch(dev, cs, &r, device.Groups(1, 1, 1)); !errors.Is(err, shader.ErrNoVariant) || !strings.Contains(err.Error(), "Taps is 3") {
				t.Errorf("%T gave %v for a value that is not listed", dev, err)
			}
		}
	}
}

func TestVariantsShareCodeAndBindings(t *testing.T) {
	m, files := compileVariants(t, translate.Config{})
	if got := len(m.Variants.Modules); got != 2*3*2 || len(files) != 2+3*got { // a shift of -1 is one of 0
		t.Errorf("there are %d modules and %d files", got, len(files))
	}
	layout, err := shader.Merge(shader.MSL, m)
	toolchain.Check(t, err)
	for i := range m.Variants.Modules {
		own, err := shader.Merge(shader.MSL, &m.Variants.Modules[i])
		toolchain.Check(t, err)
		if !slices.EqualFunc(own.Entries, layout.Entries, func(a, b shader.LayoutEntry) bool { return a.Slot == b.Slot && a.Stages&^b.Stages == 0 }) {
			t.Errorf("the common layout does not suit variant %d", i)
		}
	}
	r := &variants.Filter{Taps: 4, Tone: new(variants.Tone)}
	var chosen *shader.Module
	if n := testing.AllocsPerRun(10, func() { chosen, err = shader.Variant(m, r) }); n > 0 || err != nil || len(chosen.SPIRV) == 0 || len(m.SPIRV) > 0 {
		t.Errorf("choosing made %v allocations, and gave %v", n, err)
	}
}

func TestVariantsReload(t *testing.T) {
	m, files := compileVariants(t, translate.Config{})
	loaded, err := shader.Load(files, "out/Apply")
	if err != nil || !reflect.DeepEqual(loaded, m) {
		t.Fatalf("got %+v, %v\nwant %+v", loaded, err, m)
	}
	toolchain.Check(t, m.Reload(loaded))
	other, _ := shader.Load(files, "out/Apply")
	other.Variants.Fields[1].Values[2] = 8
	if err := m.Reload(other); !errors.Is(err, shader.ErrInterfaceChanged) || !strings.Contains(err.Error(), "Taps") {
		t.Errorf("other values gave %v", err)
	}
	json := files["out/Apply.json"].Data
	for _, key := range []string{`"variants"`, `"variantFiles"`, `"index": [`, `"modules"`, `"checksum"`} {
		files["out/Apply.json"].Data = bytes.Replace(json, []byte(key), []byte(`"lost`+key[1:]), 1)
		if _, err := shader.Load(files, "out/Apply"); err == nil {
			t.Errorf("a file without %s was loaded", key)
		}
	}
	files["out/Apply.json"].Data, files["out/Apply.3.spv"] = json, files["out/Apply.4.spv"]
	if _, err := shader.Load(files, "out/Apply"); !errors.Is(err, shader.ErrMixedFiles) {
		t.Errorf("the code of another variant gave %v", err)
	}
}

func TestBadConstants(t *testing.T) {
	var bools string
	for i := range 11 {
		bools += fmt.Sprintf("B%d bool 'variant'; ", i)
	}
	for _, c := range [][3]string{
		{"N int32 'variant'", "", "as in variant=1|2|4"},
		{"N bool 'variant=0|1'", "", "without a list"},
		{"N float32 'variant=1|2'", "", "a bool or an integer"},
		{"N uint8 'variant=1|256'", "", "256 of N is not an integer literal that fits in uint8"},
		{"N int 'variant=1|0x1'", "", "have 1 twice"},
		{"N int 'variant=1|'", "", "with | between them"},
		{"N bool 'variant,spec'", "", "cannot be both"},
		{"N struct{ On bool 'variant' } 'storage'", "", "belongs on a field of the resources"},
		{bools, "", "with B10, F has 2048 combinations"},
		{"N bool 'variant'", "r.N = true", "it is tagged variant"},
		{"N int 'variant=2|3'; O int32 'readwrite'", "if r.N == 3 { go func() {}() }", "in the variant N=3"},
		{"N int32 'variant=1'", "atomic.AddInt32(&r.N, 1)", "it is tagged variant"},
		{"N int32 'variant=1'", "p := new(int32); if r.N > 0 { p = &r.N }; *p = atomic.LoadInt32(p)", "it is tagged variant"},
		{"N int32 'default=1'", "", `"default" has no meaning`},
		{"N uint32 'spec,default=-1'", "", "default=-1 is not a constant that N"},
		{"N float32 'spec,default=1e40'", "", "default=1e40 is not"},
		{"N bool 'spec,default=1'", "", "default=1 is not"},
	} {
		parts := strings.Split(c[0], "'")
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "`shader:\"" + parts[i] + "\"`"
		}
		source := fmt.Sprintf("package a\nimport \"sync/atomic\"\ntype R struct{ %s }\n//shader:compute 1\nfunc F(r *R) { %s }\n", strings.Join(parts, ""), c[1])
		if _, err := compileFile(t, translate.Config{}, "a.go", source); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gave %v, want %q", c[0], err, c[2])
		}
	}
}

// An edit to one shader leaves the lines of the others, and changes one line of binary code.
func TestEditChangesFewLines(t *testing.T) {
	generate := func(factor string) []string {
		source := "package a\ntype R struct{ X []float32 `shader:\"readwrite\"` }\n"
		for i, f := range []string{"2", factor, "4"} {
			source += fmt.Sprintf("//shader:compute 1\nfunc F%d(r *R) { r.X[0] *= %s }\n", i, f)
		}
		result, err := compileFile(t, translate.Config{}, "a.go", source)
		toolchain.Check(t, err)
		return strings.Split(string(result.Files[0].Data), "\n")
	}
	before := generate("3")
	changed := slices.DeleteFunc(generate("7"), func(line string) bool { return slices.Contains(before, line) })
	if len(changed) != 3 {
		t.Errorf("these lines changed, and not one for each target:\n%s", strings.Join(changed, "\n"))
	}
}
