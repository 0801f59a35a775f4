package optimize

import (
	"slices"
	"sync"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/undo"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Forward is store-to-load forwarding and common subexpression elimination.
// It replaces each load by the value that is known to be there, drops
// stores that change nothing, merges equal computations and folds what results.
// Lowering passes everything through variables, and relies on this to undo it.
var Forward = pass.Pass{Name: "forward", Precedes: ir.RoundingKept | ir.SimpleJumps, Run: func(m *ir.Module) {
	funcs := unsettled(m)
	if len(funcs) == 0 {
		return
	}
	effects, computed := m.Effects(), spareComputations.Get().(*computations)
	tables := map[*ir.Instr]*ir.Var{}
	var shared []*ir.Var
	for _, v := range m.Globals {
		if v.Space == ir.Table {
			tables[v.Init] = v
		} else if v.IsMutable() && !v.IsPrivate() {
			shared = append(shared, v)
		}
	}
	for _, f := range funcs {
		fw := &forwarder{
			memory: memory{m: m, roots: map[*ir.Var]*known{}}, b: ir.NewBuilder(m, f), effects: effects, tables: tables, shared: shared,
			computed: computed, writes: map[*ir.Block]map[written]bool{},
			exits: map[*ir.Instr]*exitValues{}, rank: rankLocals(f),
		}
		fw.block(f.Body, nil)
	}
	spareComputations.Put(computed)
}}

// computations holds the pure values that are in scope, so it is empty between functions.
type computations = undo.Map[computation, *ir.Instr]

// Growing the map afresh would take longer than the rest of the pass.
var spareComputations = sync.Pool{New: func() any { return new(computations) }}

type forwarder struct {
	memory
	computed *computations
	b        *ir.Builder
	effects  ir.Effects
	tables   map[*ir.Instr]*ir.Var
	shared   []*ir.Var
	writes   map[*ir.Block]map[written]bool
	exits    map[*ir.Instr]*exitValues
	rank     map[*ir.Var]int
}

type computation struct {
	op        ir.Op
	typ       *ir.Type
	bits      uint64
	v         *ir.Var
	intrinsic *intrinsic.Intrinsic
	args      [4]*ir.Instr
}

// A written names what an instruction may write: a variable, one member of it, or all shared memory if v is nil.
type written struct {
	v      *ir.Var
	member *ir.Instr
}

// block rewrites a block. If falling off its end leaves a construct, scope is that construct.
func (fw *forwarder) block(block *ir.Block, scope *ir.Instr) {
	old, outer, mark, scoped := block.Instrs, fw.b.Block, fw.log.Mark(), fw.computed.Mark()
	block.Instrs, fw.b.Block = make([]*ir.Instr, 0, len(old)), block
	fw.instrs(old)
	if jump := block.Jump(); jump == nil {
		fw.noteExit(scope)
	} else if jump.Op == ir.OpBreak {
		fw.noteExit(jump.Target)
	}
	fw.b.Block = outer
	fw.log.RollBack(mark)
	fw.computed.RollBack(scoped)
}

func (fw *forwarder) instrs(list []*ir.Instr) {
	for _, in := range list {
		if fw.b.Block.Jump() != nil {
			return
		}
		in.Resolve()
		fw.b.Pos, fw.b.Site = in.Pos, in.Site
		if in.Blocks != nil {
			fw.construct(in)
		} else if x := fw.instr(in); x != nil && x != in {
			in.ReplaceWith(x)
			if x.Name == "" && x.InBlock() {
				x.Name = in.Name
			}
		}
	}
}

func (fw *forwarder) construct(in *ir.Instr) {
	if in.Op == ir.OpIf && in.Args[0].IsConst() {
		fw.instrs(in.Blocks[1-in.Args[0].Bits].Instrs)
		return
	}
	var changed []map[written]bool
	for _, block := range in.Blocks {
		// What an arm writes before it jumps away is forgotten where the jump lands.
		if in.Op != ir.OpIf || block.Jump() == nil {
			changed = append(changed, fw.writesOf(block))
		}
	}
	forget := func() {
		for _, set := range changed {
			for w := range set {
				fw.forget(w)
			}
		}
	}
	fw.watchExits(in, changed)
	if in.Op == ir.OpLoop {
		forget()
		fw.block(in.Blocks[0], nil)
	} else {
		for _, block := range in.Blocks {
			fw.block(block, in)
		}
		forget()
	}
	fw.b.Append(in)
	fw.joinExits(in)
}

func (fw *forwarder) writesOf(block *ir.Block) map[written]bool {
	set, done := fw.writes[block]
	if done {
		return set
	}
	set = map[written]bool{}
	for _, in := range block.Instrs {
		fw.eachWrite(in, func(w written) { set[w] = true })
		for _, inner := range in.Blocks {
			for w := range fw.writesOf(inner) {
				set[w] = true
			}
		}
	}
	fw.writes[block] = set
	return set
}

func (fw *forwarder) eachWrite(in *ir.Instr, visit func(written)) {
	if fw.effects.Syncs(in) {
		visit(written{})
	}
	fw.effects.Accesses(in, func(v *ir.Var, write bool) {
		switch path := in.Path(); {
		case !write:
		case len(path) > 0 && v.Type.Kind == ir.KindStruct:
			visit(written{v, path[0]})
		default:
			visit(written{v: v})
		}
	})
}

func (fw *forwarder) forget(w written) {
	switch {
	case w.v == nil:
		for _, v := range fw.shared {
			fw.write(fw.b, v, nil, nil)
		}
	case w.member != nil:
		fw.record(w.v, []*ir.Instr{w.member}, nil)
	default:
		fw.record(w.v, nil, nil)
	}
}

func (fw *forwarder) record(v *ir.Var, path []*ir.Instr, x *ir.Instr) {
	fw.write(fw.b, v, path, x)
	for _, other := range fw.shared {
		if other != v && other.Space == ir.Storage && v.Space == ir.Storage {
			fw.write(fw.b, other, nil, nil) // the host may have bound one buffer twice
		}
	}
}

func (fw *forwarder) instr(in *ir.Instr) *ir.Instr {
	switch {
	case in.Op == ir.OpLoad:
		return fw.load(in)
	case in.Op == ir.OpStore:
		fw.store(in)
		return nil
	case in.Op == ir.OpExtract && isWorthNarrowing(in.Args[0]):
		if x := fw.reload(in.Args[0], fw.b.Int(int(in.Bits))); x != nil {
			return x
		}
	case !in.IsPure():
		fw.b.Emit(in)
		fw.eachWrite(in, fw.forget)
		return in
	}
	return fw.compute(in)
}

func (fw *forwarder) compute(in *ir.Instr) *ir.Instr {
	if x := fw.b.Emit(in); x != in || len(in.Args) > len(computation{}.args) {
		return x
	}
	key := computation{op: in.Op, typ: in.Type, bits: in.Bits, v: in.Var, intrinsic: in.Intrinsic}
	copy(key.args[:], in.Args)
	if x := fw.computed.Get(key); x != nil {
		fw.b.Block.Instrs = fw.b.Block.Instrs[:len(fw.b.Block.Instrs)-1]
		return x
	}
	fw.computed.Set(key, in)
	return in
}

// isWide reports whether an access moves several words of a raw buffer, and so overlaps its neighbours.
func isWide(in *ir.Instr) bool {
	t := in.Type
	if in.Op == ir.OpStore {
		t = in.Stored().Type
	}
	return in.Var.Raw && t != in.Var.Type.At(in.Path())
}

func (fw *forwarder) load(in *ir.Instr) *ir.Instr {
	if isWide(in) {
		in.Note = -1
		return fw.b.Emit(in)
	}
	if x, rest := fw.read(fw.b, in.Var, in.Args); x != nil {
		if x = fw.within(x, rest, in); x != nil {
			return x
		}
	}
	return fw.emitLoad(in)
}

func (fw *forwarder) emitLoad(in *ir.Instr) *ir.Instr {
	if x := fw.b.Emit(in); x != in {
		return x
	}
	fw.remember(in.Var, in.Args, in)
	in.Note = fw.root(in.Var).version
	return in
}

// within returns the part of x at path, which is the end of load's path, if that is cheaper than the load.
func (fw *forwarder) within(x *ir.Instr, path []*ir.Instr, load *ir.Instr) *ir.Instr {
	for len(path) > 0 && path[0].IsConst() && path[0].Bits < uint64(x.Type.NumMembers()) {
		i := int(path[0].Bits)
		x, path = fw.instr(&ir.Instr{Op: ir.OpExtract, Type: x.Type.Member(i), Args: []*ir.Instr{x}, Bits: uint64(i)}), path[1:]
	}
	safe := load.Safe >> (len(load.Args) - len(path))
	switch {
	case len(path) == 0:
		return x
	case x.IsZero():
		return fw.m.Zero(load.Type)
	case !load.Var.IsPrivate():
		return nil
	case x.IsConst():
		if fw.tables[x] == nil {
			fw.tables[x] = &ir.Var{Name: load.Var.Name, Type: x.Type, Space: ir.Table, Init: x}
			fw.m.Globals = append(fw.m.Globals, fw.tables[x])
		}
		return fw.load(&ir.Instr{Op: ir.OpLoad, Type: load.Type, Var: fw.tables[x], Args: slices.Clone(path), Safe: safe})
	}
	// The variable is a copy, so read the original.
	return fw.reloadSafe(x, safe, path...)
}

// isWorthNarrowing reports whether a member of x is better loaded where it is needed than taken from x.
func isWorthNarrowing(x *ir.Instr) bool {
	const small = 32
	return x.Op == ir.OpLoad && x.Type.Kind != ir.KindVector &&
		(x.Type.NumScalars() > small || x.Var.Space != ir.Storage && x.Var.Space != ir.Workgroup && x.Type.Kind != ir.KindMatrix)
}

func (fw *forwarder) reload(x, step *ir.Instr) *ir.Instr { return fw.reloadSafe(x, 1, step) }

// reloadSafe loads a part of x from where x came from, if that has not changed since.
func (fw *forwarder) reloadSafe(x *ir.Instr, safe uint32, path ...*ir.Instr) *ir.Instr {
	// A load's Note is the version of its variable that it saw.
	if x.Op != ir.OpLoad || x.Note != fw.root(x.Var).version || len(x.Args)+len(path) > ir.MaxPath {
		return nil
	}
	if x.Var.Space == ir.Push && !ir.AllConst(path) {
		return nil // Layout made the copy, as push constants are read only at constant offsets
	}
	in := &ir.Instr{Op: ir.OpLoad, Type: x.Type.At(path), Var: x.Var, Args: slices.Concat(x.Args, path)}
	in.Safe = x.Safe&(1<<len(x.Args)-1) | safe<<len(x.Args)
	if have, rest := fw.read(fw.b, in.Var, in.Args); have != nil && len(rest) == 0 {
		return have
	}
	return fw.emitLoad(in)
}

func (fw *forwarder) store(in *ir.Instr) {
	if isWide(in) {
		fw.b.Emit(in)
		fw.record(in.Var, nil, nil)
		return
	}
	x := in.Stored()
	if have, rest := fw.peek(in.Var, in.Path()); have == x && len(rest) == 0 || have != nil && have.IsZero() && x.IsZero() {
		return
	}
	fw.b.Emit(in)
	fw.record(in.Var, in.Path(), x)
}

// peek is like memory.read, but builds nothing.
func (fw *forwarder) peek(v *ir.Var, path []*ir.Instr) (x *ir.Instr, rest []*ir.Instr) {
	k := fw.root(v)
	for len(path) > 0 && k.find(path[0]) != nil {
		k, path = k.find(path[0]), path[1:]
	}
	if k.changed && (len(path) == 0 || !path[0].IsConst()) {
		return nil, nil
	}
	return k.base, path
}
