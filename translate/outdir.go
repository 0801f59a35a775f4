package translate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/gofile"
)

const generator = "shadergen"

// A reflection is the content of a .json file. It also records which of the
// files beside it are generated, as SPIR-V has no room for a header.
type reflection struct {
	Generator string `json:"generator"`
	Version   int    `json:"version"`
	Package   string `json:"package"`
	Source    string `json:"source"` // the name of the Go file
	shader.Module

	Checksums    map[shader.Target]uint32     `json:"checksums"`              // by which shader.Load tells that the files are of one run
	VariantFiles []map[shader.Target]codeFile `json:"variantFiles,omitempty"` // for each of Variants.Modules
	Values       int                          `json:"values,omitempty"`       // by which it tells that none is missing
}

// A codeFile holds the code of one or more variants for a target.
type codeFile struct {
	Name     string `json:"name"`
	Checksum uint32 `json:"checksum"`
}

// newReflection returns that of s, and the files of its code, by their bare names. Variants with the same code share its file.
func newReflection(s gofile.Shader) (r *reflection, code []File) {
	r = &reflection{Generator: generator, Version: shader.ReflectionVersion, Package: ownerOf(s), Source: filepath.Base(s.File), Module: *s.Module}
	r.Checksums = map[shader.Target]uint32{}
	if r.Variants == nil {
		for _, t := range r.Targets {
			code = append(code, File{s.Name + t.Target.Extension(), r.Code(t.Target)})
			r.Checksums[t.Target] = crc32.ChecksumIEEE(code[len(code)-1].Data)
		}
		return r, code
	}
	byContent := map[[2]string]codeFile{}
	for i, m := range r.Variants.Modules {
		files := map[shader.Target]codeFile{}
		for _, t := range m.Targets {
			data := m.Code(t.Target)
			key := [2]string{string(t.Target), string(data)}
			if _, stored := byContent[key]; !stored {
				byContent[key] = codeFile{fmt.Sprint(s.Name, ".", i, t.Target.Extension()), crc32.ChecksumIEEE(data)}
				code = append(code, File{byContent[key].Name, data})
			}
			files[t.Target] = byContent[key]
		}
		r.VariantFiles = append(r.VariantFiles, files)
	}
	return r, code
}

// codeNames returns the names of the files that r vouches for. As r may have been edited, it takes only those that shadergen could give.
func (r *reflection) codeNames() (names []string) {
	for _, t := range Targets() {
		if r.Variants == nil && r.Target(t) != nil {
			names = append(names, r.Name+t.Extension())
		}
		for i, files := range r.VariantFiles {
			if name := fmt.Sprint(r.Name, ".", i, t.Extension()); files[t].Name == name {
				names = append(names, name)
			}
		}
	}
	return names
}

// readReflection returns the reflection that shadergen wrote at path, or nil.
func readReflection(path string) *reflection {
	data, err := os.ReadFile(path)
	r := new(reflection)
	if err != nil || json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), r) != nil || r.Generator != generator {
		return nil
	}
	return r
}

// isMarked reports whether the content of a file says that shadergen wrote it, or is too short to.
func isMarked(content []byte) bool {
	head := content[:min(len(content), 256)]
	return stamp.IsGenerated(head) || bytes.Contains(head, []byte(`"generator": "`+generator+`"`))
}

// outDir returns the folder that OutDir names.
func (c Config) outDir() string {
	if filepath.IsAbs(c.OutDir) {
		return c.OutDir
	}
	return filepath.Join(c.Dir, c.OutDir)
}

// dirFiles returns each shader's files in dir.
func dirFiles(dir string, w *load.Workspace, shaders []gofile.Shader, l *ledger) (outputs []output) {
	owners := map[string]gofile.Shader{} // by lower-case name, as many file systems ignore case
	for _, s := range shaders {
		if other, taken := owners[strings.ToLower(s.Name)]; taken {
			clash := diag.Errorf(s.Pos, "%s and %s, at %s, would share their files under -dir; rename one, or give each package a directory", s.Name, other.Name, other.Pos)
			l.fail(s, clash)
			l.fail(other, clash)
			continue
		}
		owners[strings.ToLower(s.Name)] = s
		out, errs := shaderFiles(dir, w, s)
		l.fail(s, errs...)
		outputs = append(outputs, out)
	}
	return outputs
}

// encode returns the content of a .json file.
func encode(r *reflection) ([]byte, error) {
	r.Values = 1
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return nil, err
	}
	// Each number, string and boolean ends a line, and the count is the last of them.
	values := 0
	for line := range bytes.Lines(data) {
		if line = bytes.TrimRight(line, ",\n"); !bytes.HasSuffix(line, []byte("null")) && !bytes.ContainsAny(line[len(line)-1:], "[]{}") {
			values++
		}
	}
	return fmt.Appendf(bytes.TrimSuffix(data, []byte("1\n}")), "%d\n}\n", values), nil
}

// shaderFiles returns the files of s in dir.
func shaderFiles(dir string, w *load.Workspace, s gofile.Shader) (out output, diags diag.List) {
	r, code := newReflection(s)
	data, err := encode(r)
	if err != nil {
		return out, diag.List{diag.Errorf(s.Pos, "internal error in encoding the reflection of %s: %v; please report it", s.Name, err)}
	}
	jsonPath := filepath.Join(dir, s.Name+".json")
	old := readReflection(jsonPath)
	if diags = checkOwner(w, s, old, jsonPath); diags != nil {
		return out, diags
	}
	var oldNames []string
	if old != nil && old.Name == s.Name {
		oldNames = old.codeNames()
	}
	// The reflection comes first, so that a run that is killed leaves no file that it does not vouch for.
	out = output{dir: filepath.Dir(s.File), files: []File{{jsonPath, data}}}
	for _, f := range code {
		out.files = append(out.files, File{filepath.Join(dir, f.Path), f.Data})
	}
	marked := slices.ContainsFunc(out.files, func(f File) bool {
		content, _ := os.ReadFile(f.Path) // guard reports what cannot be read
		return len(content) > 0 && isMarked(content)
	})
	for i, f := range out.files {
		name := filepath.Base(f.Path)
		vouched := marked && (i == 0 || old == nil || slices.Contains(oldNames, name) || isBinary(f.Data))
		diags = append(diags, guard(f.Path, func(content []byte) bool { return vouched || isMarked(content) || bytes.Equal(content, f.Data) })...)
	}
	for _, name := range oldNames {
		if !slices.ContainsFunc(code, func(f File) bool { return f.Path == name }) {
			out.replaced = append(out.replaced, filepath.Join(dir, name))
		}
	}
	return out, diags
}

// isBinary reports whether code is of a kind that has no room for a header.
func isBinary(code []byte) bool { return bytes.IndexByte(code, 0) >= 0 }

// obsoleteIn returns the files in dir of the entry points that packages no longer have.
func obsoleteIn(dir string, packages []*load.Package, shaders []gofile.Shader) (paths []string) {
	current := map[string]bool{}
	for _, s := range shaders {
		current[strings.ToLower(s.Name)] = true
	}
	entries, _ := os.ReadDir(dir) // it need not exist yet
	for _, e := range entries {
		name, isJSON := strings.CutSuffix(e.Name(), ".json")
		if current[strings.ToLower(name)] || !isJSON {
			continue
		}
		old := readReflection(filepath.Join(dir, e.Name()))
		if old == nil || old.Name != name || !slices.ContainsFunc(packages, func(p *load.Package) bool {
			return strings.TrimSuffix(old.Package, "_test") == strings.TrimSuffix(ownerName(p.Path, p.Dir), "_test") && !p.Excludes(old.Source)
		}) {
			continue
		}
		for _, file := range append(old.codeNames(), e.Name()) {
			paths = append(paths, filepath.Join(dir, file))
		}
	}
	return paths
}
