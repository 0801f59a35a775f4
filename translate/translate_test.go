package translate_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

func ExampleCompile() {
	cfg := translate.Config{Targets: []shader.Target{shader.SPIRV}}
	result, err := translate.Compile(context.Background(), cfg, "./testdata/double")
	if err != nil {
		fmt.Println(err)
		return
	}
	m := result.Entries[0].Module
	fmt.Printf("%s %v %#08x\n", m.Name, m.WorkgroupSize, m.SPIRV[0])
	fmt.Println(filepath.Base(result.Files[0].Path))
	// Output:
	// Double [64 1 1] 0x07230203
	// double_shadergen.go
}

// An editor passes the text that is not saved yet, and gets each error with its position.
func ExampleDiagnostics() {
	path, _ := filepath.Abs("testdata/double/double.go")
	unsaved := "package double\n\n//shader:Compute 64\nfunc F() {}\n"
	cfg := translate.Config{Overlay: map[string][]byte{path: []byte(unsaved)}}
	_, err := translate.Compile(context.Background(), cfg, "./testdata/double")
	if diags, ok := errors.AsType[translate.Diagnostics](err); ok {
		for _, d := range diags {
			fmt.Println(d.Pos.Line, d.Message)
		}
	}
	// Output: 3 unknown stage "Compute"; did you mean "compute"?
}

func TestDiagnosticsFromAnOverlay(t *testing.T) {
	path, err := filepath.Abs("testdata/double/double.go")
	if err != nil {
		t.Fatal(err)
	}
	cfg := translate.Config{Overlay: map[string][]byte{path: []byte("package double\n\n//shader:vertex\nfunc F() {}\n")}}
	result, err := translate.Compile(t.Context(), cfg, "./testdata/double")
	diags, _ := errors.AsType[translate.Diagnostics](err)
	if result != nil || len(diags) != 1 || diags[0].Pos.String() != path+":4:6" {
		t.Errorf("got %v and %v, want one error at F", result, err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := translate.Compile(ctx, translate.Config{}, "./testdata/double"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
