package dxbc

import (
	"cmp"
	"math"
	"slices"
)

// A point is a moment in a program. Instruction i reads at 2i, and writes at 2i+1.
type point int32

const never point = math.MaxInt32

func readPoint(i int) point  { return point(2 * i) }
func writePoint(i int) point { return point(2*i + 1) }

// A span is the points from one to another, both included.
type span struct{ from, to point }

// A life is where a temp is written, and where it holds a value that may be read.
type life struct {
	writes    []point
	spans     []span // in order, and apart
	undefined bool   // some path reads it before any write
}

func (l *life) start() point { return l.spans[0].from }
func (l *life) end() point   { return l.spans[len(l.spans)-1].to }

func (l *life) covers(at point) bool {
	i, _ := slices.BinarySearchFunc(l.spans, at, func(s span, at point) int { return cmp.Compare(s.to, at) })
	return i < len(l.spans) && l.spans[i].from <= at
}

// tidy restores the order of the spans, and joins those that overlap.
func (l *life) tidy() {
	slices.SortFunc(l.spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := l.spans[:0]
	for _, s := range l.spans {
		if n := len(joined); n > 0 && s.from <= joined[n-1].to {
			joined[n-1].to = max(joined[n-1].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	l.spans = joined
}

// A basicBlock is a run of instructions that ends with its only one of control.
type basicBlock struct {
	span
	before []int // the blocks that can lead to it
}

// basicBlocks also returns the block of each instruction.
func (p *program) basicBlocks() (blocks []basicBlock, blockOf []int) {
	type construct struct {
		op     opcode
		head   int   // the block that its first instruction ends
		leaves []int // the blocks that jump past its end, or for an if to its next part
	}
	var open []*construct
	innermost := func(ops ...opcode) *construct {
		for _, c := range slices.Backward(open) {
			if slices.Contains(ops, c.op) {
				return c
			}
		}
		panic("dxbc: a jump has no target")
	}
	blocks = []basicBlock{{}}
	for i, in := range p.instrs {
		this := len(blocks) - 1
		blockOf, blocks[this].to = append(blockOf, this), writePoint(i)
		if !in.op.isControl() {
			continue
		}
		before := []int{this}
		switch in.op {
		case opIf:
			open = append(open, &construct{opIf, this, []int{this}})
		case opLoop, opSwitch:
			open = append(open, &construct{op: in.op, head: this})
		case opElse:
			c := innermost(opIf)
			before, c.leaves = c.leaves, before
		case opCase, opDefault:
			before = append(before, innermost(opSwitch).head)
		case opBreak, opBreakC:
			c := innermost(opLoop, opSwitch)
			c.leaves = append(c.leaves, this)
		case opContinue, opEndLoop:
			first := &blocks[innermost(opLoop).head+1]
			first.before = append(first.before, this)
		}
		switch in.op {
		case opBreak, opContinue, opRet, opEndLoop:
			before = nil
		}
		if in.op == opEndIf || in.op == opEndLoop || in.op == opEndSwitch {
			before, open = append(before, open[len(open)-1].leaves...), open[:len(open)-1]
		}
		blocks = append(blocks, basicBlock{span{from: readPoint(i + 1)}, before})
	}
	return blocks, blockOf
}

// liveness returns the life of each temp. It follows each read back to the writes that reach it.
func (p *program) liveness() []life {
	blocks, blockOf := p.basicBlocks()
	lives, reads := make([]life, len(p.temps)), make([][]point, len(p.temps))
	for i, in := range p.instrs {
		for t, isWrite := range in.temps() {
			if l := &lives[*t]; isWrite {
				l.writes, l.spans = append(l.writes, writePoint(i)), append(l.spans, span{writePoint(i), writePoint(i)})
			} else {
				reads[*t] = append(reads[*t], readPoint(i))
			}
		}
	}
	entered := make([]int, len(blocks)) // the last temp that was live as each began
	for t, work := range reads {
		l := &lives[t]
		for len(work) > 0 {
			at := work[len(work)-1]
			work = work[:len(work)-1]
			b := blockOf[at/2]
			if i, _ := slices.BinarySearch(l.writes, at+1); i > 0 && l.writes[i-1] >= blocks[b].from {
				l.spans = append(l.spans, span{l.writes[i-1], at})
				continue
			}
			l.spans, l.undefined = append(l.spans, span{blocks[b].from, at}), l.undefined || b == 0
			if entered[b] != t {
				entered[b] = t
				for _, before := range blocks[b].before {
					work = append(work, blocks[before].to)
				}
			}
		}
		l.tidy()
	}
	return lives
}
