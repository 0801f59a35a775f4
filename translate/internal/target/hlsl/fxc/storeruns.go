package fxc

import (
	"fmt"
	"hash/crc32"
	"maps"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// FXC joins stores whose addresses are a constant apart, across calls and branches too.
// If they come to more than four words and not in rising order, it can drop some: of
//
//	b.Store3(a + 4, x); b.Store3(a + 24, y); b.Store(a, z); b.Store2(a + 16, w);
//
// y is lost. It also drops all that it has joined if a later store overwrites the first, and takes an atomic
// among them for one more store. So each rising run of stores but the first has its own multiple of the
// hidden zero added, and FXC cannot relate one run to another. An atomic has the zero mixed in otherwise.

// widestStore is how many bytes one instruction can store.
const widestStore = 16

// A record is the addresses in a buffer that are a constant apart.
type record struct {
	buffer *ir.Var
	base   uint32
}

// An address is a constant offset from a hash of all else that it is the sum of.
// Addresses that share a base by chance only cost a needless workaround.
type address struct{ base, offset uint32 }

// A run is a series of stores to a record at rising addresses, by its number.
type run struct {
	record
	number uint32
}

// A storeOrder follows the entry point's stores in the order that FXC has them after inlining.
type storeOrder struct {
	spans   map[record][2]int32 // from the first byte stored to past the last
	latest  map[record]uint32
	members map[run][]*ir.Instr
	atomics map[record][]*ir.Instr
	storing map[*ir.Func]bool
}

// storeRuns returns the number of the run of each store that needs the hidden zero, and 1 for each such atomic.
func storeRuns(m *ir.Module) map[*ir.Instr]uint32 {
	s := storeOrder{map[record][2]int32{}, map[record]uint32{}, map[run][]*ir.Instr{}, map[record][]*ir.Instr{}, map[*ir.Func]bool{}}
	for _, f := range m.Funcs {
		for in := range f.Body.All() {
			s.storing[f] = s.storing[f] || storesToBuffer(in) || s.storing[in.Callee]
		}
	}
	s.block(m.Entry().Body, map[*ir.Instr]address{}, map[run]int32{})
	numbers := map[*ir.Instr]uint32{}
	for r, stores := range s.members {
		for _, in := range s.atomics[r.record] {
			numbers[in] = 1
		}
		if span := s.spans[r.record]; span[1]-span[0] > widestStore {
			for _, in := range stores {
				numbers[in] = max(numbers[in], r.number)
			}
		}
	}
	return numbers
}

// Address spells where in stores, or what it changes atomically.
func (w *Printer) Address(in *ir.Instr) cfamily.Expr {
	at, n := w.Integer(in.Args[0]), w.runs[in]
	switch {
	case n == 0:
		return at
	case in.Op == ir.OpAtomic:
		return cfamily.Infix(at, "^", cfamily.Atom(w.hiddenZero()))
	case n == 1:
		return cfamily.Infix(at, "+", cfamily.Atom(w.hiddenZero()))
	}
	return cfamily.Infix(at, "+", cfamily.Infix(cfamily.Atom(w.hiddenZero()), "*", w.Expr(w.Module.Uint(n))))
}

func storesToBuffer(in *ir.Instr) bool {
	return (in.Op == ir.OpStore || in.Op == ir.OpAtomic) && in.Var.Space == ir.Storage
}

// block updates reached, which has the end of each run.
func (s storeOrder) block(b *ir.Block, values map[*ir.Instr]address, reached map[run]int32) {
	for _, in := range b.Instrs {
		switch {
		case storesToBuffer(in):
			s.store(in, addressOf(in.Args[0], values), reached)
		case s.storing[in.Callee]:
			params := map[*ir.Instr]address{}
			for i, p := range in.Callee.Params {
				params[p] = addressOf(in.Args[i], values)
			}
			s.block(in.Callee.Body, params, reached)
		case len(in.Blocks) > 0:
			before := maps.Clone(reached)
			for _, inner := range in.Blocks {
				after := maps.Clone(before)
				s.block(inner, values, after)
				if jump := inner.Jump(); jump != nil && jump.Op == ir.OpReturn {
					continue
				}
				for r, end := range after {
					if old, ok := reached[r]; !ok || end > old {
						reached[r] = end
					}
				}
			}
		}
	}
}

func (s storeOrder) store(in *ir.Instr, at address, reached map[run]int32) {
	r, from := record{in.Var, at.base}, int32(at.offset)
	if in.Op == ir.OpAtomic {
		s.atomics[r] = append(s.atomics[r], in)
		return
	}
	to := from + 4*int32(in.Stored().Type.Lanes())
	span, ok := s.spans[r]
	if !ok {
		span = [2]int32{from, to}
	}
	s.spans[r] = [2]int32{min(span[0], from), max(span[1], to)}
	if end, ok := reached[run{r, s.latest[r]}]; ok && from < end {
		s.latest[r]++
	}
	current := run{r, s.latest[r]}
	s.members[current], reached[current] = append(s.members[current], in), to
}

func addressOf(x *ir.Instr, values map[*ir.Instr]address) address {
	a, ok := values[x]
	if ok {
		return a
	}
	args := make([]address, len(x.Args))
	for i, arg := range x.Args {
		args[i] = addressOf(arg, values)
	}
	switch {
	case x.IsConst() && x.Type.IsScalar():
		a.offset = uint32(x.Bits)
	case x.Op == ir.OpBitcast:
		a = args[0]
	case x.Op == ir.OpAdd:
		a = address{args[0].base + args[1].base, args[0].offset + args[1].offset}
	case x.Op == ir.OpSub:
		a = address{args[0].base - args[1].base, args[0].offset - args[1].offset}
	case x.Op == ir.OpMul && args[1].base == 0:
		a = address{args[0].base * args[1].offset, args[0].offset * args[1].offset}
	case x.Op == ir.OpShl && args[1].base == 0:
		a = address{args[0].base << args[1].offset, args[0].offset << args[1].offset}
	default:
		name := ""
		if x.Var != nil {
			name = x.Var.Name
		}
		a.base = crc32.ChecksumIEEE(fmt.Append(nil, x.Op, x.Bits, name, args)) | 1
	}
	values[x] = a
	return a
}
