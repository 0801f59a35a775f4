package load

import (
	"go/build"
	"maps"
	"path/filepath"
	"strings"
)

// Waiting for the go command is most of a short run. Where a pattern is plainly
// a folder, this file shortens the wait and makes use of it. No result depends on it.

// likelyFiles returns the Go files in the folders that patterns name.
func (c *Config) likelyFiles(patterns []string) (paths []string) {
	for _, p := range patterns {
		if dir, err := filepath.Abs(filepath.Join(c.Dir, p)); err == nil && build.IsLocalImport(p) && !strings.Contains(p, "...") {
			paths = append(paths, goFilesIn(dir)...)
		}
	}
	return paths
}

// withoutOutputs returns an overlay in which generated files import nothing,
// as a third of the packages that the go command would list are theirs alone.
func (w *Workspace) withoutOutputs(paths []string) map[string][]byte {
	overlay := map[string][]byte{}
	maps.Copy(overlay, w.cfg.Overlay)
	for _, path := range paths {
		if sourceFor(path) == "" {
			continue
		}
		if s := w.read(path); s.generated && s.packageName() != "" {
			overlay[path] = s.text
		}
	}
	return overlay
}

// parseAhead parses the files that have entry points.
func (w *Workspace) parseAhead(paths []string) {
	for _, path := range paths {
		if s := w.read(path); !s.generated && s.hasDirective() {
			w.tree(s, withComments)
		}
	}
}
