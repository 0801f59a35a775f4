// Package pass defines a transformation of the IR, and runs lists of them.
// The passes are in the packages below it, by purpose: optimize, guard, legalize and tidy.
package pass

import (
	"fmt"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A Pass changes a module in place.
type Pass struct {
	Name string
	Run  func(*ir.Module)
}

// Verify makes Run check the IR after each pass. Tests set it before they compile anything.
var Verify bool

// Run runs the passes in order. It panics if one leaves bad IR, which is the compiler's fault.
func Run(m *ir.Module, passes ...Pass) {
	for _, p := range passes {
		p.Run(m)
		if !Verify {
			continue
		}
		if err := m.Verify(); err != nil {
			panic(fmt.Sprintf("after %s: %v", p.Name, err))
		}
	}
}
