package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
)

// go/ssa keeps in memory every struct whose fields are selected, every
// composite literal and every captured variable. Most are written only where
// they are declared. Those need no memory: the lowerer holds their contents.

// A slot is the address of such a variable, or of a member at a constant path.
type slot struct {
	root *contents
	path []int
}

// A contents is a value that may be partly taken apart.
type contents struct {
	typ     types.Type
	whole   value
	valid   bool // whole is up to date
	members []*contents
}

func newSlot(t types.Type, v value) value {
	return value{slot: &slot{root: &contents{typ: t, whole: v, valid: true}}}
}

func (s *slot) member(i int) value {
	return value{slot: &slot{s.root, append(slices.Clip(s.path), i)}}
}

func (l *lowerer) loadSlot(s *slot) value {
	c := s.root
	for n, i := range s.path {
		if c.members == nil {
			v, t := c.whole, c.typ
			for _, i := range s.path[n:] {
				v, t = l.member(v, t, i), memberType(t, i)
			}
			return v
		}
		c = c.members[i]
	}
	return l.assemble(c)
}

func (l *lowerer) assemble(c *contents) value {
	if c.valid {
		return c.whole
	}
	members := make([]value, len(c.members))
	l.spend(len(members) / 8)
	for i, m := range c.members {
		members[i] = l.assemble(m)
	}
	return l.compose(c.typ, members)
}

func (l *lowerer) storeSlot(s *slot, v value) {
	c := s.root
	for _, i := range s.path {
		if c.members == nil {
			l.spend(numMembers(c.typ) / 8)
			c.members = make([]*contents, numMembers(c.typ))
			for j := range c.members {
				c.members[j] = &contents{typ: memberType(c.typ, j), whole: l.member(c.whole, c.typ, j), valid: true}
			}
		}
		c.valid, c = false, c.members[i]
	}
	if c.typ != types.Type(emptyType) {
		*c = contents{typ: c.typ, whole: v, valid: true}
	}
}

// maxSlotArray bounds the arrays, other than literals, that are taken apart.
const maxSlotArray = 16

// needsNoMemory reports whether a is written only in the block that declares
// it, before any closure captures it, and its address goes nowhere else.
func (s *shape) needsNoMemory(a *ssa.Alloc) bool {
	lastStore, firstCapture := -1, len(a.Block().Instrs)
	var simple func(addr ssa.Value) bool
	simple = func(addr ssa.Value) bool {
		for _, use := range *addr.Referrers() {
			switch use := use.(type) {
			case *ssa.DebugRef:
			case *ssa.UnOp:
				if use.Op != token.MUL {
					return false
				}
			case *ssa.Store:
				if use.Val == addr || use.Block() != a.Block() {
					return false
				}
				lastStore = max(lastStore, s.position(use))
			case *ssa.FieldAddr:
				if gputype.IsHandle(elemType(addr.Type())) || !simple(use) {
					return false
				}
			case *ssa.IndexAddr:
				_, constant := use.Index.(*ssa.Const)
				if !constant || a.Comment != "complit" && numMembers(elemType(addr.Type())) > maxSlotArray || !simple(use) {
					return false
				}
			case *ssa.MakeClosure:
				fn := use.Fn.(*ssa.Function)
				if fn.Parent() == nil || !simple(fn.FreeVars[slices.Index(use.Bindings, addr)]) {
					return false
				}
				if use.Block() == a.Block() {
					firstCapture = min(firstCapture, s.position(use))
				}
			default:
				return false
			}
		}
		return true
	}
	return simple(a) && lastStore < firstCapture
}
