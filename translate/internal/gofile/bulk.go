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

// A bulk is a long part of the file. One of its fields is set.
type bulk struct {
	text   string // which may have placeholders of its own
	source string
	words  []uint32
}

// hold returns the placeholder for b.
func (w *writer) hold(b bulk) string {
	w.bulk = append(w.bulk, b)
	return fmt.Sprintf("`%d\n`", len(w.bulk)-1)
}

// sourceCode spells code as a raw string, unless that would change it, or give go generate a line to run.
func (w *writer) sourceCode(s string) string {
	if !strings.Contains(s, "\n") || !utf8.ValidString(s) ||
		slices.ContainsFunc([]string{"`", "\r", "\x00", "\ufeff", "//go:"}, func(bad string) bool { return strings.Contains(s, bad) }) {
		return strconv.Quote(s)
	}
	return w.hold(bulk{source: s})
}

// fillIn returns the formatted file with each placeholder replaced.
func (w *writer) fillIn(formatted string) []byte {
	const usualWord = len(" 0x1234,")
	size := len(formatted)
	for _, b := range w.bulk {
		size += len(b.text) + len(b.source) + usualWord*len(b.words)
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
		i, _ := strconv.Atoi(before[start+1:]) // hold wrote it
		switch out, text = append(out, before[:start]...), after; {
		case w.bulk[i].words != nil:
			out = appendWords(out, w.bulk[i].words)
		case w.bulk[i].source != "":
			out = append(append(append(out, '`'), w.bulk[i].source...), '`')
		default:
			out = w.appendText(out, w.bulk[i].text)
		}
	}
}

// appendWords spells SPIR-V after its type, as a field of a field of a top-level variable.
func appendWords(out []byte, words []uint32) []byte {
	const perLine = 12
	out = append(out, '{')
	for i, word := range words {
		if i%perLine == 0 {
			out = append(out, "\n\t\t\t0x"...)
		} else {
			out = append(out, " 0x"...)
		}
		out = append(strconv.AppendUint(out, uint64(word), 16), ',')
	}
	return append(out, "\n\t\t}"...)
}
