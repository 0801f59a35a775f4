package randprog

import (
	"fmt"
	"strings"
)

// A node is a piece of source: fixed text with other nodes in between. The
// shrinker changes only whole nodes, so whatever keeps a program from
// panicking or looping (a mask, a guard, an increment) goes in the fixed text.
type node struct {
	text     []string // one more than kids
	kids     []*node
	typ      *typ // set on an expression for which any other of this type may stand
	role     role
	features []string
}

// A role says what else the shrinker may do with a node.
type role int

const (
	fixed     role = iota
	removable      // a statement, clause or field
	subscript      // an index, for which 0 may stand
)

// src fills each $ of format with a node, or with the text of anything else.
func src(format string, args ...any) *node {
	pieces := strings.Split(format, "$")
	n := &node{text: []string{pieces[0]}}
	for i, piece := range pieces[1:] {
		if kid, ok := args[i].(*node); ok {
			n.kids, n.text = append(n.kids, kid), append(n.text, piece)
		} else {
			n.text[len(n.text)-1] += fmt.Sprint(args[i]) + piece
		}
	}
	return n
}

// line is src for something that may be left out.
func line(format string, args ...any) *node {
	n := src(format+"\n", args...)
	n.role = removable
	return n
}

func join(sep string, list []*node) *node {
	n := &node{text: []string{""}, kids: list}
	for i := range list {
		if i == len(list)-1 {
			sep = ""
		}
		n.text = append(n.text, sep)
	}
	return n
}

func (n *node) with(features ...string) *node {
	n.features = append(n.features, features...)
	return n
}

// edits says what stands in place of some nodes.
type edits map[*node]*node

func (e edits) resolve(n *node) *node {
	for e[n] != nil {
		n = e[n]
	}
	return n
}

func (e edits) write(b *strings.Builder, n *node) {
	n = e.resolve(n)
	for i, kid := range n.kids {
		b.WriteString(n.text[i])
		e.write(b, kid)
	}
	b.WriteString(n.text[len(n.kids)])
}

func (e edits) text(n *node) string {
	var b strings.Builder
	e.write(&b, n)
	return b.String()
}

// walk visits n, and then its descendants if visit returns true.
func (e edits) walk(n *node, visit func(*node) bool) {
	if n = e.resolve(n); visit(n) {
		for _, kid := range n.kids {
			e.walk(kid, visit)
		}
	}
}
