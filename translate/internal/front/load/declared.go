package load

import (
	"bytes"
	"go/token"
)

// Declared reports where the package of e, or a test of it, declares name at its
// top level. Generated files do not count.
func (w *Workspace) Declared(e *Entry, name string) (where token.Position, ok bool) {
	u := e.unit
	if d := u.index().names[name]; d != nil {
		return w.Fset.Position(d.names[0].Pos()), true
	}
	for _, s := range u.root.tests {
		if u.ForTest != "" || !bytes.Contains(s.text, []byte(name)) || s.packageName() != u.index().name {
			continue
		}
		for _, d := range w.declarations(&file{source: s, syntax: w.tree(s, skimmed), unit: u}) {
			for _, id := range d.names {
				if id.Name == name && d.recv == "" && id.Pos().IsValid() {
					return w.Fset.Position(id.Pos()), true
				}
			}
		}
	}
	return token.Position{}, false
}
