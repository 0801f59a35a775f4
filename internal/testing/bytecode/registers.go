package bytecode

import (
	"fmt"
	"maps"
	"strings"
)

// A register is a kind and its first index.
type register struct{ kind, index uint32 }

func (o operand) register() register {
	if len(o.indices) == 0 {
		return register{kind: o.kind}
	}
	return register{o.kind, o.indices[0]}
}

// written holds the components that every path to a place has written. It is nil where no path leads.
type written map[register]uint32

// meet returns what holds where two paths join.
func meet(a, b written) written {
	if a == nil {
		return maps.Clone(b)
	}
	for r := range a {
		if b != nil {
			a[r] &= b[r]
		}
	}
	return a
}

// A construct is an if, a loop or a switch that has begun.
type construct struct {
	name          string
	entry, leaves written
}

// checkRegisters reports a read of a temporary register that some path has not written, a use of an
// input, an output or a temporary register that is not declared, and a return that leaves an output unwritten.
func checkRegisters(list []instruction) error {
	declared, outputs, now := written{}, written{}, written{}
	var open []*construct
	for at, in := range list {
		fail := func(what string, r register) error {
			return fmt.Errorf("instruction %d, %s: register %d of kind %d %s", at, in.name, r.index, r.kind, what)
		}
		switch {
		case in.name == "dcl_temps":
			for i := range in.rest[0] {
				declared[register{temp, i}] = 0xf
			}
		case strings.HasPrefix(in.name, "dcl_input"):
			declared[in.operands[0].register()] |= in.operands[0].components
		case strings.HasPrefix(in.name, "dcl_output"):
			r := in.operands[0].register()
			declared[r] |= max(in.operands[0].components, 1)
			outputs[r] = declared[r]
		}
		if in.isDeclaration() {
			continue
		}
		var results []operand
		for operands := in.operands; len(operands) > 0; operands = operands[1:] {
			o := operands[0]
			operands = append(operands[:len(operands):len(operands)], o.relative...)
			switch r := o.register(); {
			case o.kind <= output && o.components&^declared[r] != 0:
				return fail("is not declared", r)
			case o.selection == "mask" || o.selection == "one":
				results = append(results, o)
			case o.kind == temp && now != nil && o.components&^now[r] != 0:
				return fail("may not have been written", r)
			}
		}
		for _, o := range results {
			if now != nil {
				now[o.register()] |= o.components
			}
		}
		for r, mask := range outputs {
			if (in.name == "ret" || in.name == "retc") && now != nil && now[r] != mask {
				return fail("is an output, and may not have been written", r)
			}
		}
		now, open = flow(in.name, now, open)
	}
	return nil
}

// flow follows an instruction of control. Nothing is ever unwritten, so a later pass of a loop needs no look.
func flow(name string, now written, open []*construct) (written, []*construct) {
	var innermost *construct
	for _, c := range open {
		if c.name != "if" || name != "break" && name != "breakc" {
			innermost = c
		}
	}
	switch name {
	case "if", "loop", "switch":
		return now, append(open, &construct{name: name, entry: maps.Clone(now)})
	case "else":
		now, innermost.leaves, innermost.entry = innermost.entry, now, nil
	case "case", "default":
		now = maps.Clone(innermost.entry)
	case "endif":
		return meet(meet(now, innermost.entry), innermost.leaves), open[:len(open)-1]
	case "endloop", "endswitch":
		return innermost.leaves, open[:len(open)-1]
	case "break", "breakc":
		innermost.leaves = meet(innermost.leaves, now)
	}
	if name == "break" || name == "continue" || name == "ret" {
		return nil, open
	}
	return now, open
}
