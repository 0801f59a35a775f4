package translate_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

const reloaded = `package a

type P struct{ A, B float32 }

type R struct {
	Gain float32
	Data []P "shader:\"readwrite\""
}

//shader:compute 8
func F(r *R) { r.Data[0].A = 1 }
`

// written compiles reloaded with some of its text replaced, and returns the files of -dir too.
func written(t *testing.T, targets []shader.Target, oldNew ...string) (*shader.Module, fstest.MapFS) {
	t.Helper()
	result, err := compileFile(t, translate.Config{Targets: targets}, "a.go", strings.NewReplacer(oldNew...).Replace(reloaded))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, f := range result.Files {
		files[filepath.Base(f.Path)] = &fstest.MapFile{Data: f.Data}
	}
	return result.Entries[0].Module, files
}

func TestLoad(t *testing.T) {
	want, files := written(t, translate.Targets()[:4])
	files["F.hlsl"].Data = bytes.ReplaceAll(files["F.hlsl"].Data, []byte("\n"), []byte("\r\n"))
	if got, err := shader.Load(files, "F"); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v\nwant %+v", got, err, want)
	}
	for _, c := range []struct{ file, old, new, want string }{
		{"F.json", `"version": 1`, `"version": 2, "push": []`, "has version 2, and this program reads version 1"},
		{"F.json", `"shadergen"`, `"other"`, "was not written by shadergen"},
		{"F.json", `{`, ``, "F.json: invalid character"},
		{"F.json", `"slots"`, `"lost"`, "is damaged"},
		{"F.json", `"version": 1`, `"version": 1.0`, "its version is 1.0"},
		{"F.json", `"used": true`, `"lost": true`, "bindings[1].used is missing"},
		{"F.json", `"entry": "main"`, `"entry": "mai"`, `F.spv has no entry point named "mai"`},
		{"F.json", `"entry": "F"`, `"entry": "main"`, `F.metal has no entry point named "main"`},
		{"F.json", `"target": "msl"`, `"target": "../x"`, "unknown target"},
		{"F.metal", "kernel", "kernel ", shader.ErrMixedFiles.Error()},
		{"F.spv", "\x03\x02", "", shader.ErrMixedFiles.Error()},
	} {
		good := files[c.file].Data
		files[c.file].Data = bytes.Replace(good, []byte(c.old), []byte(c.new), 1)
		if _, err := shader.Load(files, "F"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q in %s: got %v, want %q", c.new, c.old, c.file, err, c.want)
		}
		files[c.file].Data = good
	}
}

// TestLoadMissesNothing takes each value out of the JSON in turn, and makes each null.
func TestLoadMissesNothing(t *testing.T) {
	for _, pattern := range []string{"./testdata/reflected", "./testdata/options"} {
		result, err := translate.Compile(t.Context(), translate.Config{OutDir: t.TempDir(), Debug: true}, pattern)
		if err != nil {
			t.Fatal(err)
		}
		files := fstest.MapFS{}
		for _, f := range result.Files {
			files[filepath.Base(f.Path)] = &fstest.MapFile{Data: f.Data}
		}
		for _, e := range result.Entries {
			var root map[string]any
			file := files[e.Module.Name+".json"]
			if err := json.Unmarshal(file.Data, &root); err != nil {
				t.Fatal(err)
			}
			load := func() error {
				file.Data, _ = json.Marshal(root)
				_, err := shader.Load(files, e.Module.Name)
				return err
			}
			if err := load(); err != nil {
				t.Fatal(err)
			}
			seen := map[string]bool{"values": true} // without which it is as the first release wrote it
			var damage func(path string, node any)
			damage = func(path string, node any) {
				list, _ := node.([]any)
				for _, element := range list {
					damage(path, element)
				}
				object, _ := node.(map[string]any)
				for _, key := range slices.Sorted(maps.Keys(object)) {
					value := object[key]
					if empty, isList := value.([]any); !seen[path+key] && value != nil && (!isList || len(empty) > 0) {
						seen[path+key], object[key] = true, nil
						asNull := load()
						delete(object, key)
						if asNull == nil || load() == nil {
							t.Errorf("%s loads without %s", e.Module.Name, path+key)
						}
						object[key] = value
					}
					damage(path+key+".", value)
				}
			}
			damage("", root)
		}
	}
}

func TestReload(t *testing.T) {
	first, _ := written(t, nil)
	for _, c := range []struct {
		old, new, want string
		targets        []shader.Target
	}{
		{old: "A = 1", new: "A = r.Gain"},
		{old: "A, B float32", new: "B, A float32", want: "Bindings[Data].Type.Members were [A B] and are [B A]"},
		{old: "Gain float32", new: "Gain int32", want: "Bindings[Gain].Type.Kind was float32 and is int32"},
		{old: "Gain float32", new: "Gain, Bias float32", want: "Bindings were [Gain Data] and are [Gain Bias Data]"},
		{old: "compute 8", new: "compute 4", want: "WorkgroupSize was [8 1 1] and is [4 1 1]"},
		{old: "A = 1", new: "A = 2", want: "it has no code for hlsl", targets: []shader.Target{shader.SPIRV}},
	} {
		running := shader.Compute[shader.None]{Module: *first}
		_, files := written(t, c.targets, c.old, c.new)
		next, err := shader.Load(files, "F")
		if err != nil {
			t.Fatal(err)
		}
		err = running.Reload(next)
		if c.want == "" && (err != nil || running.HLSL == first.HLSL || !running.Bindings[0].Used) {
			t.Errorf("%s: the code was not replaced: %v", c.new, err)
		}
		if c.want != "" && (!errors.Is(err, shader.ErrInterfaceChanged) || !strings.Contains(err.Error(), c.want) || !reflect.DeepEqual(running.Module, *first)) {
			t.Errorf("%s: got %v, want %q and no change", c.new, err, c.want)
		}
	}
}
