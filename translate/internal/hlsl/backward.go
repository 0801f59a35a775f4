package hlsl

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// FXC joins stores whose addresses are a constant apart, across calls and branches too.
// If they come to more than four words and not in rising order, it can drop some: of
//
//	b.Store3(a + 4, x); b.Store3(a + 24, y); b.Store(a, z); b.Store2(a + 16, w);
//
// y is lost. It also fails (X4000) if a joined store overwrites an atomic's word. It joins none across
// a store whose address it cannot relate to theirs, so each that steps backward has the hidden zero added.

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

// A storeOrder follows the entry point's stores in the order that FXC has them after inlining.
type storeOrder struct {
	spans    map[record][2]int32 // from the first byte stored to past the last
	backward map[record][]*ir.Instr
	atomics  map[record][]int32
	clashes  map[*ir.Instr]bool // the stores to an atomic's word
	storing  map[*ir.Func]bool
}

// backwardStores returns the stores that need the hidden zero.
func backwardStores(m *ir.Module) map[*ir.Instr]bool {
	s := storeOrder{map[record][2]int32{}, map[record][]*ir.Instr{}, map[record][]int32{}, map[*ir.Instr]bool{}, map[*ir.Func]bool{}}
	for _, f := range m.Funcs {
		for in := range f.Body.All() {
			s.storing[f] = s.storing[f] || storesToBuffer(in) || s.storing[in.Callee]
		}
	}
	s.block(m.Entry().Body, map[*ir.Instr]address{}, map[record]int32{})
	found := s.clashes
	for r, stores := range s.backward {
		for _, in := range stores {
			found[in] = found[in] || s.spans[r][1]-s.spans[r][0] > widestStore
		}
	}
	return found
}

func storesToBuffer(in *ir.Instr) bool {
	return (in.Op == ir.OpStore || in.Op == ir.OpAtomic) && in.Var.Space == ir.Storage
}

// block updates reached, which has the end of the furthest store to each record since the last that stepped back.
func (s storeOrder) block(b *ir.Block, values map[*ir.Instr]address, reached map[record]int32) {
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

func (s storeOrder) store(in *ir.Instr, at address, reached map[record]int32) {
	r, from := record{in.Var, at.base}, int32(at.offset)
	if in.Op == ir.OpAtomic {
		s.atomics[r] = append(s.atomics[r], from)
		return
	}
	to := from + 4*int32(in.Stored().Type.Lanes())
	if slices.ContainsFunc(s.atomics[r], func(word int32) bool { return from <= word && word < to }) {
		s.clashes[in] = true
	}
	span, ok := s.spans[r]
	if !ok {
		span = [2]int32{from, to}
	}
	s.spans[r] = [2]int32{min(span[0], from), max(span[1], to)}
	if end, ok := reached[r]; ok && from < end {
		s.backward[r] = append(s.backward[r], in)
		delete(reached, r)
		return
	}
	reached[r] = to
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
