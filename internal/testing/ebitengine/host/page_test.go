package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// watcher stands in for the reader's eyes. It plays the page's game for some frames, and compares the screen with the Go function.
const watcher = `package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/shadergen/shadergen/runtime/gpu"
)

type watcher struct {
	*Game
	seen int
	off  float32
}

func (w *watcher) Update() error {
	if w.seen >= 3 && w.Time > 0 {
		return ebiten.Termination
	}
	return w.Game.Update()
}

func (w *watcher) Draw(screen *ebiten.Image) {
	w.Game.Draw(screen)
	w.seen++
	for i := range 100 {
		r, g, b, a := screen.At(6*i, 4*i).RGBA()
		want := Rings(w.Game, gpu.Fragment{Coord: gpu.V4(float32(6*i)+0.5, float32(4*i)+0.5, 0, 1)})
		w.off = max(w.off, gpu.UV4(r, g, b, a).Vec().DivScalar(0xffff).Distance(want))
	}
}

var w = &watcher{Game: &Game{}}

func TestMain(m *testing.M) {
	if err := ebiten.RunGame(w); err != nil {
		panic(err)
	}
	m.Run()
}

func TestScreen(t *testing.T) {
	if w.seen < 3 || w.Time == 0 || !(w.off < 0.01) {
		t.Errorf("after %d frames the time is %v, and a pixel is off by %v", w.seen, w.Time, w.off)
	}
}
`

// TestPage follows docs/hosts/ebitengine.md in an empty folder.
func TestPage(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	clone, err := filepath.Abs("../../../..")
	check(err)
	page, err := os.ReadFile(filepath.Join(clone, "docs", "hosts", "ebitengine.md"))
	check(err)
	dir, ran := t.TempDir(), false
	for _, block := range regexp.MustCompile("(?s)```(go|sh)\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if block[1] == "go" {
			if lines := strings.Count(block[2], "\n"); lines >= 40 {
				t.Errorf("the program has grown to %d lines", lines)
			}
			check(os.WriteFile(filepath.Join(dir, "main.go"), []byte(block[2]), 0o666))
			continue
		}
		for line := range strings.Lines(block[2]) {
			args := strings.Fields(line)
			switch last := &args[len(args)-1]; {
			case *last == "../shadergen":
				*last = clone
			case args[1] == "run": // which would not end
				check(os.WriteFile(filepath.Join(dir, "main_test.go"), []byte(watcher), 0o666))
				args[1], ran = "test", true
			}
			cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=", "GOFLAGS=")
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s%v\n%s", line, err, out)
			}
		}
	}
	if !ran {
		t.Error("the page does not run its program")
	}
}
