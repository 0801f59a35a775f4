package main

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sync/errgroup"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// A project is the folder of a module whose shaders each store a number.
type project string

func newProject(t *testing.T, shaders, number int) project {
	p := project(t.TempDir())
	save(t, p.at("go.mod"), "module m\n\ngo 1.26\n")
	p.edit(t, shaders, number)
	return p
}

func (p project) at(name string) string { return filepath.Join(string(p), name) }

func (p project) edit(t *testing.T, shaders, number int) {
	text := "package a\n\ntype R struct{ X []int32 `shader:\"readwrite\"` }\n"
	for i := range shaders {
		text += fmt.Sprintf("\n//shader:compute 1\nfunc F%d(r *R) { r.X[0] = %d }\n", i, number)
	}
	save(t, p.at("a.go"), text)
}

// command returns a run of shadergen, which TestMain has put on the path, that writes all files to the project's folder.
func (p project) command(args ...string) *exec.Cmd {
	cmd := exec.Command("shadergen", append([]string{"-dir", "."}, args...)...)
	cmd.Dir = string(p)
	return cmd
}

func (p project) generate(args ...string) error {
	if out, err := p.command(args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

// files returns the contents of all files by name.
func (p project) files(t *testing.T) map[string]string {
	entries, err := os.ReadDir(string(p))
	must(t, err)
	all := map[string]string{}
	for _, e := range entries {
		all[e.Name()] = contents(t, p.at(e.Name()))
	}
	return all
}

func TestRunsAtOnce(t *testing.T) {
	alone, together := newProject(t, 10, 1), newProject(t, 20, 2)
	must(t, alone.generate())
	for range 2 { // to create files, then to replace and remove them
		var runs errgroup.Group
		for range 4 {
			runs.Go(func() error { return together.generate() })
		}
		must(t, runs.Wait())
		must(t, together.generate("-check"))
		together.edit(t, 10, 1)
	}
	if !maps.Equal(together.files(t), alone.files(t)) {
		t.Error("runs at once leave other files than one run does")
	}
}

func TestKilled(t *testing.T) {
	const shaders = 60
	finished := newProject(t, shaders, 2)
	must(t, finished.generate())
	want := finished.files(t)
	for _, signal := range []string{tempSuffix, ".json"} { // when it starts to write, and to replace
		p := newProject(t, shaders/2, 1)
		must(t, p.generate())
		p.edit(t, shaders, 2)
		old := p.files(t)

		events, err := fsnotify.NewWatcher()
		must(t, err)
		defer events.Close()
		must(t, events.Add(string(p)))
		cmd := p.command()
		must(t, cmd.Start())
		for seen := false; !seen; {
			select {
			case e := <-events.Events:
				seen = strings.HasSuffix(e.Name, signal)
			case <-time.After(time.Minute):
				t.Fatal("nothing is written")
			}
		}
		_, _ = cmd.Process.Kill(), cmd.Wait() // it may have finished

		now := p.files(t)
		for name := range want {
			if now[name] != old[name] && now[name] != want[name] {
				t.Errorf("%s is neither as it was nor as it should be", name)
			}
		}
		for name := range now {
			must(t, os.Chtimes(p.at(name), time.Time{}, time.Now().Add(-2*abandoned)))
		}
		if must(t, p.generate()); !maps.Equal(p.files(t), want) {
			t.Errorf("after a kill at the first %s file, the next run does not put all right", signal)
		}
	}
}

func TestWatch(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot interrupt another process")
	}
	p := newProject(t, 1, 111)
	cmd := p.command("-watch", "-dir", "out")
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	defer cmd.Process.Kill()
	defer time.AfterFunc(time.Minute, func() { cmd.Process.Kill() }).Stop()
	lines := bufio.NewScanner(stderr)
	await := func(line, code string) {
		t.Helper()
		for lines.Scan() && !strings.Contains(lines.Text(), line) {
		}
		if !strings.Contains(lines.Text(), line) || !strings.Contains(contents(t, p.at("a_shadergen.go")), code) {
			t.Fatalf("waiting for %q and the code %s, got %q", line, code, lines.Text())
		}
	}
	// Saving in place has a moment when the file is empty, and has no entry point.
	replace := func(shaders, number int) {
		draft := newProject(t, shaders, number)
		must(t, os.Rename(draft.at("a.go"), p.at("a.go")))
	}
	await("up to date (entry points: 1)", "111")
	replace(1, 333)
	await("up to date", "333")
	save(t, p.at("b.go"), "package a\n\n//shader:compute 0\nfunc G() {}\n")
	await("b.go:3:1: workgroup size 0", "333")
	replace(2, 222)
	must(t, os.Remove(p.at("b.go")))
	await("up to date (entry points: 2)", "222")
	restored := func(name string) {
		t.Helper()
		for missing := true; missing; {
			await("up to date", "")
			_, err := os.Stat(p.at(name))
			missing = err != nil
		}
	}
	for _, name := range []string{"a_shadergen.go", "out/F1.spv"} {
		must(t, os.Remove(p.at(name)))
		restored(name)
	}
	must(t, os.Rename(p.at("out"), p.at("old")))
	restored("out/F1.spv")
	must(t, os.RemoveAll(p.at("out")))
	restored("out/F1.spv")
	must(t, cmd.Process.Signal(os.Interrupt))
	must(t, cmd.Wait())
}
