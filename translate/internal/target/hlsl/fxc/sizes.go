package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

// maxRegisters is how many FXC has for the arrays that are indexed by a variable (X4505), and again for such tables (X4600).
const maxRegisters = 4096

// TooLarge refuses the array or table at which FXC is sure to run out of registers.
func TooLarge(m *ir.Module) []backend.Refusal {
	counted := map[*ir.Var]bool{}
	var temporaries, literals int
	for in := range m.All() {
		v := in.Var
		if !slices.ContainsFunc(in.Path(), func(step *ir.Instr) bool { return !step.IsConst() }) || counted[v] {
			continue
		}
		counted[v] = true
		switch v.Space {
		case ir.Local:
			if temporaries += registers(v.Type); temporaries > maxRegisters {
				return []backend.Refusal{backend.Refuse(in, "FXC has room for %d elements in all local arrays, and with %s there are %d; "+
					"shorten them, or make one a buffer", maxRegisters, v.Name, temporaries)}
			}
		case ir.Table: // narrow ones may share registers
			if literals += v.Type.NumScalars(); registers(v.Type) > maxRegisters || literals > 4*maxRegisters {
				return []backend.Refusal{backend.Refuse(in, "FXC has room for %d elements in a table, and %d numbers in all tables, and %s does not fit; "+
					"make it a buffer", maxRegisters, 4*maxRegisters, v.Name)}
			}
		}
	}
	return nil
}

// registers returns the least that t takes. No two elements of an array share one.
func registers(t *ir.Type) int {
	if t.Kind == ir.KindArray || t.Kind == ir.KindMatrix {
		return t.Len * registers(t.Elem)
	}
	return (t.NumScalars() + 3) / 4
}
