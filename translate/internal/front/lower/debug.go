package lower

import (
	"fmt"
	"go/constant"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// With -debug, what would panic in Go writes a record to the log that
// shader.Debug describes. The shader then goes on as it does without the flag,
// so that the same barriers are reached; the decoder stops at the first panic.

// A logger holds the log's buffer, and what has been declared for writing to it.
type logger struct {
	buffer  *ir.Var
	sites   map[string]int
	writers map[recordKind]*ir.Func
}

type recordKind struct {
	words  int // of operands
	panics bool
}

// An operand is a value in a message.
type operand struct {
	x    *ir.Instr
	kind shader.Kind
}

func (l *lowerer) startLog() {
	info := l.m.Info
	if info.Debug == nil {
		return
	}
	info.Debug = &shader.Debug{Binding: info.Debug.Binding}
	b := info.Bindings[info.Debug.Binding]
	v := &ir.Var{
		Name: b.Name, Index: info.Debug.Binding, Space: ir.Storage, Writable: true,
		Type: l.m.Array(ir.Uint, 0), Layout: &shader.Type{Kind: shader.Array, Elem: b.Type},
	}
	l.m.Globals = append(l.m.Globals, v)
	l.log = &logger{v, map[string]int{}, map[recordKind]*ir.Func{}}
}

func (l *lowerer) logging() bool {
	return l.log != nil && l.heap == nil && packageOf(l.frame.fn) != nil && packageOf(l.frame.fn).Path() != load.SupportPath
}

var operandKinds = map[*ir.Type]shader.Kind{
	ir.Bool: shader.Bool, ir.Int: shader.Int32, ir.Uint: shader.Uint32, ir.Int64: shader.Int64, ir.Uint64: shader.Uint64,
	ir.Float: shader.Float32, ir.Double: shader.Float64, textType: shader.String, ir.Vector(ir.Float, 2): shader.Complex64,
}

func (l *lowerer) operand(x *ir.Instr) operand {
	x = l.atLeastWord(x)
	return operand{x, operandKinds[x.Type]}
}

func (l *lowerer) operandOf(v ssa.Value) operand { return l.operand(l.value(v).ir) }

// record writes to the log if cond holds.
func (l *lowerer) record(cond *ir.Instr, panics bool, format string, operands ...operand) {
	if cond.IsZero() {
		return
	}
	pos := Diagnose(l.prog.Fset, l.b.Pos, l.b.Site, "").Pos
	site := shader.DebugSite{File: filepath.Base(pos.Filename), Line: pos.Line, Panics: panics, Format: format}
	for _, op := range operands {
		site.Operands = append(site.Operands, op.kind)
	}
	key, debug := fmt.Sprint(site), l.m.Info.Debug
	if l.log.sites[key] == 0 {
		debug.Sites = append(debug.Sites, site)
		l.log.sites[key] = len(debug.Sites)
	}
	l.b.If(cond, func() {
		words := []*ir.Instr{l.m.Uint(uint32(l.log.sites[key]))}
		for _, op := range operands {
			switch x := op.x; {
			case x.Type == ir.Bool:
				words = append(words, l.b.Select(x, l.m.Uint(1), l.m.Uint(0)))
			case x.Type.Width == 32:
				words = append(words, l.b.Bitcast(ir.Uint, x))
			case x.Type.IsWide():
				words = append(words, l.b.Convert(ir.Uint, x), l.b.Convert(ir.Uint, l.b.Binary(ir.OpShr, x, l.m.Uint(32))))
			default:
				x = l.b.Bitcast(twoWords, x)
				words = append(words, l.b.Extract(x, 0), l.b.Extract(x, 1))
			}
		}
		l.b.Append(&ir.Instr{Op: ir.OpCall, Callee: l.writer(recordKind{len(words) - 1, panics}), Args: words})
	}, nil)
}

func (l *lowerer) trap(cond *ir.Instr, format string, operands ...operand) {
	l.record(cond, true, "panic: runtime error: "+format, operands...)
}

// writer returns the function that appends a record.
func (l *lowerer) writer(kind recordKind) *ir.Func {
	if l.log.writers[kind] != nil {
		return l.log.writers[kind]
	}
	name := "logPrint"
	if kind.panics {
		name = "logPanic"
	}
	f := &ir.Func{Name: fmt.Sprint(name, kind.words), Pos: l.entry.Func.Pos(), Body: &ir.Block{}}
	f.Params = []*ir.Instr{{Op: ir.OpParam, Type: ir.Uint, Name: "site"}}
	for range kind.words {
		f.Params = append(f.Params, &ir.Instr{Op: ir.OpParam, Type: ir.Uint, Name: "word"})
	}
	b, log := ir.NewBuilder(l.m, f), l.log.buffer
	b.Pos = f.Pos
	words := slices.Concat(f.Params[:1], l.invocation(b), f.Params[1:])
	size, length := b.Uint(uint32(len(words))), b.Unsigned(b.Length(log))
	atomic := func(op ir.AtomicOp, operands ...*ir.Instr) *ir.Instr {
		return b.Emit(&ir.Instr{Op: ir.OpAtomic, Var: log, Bits: uint64(op), Type: ir.Uint, Args: operands})
	}
	// Prints that fill the log must not hide a panic, so each leaves its site in the last word.
	if kind.panics {
		atomic(ir.AtomicSwap, b.Binary(ir.OpSub, length, b.Uint(1)), words[0])
	}
	// Once the log is full the count stops, so that it cannot wrap round.
	b.If(b.Binary(ir.OpLt, atomic(ir.AtomicLoad, b.Int(0)), length), func() {
		start := atomic(ir.AtomicAdd, b.Int(0), size)
		b.If(b.Binary(ir.OpLt, b.Binary(ir.OpAdd, start, b.Uint(uint32(len(words)+1))), length), func() {
			for i, word := range words {
				b.Store(log, word, b.Binary(ir.OpAdd, start, b.Uint(uint32(i+1)))).Safe = ir.AllSafe
			}
		}, nil)
	}, nil)
	l.log.writers[kind], l.m.Funcs = f, append(l.m.Funcs, f)
	return f
}

func (l *lowerer) invocation(b *ir.Builder) []*ir.Instr {
	input := func(builtin ir.Builtin) *ir.Instr { return b.Load(l.m.BuiltinInput(builtin)) }
	switch l.entry.Stage {
	case shader.VertexStage:
		return []*ir.Instr{input(ir.VertexIndex), input(ir.InstanceIndex), b.Uint(0)}
	case shader.FragmentStage:
		pixel := func(i int) *ir.Instr { return b.Op(ir.OpConvert, ir.Uint, b.Extract(input(ir.FragCoord), i)) }
		return []*ir.Instr{pixel(0), pixel(1), b.Uint(0)}
	}
	id := input(ir.GlobalID)
	return []*ir.Instr{b.Extract(id, 0), b.Extract(id, 1), b.Extract(id, 2)}
}

// logValues writes a message made of values, as print does.
func (l *lowerer) logValues(prefix string, values []ssa.Value, args []value, separator string, panics bool) {
	var parts []string
	var operands []operand
	for i, v := range values {
		c, isConst := v.(*ssa.Const)
		switch {
		case isConst && isString(v.Type()) && c.Value != nil:
			parts = append(parts, escape(constant.StringVal(c.Value)))
		case isString(v.Type()):
			pieces := piecesOf(args[i])
			parts = append(parts, strings.Repeat("%v", len(pieces)))
			for _, piece := range pieces {
				operands = append(operands, l.operand(piece.ir))
			}
		case l.irType(v.Type()) == l.complex128:
			re, im := l.b.Extract(args[i].ir, 0), l.b.Extract(args[i].ir, 1)
			negative := l.b.Binary(ir.OpLt, l.b.Binary(ir.OpAdd, im, l.b.Binary(ir.OpDiv, l.m.Real(im.Type, 1), im)), l.m.Zero(im.Type)) // as -0 is
			sign := l.b.Select(negative, l.literal("").ir, l.literal("+").ir)
			parts, operands = append(parts, "(%v%v%vi)"), append(operands, l.operand(re), l.operand(sign), l.operand(im))
		case is[*types.Basic](v.Type()) && l.irType(v.Type()) != nil:
			parts, operands = append(parts, "%v"), append(operands, l.operand(args[i].ir))
		default:
			parts = append(parts, "("+escape(l.typeName(v.Type()))+")")
		}
	}
	l.record(l.m.Bool(true), panics, prefix+strings.Join(parts, separator), operands...)
}

func (l *lowerer) logPanic(p *ssa.Panic) {
	x := p.X
	if boxed, ok := x.(*ssa.MakeInterface); ok {
		x = boxed.X
	}
	l.logValues("panic: ", []ssa.Value{x}, []value{l.value(x)}, "", true)
}
