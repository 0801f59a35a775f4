package load

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/shadergen/shadergen/internal/stamp"
)

// moduleInputs reports the files that tell the go command which modules there are.
// They count even if it fails, as mending one is what makes it work again.
func (c *Config) moduleInputs() {
	dir, err := filepath.Abs(c.Dir)
	if c.OnInput == nil || err != nil {
		return
	}
	c.OnInput(filepath.Join(dir, "go.mod"), false)
	for ; ; dir = filepath.Dir(dir) {
		for _, name := range []string{"go.mod", "go.sum", "go.work"} {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				c.OnInput(filepath.Join(dir, name), false)
			}
		}
		if dir == filepath.Dir(dir) {
			return
		}
	}
}

// packageInputs reports the folder and files of a package that the user can edit.
func (c *Config) packageInputs(p *packages.Package) {
	m := p.Module
	if m != nil && m.Replace != nil {
		m = m.Replace
	}
	isStandard := m == nil && p.PkgPath != namedByFiles && len(p.Errors) == 0
	isCached := m != nil && m.Version != "" && m.Dir != "" // a vendored module has no Dir
	if c.OnInput == nil || p.Dir == "" || isStandard || isCached {
		return
	}
	c.OnInput(p.Dir, true)
	for _, path := range goFilesIn(p.Dir) {
		if stamp.SourceOf(path) == "" {
			c.OnInput(path, false)
		}
	}
	if m != nil && m.GoMod != "" {
		c.OnInput(m.GoMod, false)
	}
}

// missingInput reports where a package that does not exist would be, if it is part of module m.
func (c *Config) missingInput(m *packages.Module, importPath string) {
	if c.OnInput == nil || m == nil || m.Dir == "" {
		return
	}
	if rest, ok := strings.CutPrefix(importPath, m.Path+"/"); ok && filepath.IsLocal(rest) {
		c.OnInput(filepath.Join(m.Dir, filepath.FromSlash(rest)), true)
	}
}
