package tidy

import (
	"math/big"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Unspill reads a variable in place of a copy of it that is still good. A loop
// gives each value that outlives it such a copy, at the top of its body, where
// it would stand before the condition and keep the loop from printing as a for.
var Unspill = pass.Pass{Name: "unspill", Precedes: ir.SimpleJumps, KeepsEffects: true, Run: func(m *ir.Module) {
	effects := m.Effects()
	for _, f := range m.Funcs {
		u := unspiller{effects: effects, copies: map[*ir.Var]spillCopy{}, spoils: map[*ir.Var]*big.Int{}, exits: map[*ir.Instr]*big.Int{}}
		if u.findCopies(f); len(u.copies) > 0 {
			u.block(f.Body, new(big.Int))
		}
	}
}}

// An unspiller's sets have a bit for each copy that is good. Nil is the set where control does not come.
type unspiller struct {
	effects ir.Effects
	copies  map[*ir.Var]spillCopy
	spoils  map[*ir.Var]*big.Int   // the copies of each variable
	exits   map[*ir.Instr]*big.Int // what holds at every break of a construct
}

type spillCopy struct {
	of  *ir.Var
	bit int
}

// findCopies finds the locals whose only write stores what another variable holds just then.
func (u *unspiller) findCopies(f *ir.Func) {
	writes := map[*ir.Var]int{}
	current := map[*ir.Instr]int{} // for each load in this run of instructions, the writes of its variable before it
	var stores []*ir.Instr
	var scan func(b *ir.Block)
	scan = func(b *ir.Block) {
		for _, in := range b.Instrs {
			if in.Op == ir.OpLoad && in.Var.IsPrivate() && len(in.Args) == 0 {
				current[in] = writes[in.Var]
			}
			if in.Op == ir.OpStore && in.Var.Space == ir.Local && len(in.Args) == 1 {
				if n, ok := current[in.Stored()]; ok && n == writes[in.Stored().Var] {
					stores = append(stores, in)
				}
			}
			u.eachWrite(in, func(v *ir.Var) { writes[v]++ })
			for _, inner := range in.Blocks {
				current = map[*ir.Instr]int{}
				scan(inner)
				current = map[*ir.Instr]int{}
			}
		}
	}
	scan(f.Body)
	for _, in := range stores {
		if of := in.Stored().Var; writes[in.Var] == 1 && (in.Var.Name == "" || in.Var.Name == of.Name) {
			if u.spoils[of] == nil {
				u.spoils[of] = new(big.Int)
			}
			u.spoils[of].SetBit(u.spoils[of], len(u.copies), 1)
			u.copies[in.Var] = spillCopy{of, len(u.copies)}
		}
	}
}

func (u *unspiller) eachWrite(in *ir.Instr, visit func(*ir.Var)) {
	u.effects.Accesses(in, func(v *ir.Var, write bool) {
		if write {
			visit(v)
		}
	})
}

func (u *unspiller) spoil(in *ir.Instr, good *big.Int) {
	u.eachWrite(in, func(v *ir.Var) {
		if copies := u.spoils[v]; copies != nil {
			good.AndNot(good, copies)
		}
	})
}

// block changes good into what holds at the end of b, and returns it.
func (u *unspiller) block(b *ir.Block, good *big.Int) *big.Int {
	for _, in := range b.Instrs {
		if good == nil {
			break
		}
		u.spoil(in, good)
		switch c, isCopy := u.copies[in.Var]; {
		case isCopy && in.Op == ir.OpStore:
			good.SetBit(good, c.bit, 1)
		case isCopy && good.Bit(c.bit) == 1:
			in.Var = c.of
		case in.Op.IsJump():
			if in.Op == ir.OpBreak {
				u.leave(in.Target, good)
			}
			return nil
		case len(in.Blocks) > 0:
			good = u.construct(in, good)
		}
	}
	return good
}

func (u *unspiller) construct(in *ir.Instr, good *big.Int) *big.Int {
	if in.Op == ir.OpLoop {
		for x := range in.Blocks[0].All() {
			u.spoil(x, good)
		}
	}
	for _, inner := range in.Blocks {
		if end := u.block(inner, new(big.Int).Set(good)); end != nil && in.Op != ir.OpLoop {
			u.leave(in, end)
		}
	}
	return u.exits[in]
}

func (u *unspiller) leave(construct *ir.Instr, good *big.Int) {
	if earlier := u.exits[construct]; earlier != nil {
		good.And(good, earlier)
	}
	u.exits[construct] = good
}
