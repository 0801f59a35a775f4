package load

import (
	"bytes"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"

	"github.com/shadergen/shadergen/translate/internal/front/mutation"
)

// This file finds the code that may name a declaration. It goes by words, as finding too much only costs time.

// AddUsers implements [mutation.Source].
func (c *hostCode) AddUsers(pos token.Pos) {
	target, ok := c.names[pos]
	if !ok || c.users[pos] != nil { // a function literal has no users but the function around it
		return
	}
	c.users[pos], c.code = []*decl{target.decl}, nil
	name, own := target.name, c.folders[target.file.unit.Dir]
	if target.isShadowed() {
		c.escapes(pos, c.Fset.Position(pos), "is shared with a declaration that differs between builds")
	}
	scope := []*folder{own}
	// The standard library has no concern with its users' variables, nor they with its private ones.
	if !isStandard(own.Package) || token.IsExported(name) && !strings.Contains(own.PkgPath, "internal/") {
		all, err := c.searched()
		if err != nil {
			c.escapes(pos, c.Fset.Position(pos), "cannot be searched for in the module ("+err.Error()+"), and is declared")
		}
		scope = append(scope, slices.DeleteFunc(slices.Clone(all), func(f *folder) bool { return f == own })...)
	}
	for _, f := range scope {
		if !isStandard(f.Package) {
			c.addForeignUsers(pos, f, own, name)
		}
		if f != own && !token.IsExported(name) {
			continue
		}
		for _, s := range f.sources() {
			if target.recv != "" && token.IsExported(name) && f.isMain {
				if at := reflectedCall().FindIndex(s.text); at != nil {
					c.escapes(pos, s.position(at[0]), "is handed out by the method "+name+", which reflection may call")
				}
			}
			// A method comes with a value, and needs no import.
			if f != own && target.recv == "" && !bytes.Contains(s.text, []byte(own.PkgPath)) || !hasWord(s.text, name) {
				continue
			}
			if u := c.unit(f, s.packageName()); !s.isTest() || c.testsCount(u) {
				c.addUsersIn(pos, u, s, name)
			}
		}
	}
}

func (c *hostCode) addUsersIn(pos token.Pos, u *unit, s *source, name string) {
	for _, d := range u.index().all {
		if d.file.source == s && hasWord(d.text(), name) {
			c.users[pos] = append(c.users[pos], d)
		}
	}
	for _, b := range c.tree(s, skimmed).broken {
		if hasWord(b.text, name) {
			c.escapes(pos, b.err.Pos, "may be changed by code that has a "+b.err.Message)
		}
	}
}

// text returns the source of a declaration in an index, or nil if it has a syntax error.
func (d *decl) text() []byte {
	switch f := d.file; {
	case d.skipped != nil:
		return f.text[d.skipped.start:d.skipped.end]
	case d.node != nil:
		return f.text[d.node.Pos()-f.FileStart : d.node.End()-f.FileStart]
	}
	return nil
}

// testsCount reports whether the tests in u can be in one program with the shaders.
// Those of a package that the shaders import cannot, unless they import more of the module.
func (c *hostCode) testsCount(u *unit) bool {
	beneath := map[string]bool{}
	for p := range packages.Postorder([]*packages.Package{c.shader.Package}) {
		beneath[p.Dir] = p.Dir != c.shader.Dir
	}
	for _, f := range u.index().files {
		for _, spec := range f.Imports {
			if other := c.byPath[importPath(spec)]; other != nil && !beneath[other.Dir] {
				return true
			}
		}
	}
	return !beneath[u.Dir]
}

var (
	linkage       = lazyRegexp(`//(go:linkname|export)[ \t]+(\S+)[ \t]*(\S*)`)
	reflectedCall = lazyRegexp(`\.Method(ByName)?\(.*\)\.(Call|Interface)\b|\.MethodByName\(`)
)

// addForeignUsers finds where f uses a name of own by way of the linker.
func (c *hostCode) addForeignUsers(pos token.Pos, f, own *folder, name string) {
	for _, s := range f.sources() {
		for _, m := range c.linkages(s) {
			// The linker escapes dots in a path, and knows a program's own package as main.
			kind, local, remote := string(s.text[m[2]:m[3]]), string(s.text[m[4]:m[5]]), strings.ReplaceAll(string(s.text[m[6]:m[7]]), "%2e", ".")
			isOwn := strings.HasPrefix(remote, own.PkgPath+".") || strings.HasPrefix(remote, "main.") && own.Name == "main"
			if f == own && local == name || isOwn && strings.HasSuffix(remote, "."+name) {
				c.escapes(pos, s.position(m[0]), "can be reached by way of the //"+kind)
			}
		}
	}
	for _, s := range f.assembly() {
		symbol := "·" + name
		if f != own {
			symbol = strings.ReplaceAll(path.Base(own.PkgPath), ".", "·") + symbol
		}
		for offset := 0; bytes.Contains(s.text[offset:], []byte(symbol)); {
			at := offset + bytes.Index(s.text[offset:], []byte(symbol))
			if offset = at + len(symbol); len(leadingWord(s.text[offset:])) == 0 {
				c.escapes(pos, s.position(at), "can be reached by the assembly")
			}
		}
	}
}

// linkages returns the matches of linkage that start a line of s.
func (h *host) linkages(s *source) [][]int {
	found, known := h.linked[s]
	if !known && (bytes.Contains(s.text, []byte("//go:linkname")) || bytes.Contains(s.text, []byte("\n//export"))) {
		found = slices.DeleteFunc(linkage().FindAllSubmatchIndex(s.text, -1), func(m []int) bool {
			return len(bytes.TrimSpace(s.text[bytes.LastIndexByte(s.text[:m[0]], '\n')+1:m[0]])) > 0
		})
	}
	h.linked[s] = found
	return found
}

// escapes records that the declaration at pos is used where no analysis can follow.
func (c *hostCode) escapes(pos token.Pos, where token.Position, how string) {
	c.hidden[pos] = append(c.hidden[pos], mutation.Write{Pos: where, How: how, Escapes: true})
}

func (s *source) position(offset int) token.Position {
	before := s.text[:offset]
	return token.Position{Filename: s.path, Offset: offset, Line: 1 + bytes.Count(before, []byte("\n")), Column: offset - bytes.LastIndexByte(before, '\n')}
}

// hasWord reports whether text has name, other than as part of a longer ASCII word.
func hasWord(text []byte, name string) bool {
	joins := func(i int) bool {
		return i >= 0 && i < len(text) && text[i] < utf8.RuneSelf && len(leadingWord(text[i:i+1])) > 0
	}
	for from := 0; ; from++ {
		i := bytes.Index(text[from:], []byte(name))
		if i < 0 {
			return false
		}
		if from += i; !joins(from-1) && !joins(from+len(name)) {
			return true
		}
	}
}
