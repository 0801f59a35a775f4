package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// This file recovers the post statements of loops, so that "for" prints as "for".

// maxPost is the most instructions in a post statement.
const maxPost = 16

// postAfterScope takes what follows a loop's last Scope as its post statement,
// which makes each break of that Scope a continue.
func postAfterScope(loop *ir.Instr) {
	body := loop.Blocks[0]
	start := straightTail(body)
	if start == 0 || body.Instrs[start-1].Op != ir.OpScope || len(body.Instrs)-start > maxPost || loop.IsContinued() {
		return
	}
	scope := body.Instrs[start-1]
	var stores []*ir.Instr
	for _, in := range body.Instrs[start:] {
		switch {
		case isPostStore(in):
			stores = append(stores, in)
		case !in.IsPure() && in.Op != ir.OpLoad:
			return
		}
	}
	if !movePost(loop, stores) {
		return
	}
	for in := range scope.Blocks[0].All() {
		if in.Target == scope {
			in.Op, in.Target = ir.OpContinue, loop
		}
	}
	body.Instrs = append(body.Instrs[:start-1], scope.Blocks[0].Instrs...)
}

// postAtEnd takes as a loop's post statement its last stores to the variables that its condition reads.
func postAtEnd(loop *ir.Instr) {
	body := loop.Blocks[0]
	test := slices.IndexFunc(body.Instrs, func(in *ir.Instr) bool { return len(in.Blocks) > 0 })
	if len(loop.Blocks) > 1 || test < 0 || body.Instrs[test].Op != ir.OpIf || body.Jump() != nil || loop.IsContinued() {
		return
	}
	tested, counters := map[*ir.Instr]bool{body.Instrs[test]: true}, map[*ir.Var]bool{}
	for _, in := range slices.Backward(body.Instrs[:test+1]) {
		if tested[in] {
			counters[in.Var] = true
			for _, a := range in.Args {
				tested[a] = true
			}
		}
	}
	var stores []*ir.Instr
	for _, in := range slices.Backward(body.Instrs[straightTail(body):]) {
		if isPostStore(in) && counters[in.Var] {
			stores = append(stores, in)
		}
		for v := range in.Vars() {
			delete(counters, v) // an earlier store cannot move past this use
		}
	}
	slices.Reverse(stores)
	if !movePost(loop, stores) && len(stores) > 1 {
		for i := range stores {
			if movePost(loop, stores[i:i+1]) {
				return
			}
		}
	}
}

// straightTail returns the index of the first instruction after the block's last construct.
func straightTail(block *ir.Block) int {
	i := len(block.Instrs)
	for i > 0 && len(block.Instrs[i-1].Blocks) == 0 {
		i--
	}
	return i
}

func isPostStore(in *ir.Instr) bool {
	return in.Op == ir.OpStore && in.Var.IsPrivate() && in.Stored().Type.IsNumeric()
}

// A postBuilder recomputes, after a loop's body, the operands of the stores that move to its post statement.
type postBuilder struct {
	ir.Block
	body    map[*ir.Instr]int // the position of each instruction
	written map[*ir.Var]int   // the position of the body's last write, leaving out the stores
	stored  map[*ir.Var]int   // and of the first of the stores
	copies  map[*ir.Instr]*ir.Instr
}

// movePost makes the stores the loop's second block, if their operands can be worked out there.
func movePost(loop *ir.Instr, stores []*ir.Instr) bool {
	if len(stores) == 0 {
		return false
	}
	body := loop.Blocks[0]
	p := postBuilder{body: map[*ir.Instr]int{}, written: map[*ir.Var]int{}, stored: map[*ir.Var]int{}, copies: map[*ir.Instr]*ir.Instr{}}
	for i, top := range body.Instrs {
		p.body[top] = i
		if slices.Contains(stores, top) {
			if _, ok := p.stored[top.Var]; !ok {
				p.stored[top.Var] = i
			}
			continue
		}
		for in := range top.All() {
			if in.Op == ir.OpStore || in.Op == ir.OpCall {
				for v := range in.Vars() {
					p.written[v] = i
				}
			}
		}
	}
	moved := make([]*ir.Instr, len(stores))
	for i, store := range stores {
		if moved[i] = p.withOperands(store); moved[i] == nil {
			return false
		}
	}
	body.Instrs = slices.DeleteFunc(body.Instrs, func(in *ir.Instr) bool { return slices.Contains(stores, in) })
	loop.Blocks = append(loop.Blocks, &ir.Block{Instrs: append(p.Instrs, moved...)})
	return true
}

// withOperands returns a copy of in that uses no value of the body, or nil.
func (p *postBuilder) withOperands(in *ir.Instr) *ir.Instr {
	out := pass.UnnamedCopy(in)
	for i, a := range in.Args {
		if out.Args[i] = p.value(a); out.Args[i] == nil {
			return nil
		}
	}
	return out
}

func (p *postBuilder) value(x *ir.Instr) *ir.Instr {
	at, inBody := p.body[x]
	if !inBody {
		return x
	}
	if c, ok := p.copies[x]; ok || len(p.copies) == maxPost {
		return c
	}
	p.copies[x] = nil
	if x.Op == ir.OpLoad && p.canReload(x.Var, at) || x.Op <= ir.OpShr || x.Op == ir.OpBitcast || x.Op == ir.OpExtract {
		if p.copies[x] = p.withOperands(x); p.copies[x] != nil {
			p.Instrs = append(p.Instrs, p.copies[x])
		}
	}
	return p.copies[x]
}

// canReload reports whether v holds, at the body's end, what it did at position at.
// Of the variables that the body writes, a post statement reads only its own.
func (p *postBuilder) canReload(v *ir.Var, at int) bool {
	write, isWritten := p.written[v]
	store, isStored := p.stored[v]
	if isStored {
		return at < store && (!isWritten || write < at)
	}
	return !isWritten && (v.IsPrivate() || !v.IsMutable())
}
