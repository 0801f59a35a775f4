// Package undo logs changes so that they can be rolled back. An analysis that walks
// nested blocks uses it to forget, on leaving a block, what held only within it.
package undo

import "slices"

// A Change knows how to undo itself.
type Change interface{ Undo() }

// A Func is the Change that is undone by calling it.
type Func func()

// Undo calls f.
func (f Func) Undo() { f() }

// A Log is a stack of changes. The zero Log is empty.
type Log[C Change] struct{ changes []C }

// Add records a change.
func (l *Log[C]) Add(c C) { l.changes = append(l.changes, c) }

// Mark returns the present point, for Since and RollBack.
func (l *Log[C]) Mark() int { return len(l.changes) }

// Since returns the changes after mark, oldest first. They are valid until the next RollBack.
func (l *Log[C]) Since(mark int) []C { return l.changes[mark:] }

// RollBack undoes the changes after mark, newest first.
func (l *Log[C]) RollBack(mark int) {
	for _, c := range slices.Backward(l.Since(mark)) {
		c.Undo()
	}
	l.changes = l.changes[:mark]
}

// A Map is a map whose assignments are logged. The zero Map is empty.
type Map[K comparable, V any] struct {
	Log[Assignment[K, V]]
	values map[K]V
}

// An Assignment is a change to a Map.
type Assignment[K comparable, V any] struct {
	Key K
	Old V
	had bool
	in  map[K]V
}

// Undo gives the key its old value, or removes it if it had none.
func (a Assignment[K, V]) Undo() {
	if a.had {
		a.in[a.Key] = a.Old
	} else {
		delete(a.in, a.Key)
	}
}

// Get returns the value of key, or the zero value.
func (m *Map[K, V]) Get(key K) V { return m.values[key] }

// Set gives key a value.
func (m *Map[K, V]) Set(key K, value V) {
	if m.values == nil {
		m.values = map[K]V{}
	}
	old, had := m.values[key]
	m.Add(Assignment[K, V]{key, old, had, m.values})
	m.values[key] = value
}
