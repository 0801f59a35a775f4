package kage

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// The text has C's semicolons and parentheses, which Go allows and its formatter removes.
var language = cfamily.Language{
	Keyword: token.IsKeyword,
	Builtin: func(name string) bool {
		return reserved[name] || slices.Contains(entryParams, name) || strings.HasPrefix(name, "imageSrc") || strings.HasPrefix(name, "imageDst")
	},
	Spelling:   func(row *intrinsic.Intrinsic) intrinsic.Spelling { return intrinsic.Spelling{Expr: builtins[row]} },
	CountedFor: true, LongLines: true, ZeroesVariables: true,
}

// reserved has Kage's names but for those of the builtins.
var reserved = cfamily.Words(entryName + ` init true false len cap bool int float vec2 vec3 vec4 ivec2 ivec3 ivec4 mat2 mat3 mat4
	mod mix distance faceforward discard frontfacing`)

func (w *writer) Type(t *ir.Type) string {
	switch {
	case t.Kind == ir.KindArray:
		return fmt.Sprintf("[%d]%s", t.Len, w.Type(t.Elem))
	case t.Kind == ir.KindMatrix:
		return "mat" + strconv.Itoa(t.Len)
	case t.Kind == ir.KindVector && t.IsFloat():
		return "vec" + strconv.Itoa(t.Len)
	case t.Kind == ir.KindVector && t.IsInteger():
		return "ivec" + strconv.Itoa(t.Len)
	case t.IsInteger():
		return "int"
	case t == ir.Float || t == ir.Bool:
		return cfamily.NumericType(t)
	}
	panic("no pass has removed the type " + t.String())
}

func (w *writer) Declare(t *ir.Type, name string) string { return name + " " + w.Type(t) }

// Param passes on the inputs, which only the entry point is given.
func (w *writer) Param(v *ir.Var, name string) string {
	if v.Space == ir.Input {
		return w.Declare(v.Type, name)
	}
	return ""
}

func (w *writer) Head(name string, params []string, result string) string {
	return "func " + name + "(" + strings.Join(params, ", ") + ") " + result
}

func (w *writer) Let(in *ir.Instr, name string, value cfamily.Expr) string {
	return name + " := " + value.Text + unless(w.Used(in), name)
}

func (w *writer) Variable(v *ir.Var, name string, value *ir.Instr) string {
	if value == nil || value.IsZero() && !v.Type.IsScalar() {
		return "var " + w.Declare(v.Type, name) + unless(w.isRead(v), name)
	}
	return name + " := " + w.Expr(value).Text + unless(w.isRead(v), name)
}

// unless uses a name that nothing else does, as Kage demands.
func unless(used bool, name string) string {
	if used {
		return ""
	}
	return "; _ = " + name
}

func (w *writer) isRead(v *ir.Var) bool {
	if w.read == nil {
		w.read = map[*ir.Var]bool{}
		for in := range w.Module.All() {
			if in.Op == ir.OpLoad {
				w.read[in.Var] = true
			}
		}
	}
	return w.read[v]
}

func (w *writer) For(init, cond, post string) string {
	return "for " + init + "; " + cond + "; " + post
}

// laps spells a loop that runs for longer than any device lets a draw take.
func (w *writer) laps(lap string) string { return w.For(lap+" := 0", lap+" < 2147483647", lap+"++") }

func (w *writer) Forever() string { return w.laps(w.Names.Local("lap")) }

// Continuing puts the continuing block at the top of every lap but the first.
func (w *writer) Continuing(_ string, loop *ir.Instr) {
	lap := w.Names.Local("lap")
	w.Line(w.laps(lap) + " {")
	w.Inner("if "+lap+" > 0", loop.Blocks[1])
	w.Block(loop.Blocks[0].Instrs)
	w.Line("}")
}

func (w *writer) Statement(in *ir.Instr) bool {
	if in.Op != ir.OpKill {
		return false
	}
	if w.Line("discard()"); in == w.Body.Last() { // a function must have a return
		w.Return()
	}
	return true
}

func (w *writer) Nests(in, user *ir.Instr) bool { return true }
func (w *writer) LoopPrefix(*ir.Instr) string   { return "" }
