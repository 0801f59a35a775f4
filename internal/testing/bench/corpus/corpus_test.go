package corpus

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/bench/proc"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/translate"
)

func TestGoCompiles(t *testing.T) {
	mixed, _ := Shaders(len(stages))
	for name, c := range map[string]struct {
		files   Files
		entries int
	}{
		"shaders":  {mixed, len(stages)},
		"function": {LongFunction(40), 1},
		"chain":    {CallChain(5), 1},
		"table":    {Table(5), 1},
	} {
		t.Run(name, func(t *testing.T) {
			dir, err := filepath.Abs("overlaid")
			toolchain.Check(t, err)
			maps.Copy(c.files, Edit(1))
			overlay := map[string][]byte{}
			for name, text := range c.files {
				overlay[filepath.Join(dir, name)] = []byte(text)
			}
			result, err := translate.Compile(t.Context(), translate.Config{Overlay: overlay}, "./overlaid")
			toolchain.Check(t, err)
			if len(result.Entries) != c.entries {
				t.Errorf("got %d entry points, want %d", len(result.Entries), c.entries)
			}
		})
	}
}

func TestGLSLCompiles(t *testing.T) {
	glslang, dir := toolchain.Need(t, toolchain.Glslang), t.TempDir()
	_, files := Shaders(len(stages))
	for i, stage := range stages {
		name := fmt.Sprintf("shader%d.%s", i, stage.extension)
		toolchain.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(files[name]), 0o666))
		if _, err := proc.Run(t.Context(), dir, nil, glslang, "-V", name); err != nil {
			t.Error(err)
		}
	}
}
