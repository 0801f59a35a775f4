package passtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/passes")

// goldenDir is where a package keeps a file for each of its passes.
const goldenDir = "testdata/passes"

// Golden runs each pass on the cases in testdata/passes/NAME.txtar, and fails if another file is there.
//
// A case is a section of IR text. The pass must turn it into the section "CASE.after", which -update writes.
// If the case's name starts with "keeps-", the pass must leave it as it is. A file has cases of both kinds.
//
// A compute shader is also interpreted on random data, and must give the same results before and after. A comment
// "// undefined before: WHY" runs only the output, and "// not run: WHY" runs neither.
func Golden(t *testing.T, passes ...pass.Pass) {
	pass.Verify = true
	files, _ := filepath.Glob(filepath.Join(goldenDir, "*"))
	for _, p := range passes {
		file := filepath.Join(goldenDir, p.Name+".txtar")
		files = slices.DeleteFunc(files, func(f string) bool { return f == file })
		t.Run(p.Name, func(t *testing.T) { goldenFile(t, p, file) })
	}
	for _, file := range files {
		t.Errorf("no pass is given for %s", file)
	}
}

// Variant returns p under the name "NAME.variant", to test it with other arguments.
func Variant(variant string, p pass.Pass) pass.Pass {
	p.Name += "." + variant
	return p
}

func goldenFile(t *testing.T, p pass.Pass, file string) {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	cases := slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
		name, isOutput := strings.CutSuffix(f.Name, ".after")
		if isOutput {
			want[name] = string(f.Data)
		}
		return isOutput
	})
	archive.Files = nil
	kinds := map[bool]bool{}
	for _, c := range cases {
		keeps := strings.HasPrefix(c.Name, "keeps-")
		kinds[keeps] = true
		t.Run(c.Name, func(t *testing.T) {
			before, after := transform(t, p, string(c.Data))
			compareRuns(t, string(c.Data), before, after)
			before.Phase = after.Phase
			switch got := after.String(); {
			case keeps != (got == before.String()):
				t.Errorf("the case's name must start with \"keeps-\" if and only if the pass leaves it alone; got\n%s", got)
			case keeps:
			case *update:
				want[c.Name] = got
			case got != want[c.Name]:
				t.Errorf("got\n%s\nwant\n%s", got, want[c.Name])
			}
		})
		if archive.Files = append(archive.Files, c); !keeps {
			archive.Files = append(archive.Files, txtar.File{Name: c.Name + ".after", Data: []byte(want[c.Name])})
		}
	}
	if len(kinds) < 2 {
		t.Errorf("%s needs a case that the pass changes, and one that it keeps", file)
	}
	if *update {
		if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// transform parses a case, in the phase that p needs, and runs p on a copy.
func transform(t *testing.T, p pass.Pass, text string) (before, after *ir.Module) {
	before, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	before.Phase |= p.Needs
	if err := before.Verify(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if r := recover(); r != nil {
			t.Fatalf("%v\n%v", r, after)
		}
	}()
	after = before.Clone()
	pass.Run(after, p)
	return before, after
}

func compareRuns(t *testing.T, text string, before, after *ir.Module) {
	if before.Info.Stage != shader.ComputeStage || strings.Contains(text, "// not run: ") {
		return
	}
	for seed := range 32 {
		p := withRandomData(before, seed)
		want, got := p.Job(), p.Job()
		compares := !strings.Contains(text, "// undefined before: ")
		if compares {
			if err := interp.Dispatch(before, want.Stage, want.Groups); errors.Is(err, interp.ErrUnsupported) {
				return
			} else if err != nil {
				t.Fatalf("before the pass: %v", err)
			}
		}
		if err := interp.Dispatch(after, got.Stage, got.Groups); err != nil {
			t.Fatalf("after the pass: %v\n%v", err, after)
		}
		for i, r := range want.Resources {
			if compares && !bytes.Equal(got.Resources[i].Bytes, r.Bytes) {
				t.Fatalf("from %x, %s holds\n%x, want\n%x\n%v", p.Data, p.Info.Bindings[i].Name, got.Resources[i].Bytes, r.Bytes, after)
			}
		}
	}
}

// sliceLength is the number of elements that a case's slices are run with.
const sliceLength = 8

// withRandomData fills m's buffers with small and extreme integers, or with floats whose sums and products are exact.
func withRandomData(m *ir.Module, seed int) *Program {
	p, r := &Program{Builder: ir.NewBuilder(m, m.Entry()), Data: make([][]byte, len(m.Info.Bindings))}, newRand(seed)
	for _, v := range m.Globals {
		if v.Layout == nil {
			continue
		}
		size := v.Layout.Size
		if v.Type.IsUnsized() {
			size = sliceLength * v.Layout.Elem.Size
		}
		var data []byte
		for len(data) < int(size) || !v.Type.IsUnsized() && len(data)%16 != 0 {
			word := pick[uint32](r, 0, 1, 2, 3, r.Uint32N(10), r.Uint32N(70), 1<<31, math.MaxUint32, r.Uint32())
			if v.Type.Contains((*ir.Type).IsFloat) {
				word = math.Float32bits(pick[float32](r, 0.5, 1, 2, 4, -2, -0.25))
			}
			data = binary.LittleEndian.AppendUint32(data, word)
		}
		if v.Space == ir.Push {
			p.Push = data
		} else if v.IsBinding() {
			p.Data[v.Index] = data
		}
	}
	return p
}
