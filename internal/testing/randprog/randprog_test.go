package randprog

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWellTyped(t *testing.T) {
	for seed := range uint64(300) {
		p := Generate(seed)
		if err := p.Check(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// These layouts start with a blank field that takes all the room.
func TestLayoutsEnd(t *testing.T) {
	for _, seed := range []uint64{1011, 3099} {
		if err := Generate(seed).Check(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestSeedDecides(t *testing.T) {
	for seed := range uint64(8) {
		source := Generate(seed).Source("p", "")
		if !bytes.Equal(source, Generate(seed).Source("p", "")) {
			t.Errorf("seed %d gives two programs", seed)
		}
		if bytes.Equal(source, Generate(seed+4).Source("p", "")) {
			t.Errorf("seeds %d and %d give one program", seed, seed+4)
		}
	}
}

func TestAllFeaturesAreListed(t *testing.T) {
	all := AllFeatures()
	for seed := range uint64(50) {
		for feature := range Generate(seed).Features() {
			if !slices.Contains(all, feature) {
				t.Errorf("seed %d has the feature %q, which AllFeatures lacks", seed, feature)
			}
		}
	}
}

// containing stands for a compiler that fails on programs with all of the words.
func containing(t *testing.T, batch int, words ...string) func([]*Program) []bool {
	return func(programs []*Program) (failed []bool) {
		if len(programs) > batch {
			t.Errorf("asked about %d programs, in batches of %d", len(programs), batch)
		}
		for _, p := range programs {
			text := p.text("p", "")
			failed = append(failed, !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) }))
		}
		return failed
	}
}

func TestShrink(t *testing.T) {
	const batch = 30
	for _, words := range [][]string{{"fallthrough"}, {"&^", "continue L"}, {"r.Push.", "r.Lanes[i] ="}} {
		t.Run(fmt.Sprint(words), func(t *testing.T) {
			fails := containing(t, batch, words...)
			p := Generate(0)
			for !fails([]*Program{p})[0] {
				p = Generate(p.Seed + 1)
			}
			before := p.Source("p", "")
			small := Shrink(p, batch, fails)
			after := small.Source("p", "")
			if err := small.Check(); err != nil || !fails([]*Program{small})[0] || small.Seed != p.Seed {
				t.Errorf("the result is ill typed (%v), no longer fails, or lost its seed:\n%s", err, after)
			}
			if lines := bytes.Count(after, []byte("\n")); lines > 80 || len(after) > len(before)/2 {
				t.Errorf("%d bytes shrank only to %d, in %d lines:\n%s", len(before), len(after), lines, after)
			}
			if !bytes.Equal(before, p.Source("p", "")) {
				t.Error("Shrink changed its argument")
			}
		})
	}
}

func TestShrinkStopsWhenTold(t *testing.T) {
	p, calls := Generate(1), 0
	if q := Shrink(p, 5, func([]*Program) []bool { calls++; return nil }); q != p || calls != 1 {
		t.Errorf("after %d calls the program has %d bytes; want 1 call and %d bytes", calls, q.size(), p.size())
	}
}
