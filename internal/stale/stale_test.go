package stale

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/typesys"
)

// TestEveryFlagIsRecorded fails when Config gains a field that a generated file does not record.
func TestEveryFlagIsRecorded(t *testing.T) {
	dir := t.TempDir()
	save := func(path string, text []byte) {
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save(filepath.Join(dir, "go.mod"), []byte("module m\n\ngo 1.26\n"))
	save(filepath.Join(dir, "a.go"), []byte("package a\n\n//shader:compute 1\nfunc F() {}\n"))
	generate := func(cfg translate.Config) translate.File {
		cfg.Dir = dir
		result, err := translate.Compile(t.Context(), cfg)
		if err != nil {
			t.Fatal(err)
		}
		return result.Files[0]
	}
	plain := generate(translate.Config{})
	values := translate.Config{Targets: []shader.Target{shader.WGSL, shader.SPIRV}, Bindings: typesys.D3D11, SPIRVVersion: "1.3",
		Build: "a || !b", Suffix: "GL", FlipYFor: []shader.Target{shader.SPIRV}, GLDepthFor: []shader.Target{shader.GLSL330}}
	for field, value := range reflect.ValueOf(values).Fields() {
		switch field.Name {
		case "_", "Dir", "Env", "Tags", "Overlay", "OnInput", "OutDir", "Costs", "onCosts": // they say what to compile, where to, or what to report
			continue
		}
		if value.Kind() == reflect.Bool {
			value = reflect.ValueOf(true)
		}
		var cfg translate.Config
		reflect.ValueOf(&cfg).Elem().FieldByIndex(field.Index).Set(value)
		f := generate(cfg)
		save(f.Path, f.Data)
		if found := Find(t.Context(), translate.Config{Dir: dir}, []string{f.Path}); IsCurrent(plain) || len(found) > 0 {
			t.Errorf("%s is not recorded: %v", field.Name, found)
		}
	}
}
