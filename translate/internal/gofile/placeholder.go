package gofile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Formatting the code and reflection of shaders would take longer than
// compiling them. So they are written as gofmt would, and a raw string of two
// lines, around which gofmt lays out the rest alike, holds the place of each.

// A heldText is what a placeholder stands for.
type heldText struct {
	text  string
	isRaw bool // it goes between backquotes, and is not Go that may have placeholders of its own
}

// placeholder returns the one for h.
func (w *writer) placeholder(h heldText) string {
	w.held = append(w.held, h)
	return fmt.Sprintf("`%d\n`", len(w.held)-1)
}

// sourceCode spells code as a raw string, unless that would change it, or give go generate a line to run.
func (w *writer) sourceCode(s string) string {
	if !strings.Contains(s, "\n") || !utf8.ValidString(s) ||
		slices.ContainsFunc([]string{"`", "\r", "\x00", "\ufeff", "//go:"}, func(bad string) bool { return strings.Contains(s, bad) }) {
		return strconv.Quote(s)
	}
	return w.placeholder(heldText{s, true})
}

// fillIn returns the formatted file with each placeholder replaced.
func (w *writer) fillIn(formatted string) []byte {
	size := len(formatted)
	for _, h := range w.held {
		size += len(h.text)
	}
	return w.appendText(make([]byte, 0, size), formatted)
}

func (w *writer) appendText(out []byte, text string) []byte {
	for {
		before, after, found := strings.Cut(text, "\n`") // no other raw string has a line break
		if !found {
			return append(out, text...)
		}
		start := strings.LastIndexByte(before, '`')
		i, _ := strconv.Atoi(before[start+1:]) // placeholder wrote it
		if out, text = append(out, before[:start]...), after; w.held[i].isRaw {
			out = append(append(append(out, '`'), w.held[i].text...), '`')
		} else {
			out = w.appendText(out, w.held[i].text)
		}
	}
}
