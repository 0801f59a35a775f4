package translate

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/gofile"
	"github.com/shadergen/shadergen/translate/internal/load"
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

	Checksums map[shader.Target]uint32 `json:"checksums"` // by which shader.Load tells that the files are of one run
}

// readReflection returns the reflection that shadergen wrote at path, or nil.
func readReflection(path string) *reflection {
	data, err := os.ReadFile(path)
	r := new(reflection)
	if err != nil || json.Unmarshal(data, r) != nil || r.Generator != generator {
		return nil
	}
	return r
}

// isMarked reports whether the content of a file says that shadergen wrote it, or is too short to.
func isMarked(content []byte) bool {
	head := content[:min(len(content), 256)]
	return load.IsGenerated(head) || bytes.Contains(head, []byte(`"generator": "`+generator+`"`))
}

// addDirFiles adds each shader's files in cfg.OutDir.
func (r *Result) addDirFiles(cfg Config, w *load.Workspace, shaders []gofile.Shader) (diags diag.List) {
	dir := cfg.OutDir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(cfg.Dir, dir)
	}
	owners := map[string]gofile.Shader{} // by lower-case name, as many file systems ignore case
	for _, s := range shaders {
		if other, taken := owners[strings.ToLower(s.Name)]; taken {
			diags = append(diags, diag.Errorf(s.Pos, "%s and %s, at %s, would share their files under -dir; rename one, or give each package a directory", s.Name, other.Name, other.Pos))
			continue
		}
		owners[strings.ToLower(s.Name)] = s
		diags = append(diags, r.addShaderFiles(filepath.Join(dir, s.Name), s)...)
	}
	r.Obsolete = append(r.Obsolete, obsoleteIn(dir, w, owners)...)
	return diags
}

// addShaderFiles adds the files whose paths are stem and an extension.
func (r *Result) addShaderFiles(stem string, s gofile.Shader) (diags diag.List) {
	sums := map[shader.Target]uint32{}
	for _, t := range s.Module.Targets {
		sums[t.Target] = crc32.ChecksumIEEE(s.Module.Code(t.Target))
	}
	data, err := json.MarshalIndent(reflection{generator, shader.ReflectionVersion, s.Pkg.Path(), filepath.Base(s.File), *s.Module, sums}, "", "  ")
	if err != nil {
		return diag.List{diag.Errorf(s.Pos, "internal error in encoding the reflection of %s: %v; please report it", s.Name, err)}
	}
	// The reflection comes first, so that a run that is killed leaves no file that it does not vouch for.
	r.Files = append(r.Files, File{stem + ".json", append(data, '\n')})
	old := readReflection(stem + ".json")
	marked := slices.ContainsFunc(append(extensions(s.Module), ".json"), func(ext string) bool {
		content, _ := os.ReadFile(stem + ext) // guard reports what cannot be read
		return len(content) > 0 && isMarked(content)
	})
	diags = guard(stem+".json", func(content []byte) bool { return marked || isMarked(content) })
	for _, info := range s.Module.Targets {
		t := info.Target
		f := File{stem + t.Extension(), s.Module.Code(t)}
		r.Files = append(r.Files, f)
		vouched := marked && (old == nil || old.Target(t) != nil || t == shader.SPIRV)
		diags = append(diags, guard(f.Path, func(content []byte) bool { return vouched || isMarked(content) || bytes.Equal(content, f.Data) })...)
	}
	return diags
}

func extensions(m *shader.Module) (all []string) {
	for _, t := range Targets() {
		if m.Target(t) != nil {
			all = append(all, t.Extension())
		}
	}
	return all
}

// obsoleteIn returns the files in dir of the entry points that the loaded packages no longer have.
func obsoleteIn(dir string, w *load.Workspace, current map[string]gofile.Shader) (paths []string) {
	entries, _ := os.ReadDir(dir) // it need not exist yet
	for _, e := range entries {
		name, isJSON := strings.CutSuffix(e.Name(), ".json")
		if _, exists := current[strings.ToLower(name)]; exists || !isJSON {
			continue
		}
		old := readReflection(filepath.Join(dir, e.Name()))
		if old == nil || old.Name != name || !slices.ContainsFunc(w.Packages, func(p *load.Package) bool {
			return (old.Package == p.Path || old.Package == p.Path+"_test") && !p.Excludes(old.Source)
		}) {
			continue
		}
		for _, ext := range append(extensions(&old.Module), ".json") {
			paths = append(paths, filepath.Join(dir, name+ext))
		}
	}
	return paths
}
