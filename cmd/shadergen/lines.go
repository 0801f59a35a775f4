package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shadergen/shadergen/internal/stale"
	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate"
)

// Two go:generate lines may give one file different contents. A file does not say which line wrote it,
// as it would then change when that line moves. It is another line's if it is just what that line gives.

// A generateLine is a go:generate line that runs shadergen to write files.
type generateLine struct {
	file   string
	number int
	options
}

// checkOtherLines returns an error if go generate is running this command, and
// writing r would change or remove a file that another line in the module wrote.
func checkOtherLines(r *translate.Result) error {
	own, err := filepath.Abs(os.Getenv("GOFILE"))
	if os.Getenv("GOFILE") == "" || err != nil {
		return nil
	}
	atRisk := map[string]bool{}
	for _, path := range r.Obsolete {
		atRisk[absolute(path)] = true
	}
	for _, f := range r.Files {
		if _, err := os.Stat(f.Path); err == nil && !stale.IsCurrent(f) {
			atRisk[absolute(f.Path)] = true
		}
	}
	if len(atRisk) == 0 {
		return nil
	}
	for _, line := range moduleLines(filepath.Dir(own)) {
		isOwn := line.file == own && strconv.Itoa(line.number) == os.Getenv("GOLINE")
		if isOwn || !line.mayWrite(atRisk) {
			continue
		}
		theirs, _ := translate.Compile(context.Background(), line.Config, line.patterns...) // its errors are for its own run
		for _, f := range cmp.Or(theirs, new(translate.Result)).Files {
			if atRisk[absolute(f.Path)] && stale.IsCurrent(f) {
				return fmt.Errorf("this go:generate line would overwrite %s, which the one at %s:%d wrote with other flags; "+
					"give each line its own -suffix, or a -build constraint that excludes the other's, and its own -dir", f.Path, line.file, line.number)
			}
		}
	}
	return nil
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // it has worked for GOFILE
	return abs
}

// abandonedFiles returns the Go files, beside those of r, that are of a line which has been changed or deleted.
// It can tell only under go generate, and in a package whose go:generate lines are all shadergen's.
func abandonedFiles(opt options, r *translate.Result) []string {
	if os.Getenv("GOFILE") == "" || opt.flavor().IsIgnored() {
		return nil
	}
	dir, others := absolute("."), []string(nil)
	var lines []generateLine
	entries, _ := os.ReadDir(dir) // go generate has read it
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if filepath.Ext(path) != ".go" {
			continue
		}
		text, _ := os.ReadFile(path)
		if source, label := stamp.Split(path); source == "" || !stamp.IsGenerated(text) {
			own, foreign := linesIn(path, text)
			if lines = append(lines, own...); foreign {
				return nil
			}
		} else if label != opt.flavor().Label() && !slices.Contains(r.Obsolete, path) &&
			slices.ContainsFunc(r.Entries, func(e translate.Entry) bool { return e.Source == source }) {
			others = append(others, path)
		}
	}
	unclaimed := func(lines []generateLine) []string {
		return slices.DeleteFunc(others, func(path string) bool {
			_, label := stamp.Split(path)
			return slices.ContainsFunc(lines, func(l generateLine) bool {
				return l.flavor().Label() == label && l.mayWrite(map[string]bool{path: true})
			})
		})
	}
	if others = unclaimed(lines); len(others) == 0 {
		return nil
	}
	return unclaimed(moduleLines(dir))
}

func (opt options) flavor() stamp.Flavor { return stamp.Flavor{Build: opt.Build, Suffix: opt.Suffix} }

// mayWrite reports whether one of paths is in the -dir of l, or in a folder that its patterns may name.
func (l generateLine) mayWrite(paths map[string]bool) bool {
	for path := range paths {
		if dir := filepath.Dir(path); l.OutDir != "" && (dir == filepath.Clean(l.OutDir) || dir == filepath.Join(l.Dir, l.OutDir)) {
			return true
		}
	}
	patterns := l.patterns
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		if strings.HasSuffix(pattern, ".go") {
			pattern = "./" + filepath.Dir(pattern)
		}
		if !build.IsLocalImport(pattern) {
			return true
		}
		dir, _, isTree := strings.Cut(filepath.Join(l.Dir, pattern), "...")
		for path := range paths {
			if filepath.Dir(path) == dir || isTree && strings.HasPrefix(path, dir) {
				return true
			}
		}
	}
	return false
}

// moduleLines returns the lines of the module that dir lies in, whatever the build constraints of their files.
func moduleLines(dir string) (lines []generateLine) {
	root := dir
	for up := dir; up != filepath.Dir(up); up = filepath.Dir(up) {
		if _, err := os.Stat(filepath.Join(up, "go.mod")); err == nil {
			root = up
			break
		}
	}
	// What cannot be read has no line that go generate could run.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, e fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil || name == ".":
		case e.IsDir() && !strings.HasPrefix(dir+"/", path+"/") && isSkipped(e.Name()):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !isSkipped(e.Name()):
			text, _ := os.ReadFile(path)
			own, _ := linesIn(path, text)
			lines = append(lines, own...)
		}
		return nil
	})
	return lines
}

func isSkipped(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
}

// linesIn returns the lines of one file, and whether it has others, which run another program.
func linesIn(path string, text []byte) (lines []generateLine, foreign bool) {
	const directive = "//go:generate"
	if !bytes.Contains(text, []byte(directive)) {
		return nil, false
	}
	aliases := map[string][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		rest, ok := strings.CutPrefix(line, directive)
		if !ok {
			continue
		}
		words := splitWords(rest, filepath.Base(path))
		if len(words) > 2 && words[0] == "-command" {
			aliases[words[1]] = words[2:]
			continue
		}
		if len(words) > 0 && aliases[words[0]] != nil {
			words = slices.Concat(aliases[words[0]], words[1:])
		}
		at := slices.IndexFunc(words, isThisCommand)
		if at < 0 {
			foreign = true
			continue
		}
		opt, err := parseFlags(words[at+1:], io.Discard)
		if err != nil || opt.check || opt.version {
			continue
		}
		// What stands before the command may be env, with its settings.
		settings := slices.DeleteFunc(slices.Clone(words[:at]), func(word string) bool { return !strings.Contains(word, "=") })
		opt.Dir, opt.Env = filepath.Dir(path), append(os.Environ(), settings...)
		lines = append(lines, generateLine{path, i + 1, opt})
	}
	return lines, foreign
}

func isThisCommand(word string) bool {
	name, _, _ := strings.Cut(filepath.Base(word), "@")
	return strings.TrimSuffix(name, ".exe") == "shadergen" || name == filepath.Base(os.Args[0])
}

// splitWords splits the rest of a line in the file of that name, and expands its variables, as go generate does.
func splitWords(rest, name string) (words []string) {
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		word := strings.Fields(rest)[0]
		length := len(word)
		if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
			word, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			length = len(quoted)
		}
		rest, words = rest[length:], append(words, os.Expand(word, func(key string) string {
			if key == "GOFILE" {
				return name
			}
			return os.Getenv(key)
		}))
	}
	return words
}
