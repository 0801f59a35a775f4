package watch

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate"
)

// inputs is what one run of the compiler depends on. Files are watched through
// their folders, as an editor that saves by renaming replaces the file itself.
type inputs struct {
	events  *fsnotify.Watcher
	started time.Time

	all     map[translate.Input]bool
	ways    map[string]bool // the folders, and missing paths, whose coming or going matters
	trees   map[string]bool // the folders in which a new folder may be a package
	watched map[string]bool
	outputs map[string]bool // the files that the run left on disk

	changed bool // since the run began, as far as is known
	err     error
}

func newInputs(events *fsnotify.Watcher) *inputs {
	return &inputs{
		events: events, started: time.Now(),
		all: map[translate.Input]bool{}, ways: map[string]bool{}, trees: map[string]bool{}, watched: map[string]bool{},
		outputs: map[string]bool{},
	}
}

// add starts to watch an input, before the compiler reads it.
func (in *inputs) add(input translate.Input) {
	if in.all[input] {
		return
	}
	in.all[input] = true
	if input.Folder {
		in.watch(input.Path)
		return
	}
	in.watch(filepath.Dir(input.Path))
	if info, err := os.Lstat(input.Path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(input.Path); err == nil {
			in.add(translate.Input{Path: target})
		}
	}
}

// addOutputs starts to watch files that have just been written.
func (in *inputs) addOutputs(files []translate.File) {
	changed := in.changed // writing has touched their folders, which is no change
	for _, f := range files {
		path, err := filepath.Abs(f.Path)
		if err != nil {
			continue
		}
		in.outputs[path] = true
		in.watch(filepath.Dir(path))
		_, err = os.Stat(path)
		changed = changed || errors.Is(err, fs.ErrNotExist) // before it was watched
	}
	in.changed = changed
}

// watch watches dir or, until that exists, the nearest folder above it.
func (in *inputs) watch(dir string) {
	if in.ways[dir] {
		return
	}
	in.ways[dir] = true
	switch err := in.events.Add(dir); {
	case err == nil:
		in.watched[dir] = true
		if info, err := os.Stat(dir); err == nil && info.ModTime().After(in.started) && !info.ModTime().After(time.Now()) {
			in.changed = true // before it was watched
		}
	case errors.Is(err, fs.ErrNotExist):
		in.watch(filepath.Dir(dir))
	case !errors.Is(err, fs.ErrPermission): // the compiler reports what it cannot read
		in.err = fmt.Errorf("cannot watch %s: %w", dir, err)
	}
}

// addPatterns watches the folders that patterns name, which may hold no package yet.
func (in *inputs) addPatterns(base string, patterns []string) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		if !build.IsLocalImport(filepath.ToSlash(pattern)) && !filepath.IsAbs(pattern) || strings.HasSuffix(pattern, ".go") {
			continue
		}
		dir, _, isTree := strings.Cut(pattern, "...")
		if isTree {
			dir = filepath.Dir(dir + "_")
		}
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(base, dir)
		}
		if dir, err := filepath.Abs(dir); err == nil {
			if in.add(translate.Input{Path: dir, Folder: true}); isTree {
				in.addTree(dir)
			}
		}
	}
}

func (in *inputs) addTree(dir string) {
	in.trees[dir] = true
	entries, _ := os.ReadDir(dir) // one that cannot be read has no package
	for _, e := range entries {
		if name := e.Name(); e.IsDir() && !isHidden(name) && name != "testdata" && name != "vendor" && name != "node_modules" {
			in.add(translate.Input{Path: filepath.Join(dir, name), Folder: true})
			in.addTree(filepath.Join(dir, name))
		}
	}
}

// takeOver keeps the inputs of the last run, or stops watching those that are no longer needed.
func (in *inputs) takeOver(last *inputs, keep bool) {
	if last == nil {
		return
	}
	if keep {
		for input := range last.all {
			in.add(input)
		}
	}
	for dir := range last.watched {
		if !in.watched[dir] {
			_ = in.events.Remove(dir) // it fails if the folder is gone
		}
	}
}

// affectedBy reports whether an event can change what the compiler gives.
func (in *inputs) affectedBy(e fsnotify.Event) bool {
	path := filepath.Clean(e.Name)
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch {
	case e.Op == fsnotify.Chmod:
		return false
	case in.all[translate.Input{Path: path}]:
		return true
	case in.outputs[path]:
		return e.Op != fsnotify.Create // which is how a run puts it in place
	case in.ways[path]:
		return e.Op != fsnotify.Write // Windows reports that for a change within a folder
	case isHidden(name) || stamp.SourceOf(name) != "":
		return false
	case strings.HasSuffix(name, ".go"):
		return in.all[translate.Input{Path: dir, Folder: true}]
	}
	info, err := os.Stat(path)
	return in.trees[dir] && e.Has(fsnotify.Create) && err == nil && info.IsDir()
}

// isHidden reports whether the go command ignores a file or folder of that name.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }
