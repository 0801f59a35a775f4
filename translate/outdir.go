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

	Checksums map[shader.Target]uint32 `json:"checksums"`        // by which shader.Load tells that the files are of one run
	Values    int                      `json:"values,omitempty"` // by which it tells that none is missing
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
	return load.IsGenerated(head) || bytes.Contains(head, []byte(`"generator": "`+generator+`"`))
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
		files, errs := shaderFiles(filepath.Join(dir, s.Name), w, s)
		l.fail(s, errs...)
		outputs = append(outputs, output{filepath.Dir(s.File), files})
	}
	return outputs
}

// encode returns the .json file of s.
func encode(s gofile.Shader) ([]byte, error) {
	r := reflection{generator, shader.ReflectionVersion, ownerOf(s), filepath.Base(s.File), *s.Module, map[shader.Target]uint32{}, 1}
	for _, t := range s.Module.Targets {
		r.Checksums[t.Target] = crc32.ChecksumIEEE(s.Module.Code(t.Target))
	}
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

// shaderFiles returns the files whose paths are stem and an extension.
func shaderFiles(stem string, w *load.Workspace, s gofile.Shader) (files []File, diags diag.List) {
	data, err := encode(s)
	if err != nil {
		return nil, diag.List{diag.Errorf(s.Pos, "internal error in encoding the reflection of %s: %v; please report it", s.Name, err)}
	}
	// The reflection comes first, so that a run that is killed leaves no file that it does not vouch for.
	files = append(files, File{stem + ".json", data})
	old := readReflection(stem + ".json")
	if diags = checkOwner(w, s, old, stem+".json"); diags != nil {
		return nil, diags
	}
	marked := slices.ContainsFunc(append(extensions(s.Module), ".json"), func(ext string) bool {
		content, _ := os.ReadFile(stem + ext) // guard reports what cannot be read
		return len(content) > 0 && isMarked(content)
	})
	diags = guard(stem+".json", func(content []byte) bool { return marked || isMarked(content) })
	for _, info := range s.Module.Targets {
		t := info.Target
		f := File{stem + t.Extension(), s.Module.Code(t)}
		files = append(files, f)
		vouched := marked && (old == nil || old.Target(t) != nil || t == shader.SPIRV)
		diags = append(diags, guard(f.Path, func(content []byte) bool { return vouched || isMarked(content) || bytes.Equal(content, f.Data) })...)
	}
	return files, diags
}

func extensions(m *shader.Module) (all []string) {
	for _, t := range Targets() {
		if m.Target(t) != nil {
			all = append(all, t.Extension())
		}
	}
	return all
}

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
		for _, ext := range append(extensions(&old.Module), ".json") {
			paths = append(paths, filepath.Join(dir, name+ext))
		}
	}
	return paths
}
