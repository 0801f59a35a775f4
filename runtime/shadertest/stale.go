package shadertest

import (
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/flags"
	"github.com/shadergen/shadergen/internal/stale"
	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate"
)

// reportStale fails the test for each generated file that is out of date, among those that declare
// funcs, the Func fields of shaders. It is the likeliest reason for a difference, and slow to find out.
func reportStale(t testing.TB, funcs []reflect.Value) {
	t.Helper()
	var cfg translate.Config
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "-tags" {
				cfg.Tags = flags.Split(s.Value)
			}
		}
	}
	last := ""
	for _, fn := range funcs {
		if file := generatedFile(fn, cfg.Tags); file != "" && file != last {
			last, cfg.Dir = file, filepath.Dir(file)
			for _, f := range stale.Find(t.Context(), cfg, []string{file}) {
				t.Errorf("%s\nthe GPU has run the code in that file, and the CPU the Go as it is now", f)
			}
		}
	}
}

// generatedFile returns the path of the file that declares fn, or "" if it is not a generated one on this machine.
func generatedFile(fn reflect.Value, tags []string) string {
	// The outermost frame is fn's own, whatever was inlined at its start.
	var frame runtime.Frame
	for frames, more := runtime.CallersFrames([]uintptr{fn.Pointer() + 1, 0}), true; more; {
		var next runtime.Frame
		if next, more = frames.Next(); next.File != "" {
			frame = next
		}
	}
	switch {
	case stamp.SourceOf(frame.File) == "":
		return ""
	case filepath.IsAbs(frame.File):
		return filepath.FromSlash(frame.File)
	}
	// Under -trimpath, the folder is an import path.
	dir, err := exec.Command("go", "list", "-e", "-tags="+strings.Join(tags, ","), "-f={{.Dir}}", "--", path.Dir(frame.File)).Output()
	if folder := strings.TrimSpace(string(dir)); err == nil && folder != "" {
		return filepath.Join(folder, path.Base(frame.File))
	}
	return ""
}
