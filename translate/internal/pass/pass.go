// Package pass defines a transformation of the IR, and runs lists of them.
// The passes are in the packages below it, by purpose: optimize, guard, legalize and tidy.
package pass

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A Pass changes a module in place.
type Pass struct {
	// Name is in lower case, with hyphens. It names the file of the pass's tests, and chooses the pass for a dump.
	Name string

	// These give the pass its place in a list. Before it runs, the module must have
	// passed every milestone that it Needs, and none that it Precedes. It adds those that it Leaves.
	Needs, Precedes, Leaves ir.Phase

	// KeepsEffects says that each function reads and writes what it did before, so the next pass can reuse Module.Effects.
	KeepsEffects bool

	Run func(*ir.Module)
}

// Verify makes Run check the IR after each pass. Tests set it before they compile anything.
var Verify bool

// Run runs the passes in order. It panics if one is out of its place or leaves bad IR, which is the compiler's fault.
func Run(m *ir.Module, passes ...Pass) {
	for _, p := range passes {
		if missing := p.Needs &^ m.Phase; missing != 0 {
			panic(fmt.Sprintf("pass %s must run after phase %v", p.Name, missing))
		}
		if passed := p.Precedes & m.Phase; passed != 0 {
			panic(fmt.Sprintf("pass %s must run before phase %v", p.Name, passed))
		}
		p.Run(m)
		if m.Phase |= p.Leaves; !p.KeepsEffects {
			m.ForgetEffects()
		}
		Dump(m, p.Name)
		if !Verify {
			continue
		}
		if err := p.verify(m); err != nil {
			panic(fmt.Sprintf("after pass %s: %v", p.Name, err))
		}
	}
}

func (p Pass) verify(m *ir.Module) error {
	if p.KeepsEffects {
		kept := m.Effects()
		m.ForgetEffects()
		if !maps.EqualFunc(kept, m.Effects(), (*ir.Effect).Equal) {
			return errors.New("the effects of a function have changed")
		}
	}
	return m.Verify()
}

// Dump prints the module to standard error, if $SHADERGEN_DUMP chooses the step that has just run.
// The variable lists patterns for path.Match, separated by commas. Each is of a step's name, or of "Entry/name".
func Dump(m *ir.Module, step string) {
	for pattern := range strings.SplitSeq(os.Getenv("SHADERGEN_DUMP"), ",") {
		name := step
		if strings.Contains(pattern, "/") {
			name = m.Info.Name + "/" + step
		}
		if chosen, _ := path.Match(pattern, name); chosen {
			fmt.Fprintf(os.Stderr, "// %s after %s\n%v\n", m.Info.Name, step, m)
			return
		}
	}
}
