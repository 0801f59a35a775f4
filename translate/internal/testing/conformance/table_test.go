package conformance

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

var update = flag.Bool("update", false, "rewrite the table of features in docs/targets.md")

const (
	targetsPage = "../../../../docs/targets.md"
	tableStart  = "<!-- go test ./translate/internal/testing/conformance -run Corpus -update writes this table. -->\n\n"
)

// A proof is the most that has been seen of a case on a target.
type proof int

const (
	unseen proof = iota
	refused
	compiled
	ran
)

// A ledger gathers proofs from executors that run side by side.
type ledger struct {
	sync.Mutex
	proofs   map[*rig.Case]map[shader.Target]proof
	finished int // executors that went through every case
}

func newLedger() *ledger { return &ledger{proofs: map[*rig.Case]map[shader.Target]proof{}} }

func (l *ledger) note(c *rig.Case, target shader.Target, p proof) {
	l.Lock()
	defer l.Unlock()
	if l.proofs[c] == nil {
		l.proofs[c] = map[shader.Target]proof{}
	}
	l.proofs[c][target] = max(l.proofs[c][target], p)
}

func (l *ledger) finish() {
	l.Lock()
	defer l.Unlock()
	l.finished++
}

// cell sums up a feature's cases on a target.
func (l *ledger) cell(cases []*rig.Case, target shader.Target) string {
	var count [ran + 1]int
	for _, c := range cases {
		p := l.proofs[c][target]
		if c.Lacks(target) != "" || slices.Contains(c.Refused, target) {
			p = refused
		}
		count[p]++
	}
	var parts []string
	for _, p := range []proof{ran, compiled, refused} {
		if count[p] > 0 {
			parts = append(parts, fmt.Sprint(count[p], [...]string{ran: "", compiled: "c", refused: "r"}[p]))
		}
	}
	if parts == nil {
		return "–"
	}
	return strings.Join(parts, " ")
}

func (l *ledger) table(cases []*rig.Case) string {
	byFeature := map[string][]*rig.Case{}
	var features []string
	for _, c := range cases {
		for _, f := range c.Features {
			features, byFeature[f] = append(features, f), append(byFeature[f], c)
		}
	}
	slices.Sort(features)
	var b strings.Builder
	row := func(first string, cell func(shader.Target) string) {
		b.WriteString("| " + first)
		for _, target := range translate.Targets() {
			b.WriteString(" | " + cell(target))
		}
		b.WriteString(" |\n")
	}
	row("Feature", func(t shader.Target) string { return string(t) })
	row("---", func(shader.Target) string { return "---" })
	for _, f := range slices.Compact(features) {
		row(f, func(t shader.Target) string { return l.cell(byFeature[f], t) })
	}
	return b.String()
}

// check compares the table that ends docs/targets.md with what has just been seen.
func (l *ledger) check(t *testing.T, cases []*rig.Case) {
	data, err := os.ReadFile(targetsPage)
	if err != nil {
		t.Fatal(err)
	}
	head, got, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), tableStart)
	want := l.table(cases)
	if *update {
		err = os.WriteFile(targetsPage, []byte(head+tableStart+want), 0o666)
	} else if got != want {
		have := strings.Split(got, "\n")
		changed := slices.DeleteFunc(strings.Split(want, "\n"), func(line string) bool { return slices.Contains(have, line) })
		err = fmt.Errorf("docs/targets.md does not say what the corpus shows; run with -update. The rows that differ are now:\n%s", strings.Join(changed, "\n"))
	}
	if err != nil {
		t.Error(err)
	}
}
