package ir

import (
	"iter"
	"slices"
)

// All yields each instruction of the block in source order, a construct before its contents.
func (b *Block) All() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) { b.walk(yield) }
}

func (b *Block) walk(yield func(*Instr) bool) bool {
	for _, in := range b.Instrs {
		if !yield(in) {
			return false
		}
		for _, inner := range in.Blocks {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

// All yields in, and then each instruction within it.
func (in *Instr) All() iter.Seq[*Instr] { return (&Block{Instrs: []*Instr{in}}).All() }

// IsContinued reports whether a Continue in the loop's body repeats it.
func (in *Instr) IsContinued() bool {
	for x := range in.Blocks[0].All() {
		if x.Op == OpContinue && x.Target == in {
			return true
		}
	}
	return false
}

// All yields each instruction of each function.
func (m *Module) All() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, f := range m.Funcs {
			if !f.Body.walk(yield) {
				return
			}
		}
	}
}

// Fingerprint returns a number that almost surely changes when f does. Passes use it to save work, never for correctness.
func (f *Func) Fingerprint() uint64 {
	h := uint64(len(f.Params))
	mix := func(x uint64) { h = (h ^ x) * 0x9e3779b97f4a7c15 }
	for in := range f.Body.All() {
		mix(uint64(in.Op) | uint64(in.Safe)&(1<<len(in.Path())-1)<<8)
		for _, a := range in.Args {
			mix(uint64(a.Op) | a.Bits<<8)
		}
		for _, b := range in.Blocks {
			mix(uint64(len(b.Instrs)))
		}
	}
	return h
}

// Vars yields each variable that the instruction names.
func (in *Instr) Vars() iter.Seq[*Var] {
	return func(yield func(*Var) bool) {
		switch {
		case in.Var != nil:
			yield(in.Var)
		case in.Op == OpTexture:
			_ = yield(in.Texture.Image.Var) && in.Texture.Sampler.Var != nil && yield(in.Texture.Sampler.Var)
		case in.Op == OpCall:
			for _, a := range in.Args {
				if a.Op == OpRef && !yield(a.Var) {
					return
				}
			}
		}
	}
}

// StoresSharedComponent reports whether in writes one component of a vector, whose others another invocation may be writing.
func (in *Instr) StoresSharedComponent() bool {
	path := in.Path()
	return in.Op == OpStore && !in.Var.IsPrivate() && len(path) > 0 && in.Var.Type.At(path[:len(path)-1]).Kind == KindVector
}

// ReturnsEarly reports whether f has a return that is not its last instruction.
func (f *Func) ReturnsEarly() bool {
	for in := range f.Body.All() {
		if in.Op == OpReturn && in != f.Body.Last() {
			return true
		}
	}
	return false
}

// Uses counts the uses of each value in f but the constants.
func (f *Func) Uses() *Side[int] {
	uses := NewSide[int](f)
	for in := range f.Body.All() {
		for _, a := range in.Args {
			if !a.IsConst() {
				uses.Set(a, uses.Get(a)+1)
			}
		}
	}
	return uses
}

// ReplaceWith makes later calls of Resolve turn uses of in into uses of v. That v may
// equal in only where in stands, so in must leave its block; Rewrite sees to that.
func (in *Instr) ReplaceWith(v *Instr) {
	if v != in {
		in.replacement = v
	}
}

// Resolve updates the operands that have been replaced.
func (in *Instr) Resolve() {
	for i, a := range in.Args {
		for a.replacement != nil {
			a = a.replacement
		}
		in.Args[i] = a
	}
}

// Drain empties the block, and yields what it held, so that the caller can fill it again.
// What is appended takes the room of what has been yielded, for as long as it fits.
func (b *Block) Drain() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		old := b.Instrs
		b.Instrs = nil
		for i, in := range old {
			if cap(b.Instrs) == i && (i == 0 || &b.Instrs[:1][0] == &old[0]) {
				b.Instrs = old[: len(b.Instrs) : i+1]
			}
			if !yield(in) {
				return
			}
		}
	}
}

// Rewrite rebuilds f. It calls visit on each instruction in order, with its
// operands up to date and its blocks already rewritten. visit emits what takes
// the instruction's place (b.Emit(in) keeps it) and returns the value that
// stands for it, if it has one.
func (m *Module) Rewrite(f *Func, visit func(b *Builder, in *Instr) *Instr) {
	b := NewBuilder(m, f)
	var rewrite func(*Block)
	rewrite = func(block *Block) {
		for in := range block.Drain() {
			if block.Jump() != nil {
				break
			}
			if in.replacement != nil {
				continue
			}
			in.Resolve()
			for _, inner := range in.Blocks {
				rewrite(inner)
			}
			b.Block, b.Pos, b.Site = block, in.Pos, in.Site
			if v := visit(b, in); v != nil && v != in {
				in.replacement = v
				if v.Name == "" && v.InBlock() {
					v.Name = in.Name
				}
			}
		}
	}
	rewrite(f.Body)
	m.ForgetEffects()
}

// RewriteAll calls Rewrite on each function.
func (m *Module) RewriteAll(visit func(b *Builder, in *Instr) *Instr) {
	for _, f := range m.Funcs {
		m.Rewrite(f, visit)
	}
}

// FallsThrough reports whether control can run off the end of the block.
func (b *Block) FallsThrough() bool {
	last := b.Last()
	if last == nil {
		return true
	}
	switch last.Op {
	case OpIf, OpSwitch:
		for _, arm := range last.Blocks {
			if arm.FallsThrough() {
				return true
			}
		}
		return false
	case OpLoop, OpScope:
		for in := range last.Blocks[0].All() {
			if in.Op == OpBreak && in.Target == last {
				return true
			}
		}
		return last.Op == OpScope && last.Blocks[0].FallsThrough()
	}
	return !last.Op.IsJump()
}

// HasType reports whether a type that satisfies match occurs in m, also as a part of another.
func (m *Module) HasType(match func(*Type) bool) bool {
	cleared := map[*Type]bool{nil: true}
	has := func(t *Type) bool {
		if t != nil && t.IsScalar() {
			return match(t)
		}
		found := !cleared[t] && t.Contains(match)
		cleared[t] = true
		return found
	}
	for _, v := range m.Globals {
		if has(v.Type) {
			return true
		}
	}
	for in := range m.All() {
		if has(in.Type) || in.Var != nil && has(in.Var.Type) || slices.ContainsFunc(in.Args, func(a *Instr) bool { return !a.InBlock() && has(a.Type) }) {
			return true
		}
	}
	return false
}
