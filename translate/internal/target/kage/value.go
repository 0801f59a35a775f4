package kage

import (
	"math"
	"strconv"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// builtins names the intrinsics that Kage has. The rest are helpers, by the name of their row.
var builtins = func() map[*intrinsic.Intrinsic]string {
	names := map[*intrinsic.Intrinsic]string{
		intrinsic.InvSqrt: "inversesqrt", intrinsic.SMin: "min", intrinsic.SMax: "max",
		intrinsic.UMin: "min", // which is left only where SameIndices clamps a valid index
		intrinsic.Ddx:  "dfdx", intrinsic.DdxCoarse: "dfdx", intrinsic.Ddy: "dfdy", intrinsic.DdyCoarse: "dfdy",
	}
	same := cfamily.Words(`abs sign floor ceil fract sqrt sin cos tan asin acos atan atan2 exp exp2 log log2 pow
		min max step clamp smoothstep dot length normalize cross reflect refract fwidth`)
	for _, row := range intrinsic.Rows() {
		if same[row.Name] {
			names[row] = row.Name
		}
	}
	for _, row := range intrinsic.Transpose[2:] {
		names[row] = "transpose"
	}
	return names
}()

func (w *writer) Value(in *ir.Instr) cfamily.Expr {
	switch t := in.Type; {
	case in.Op == ir.OpConst && t.Kind == ir.KindArray:
		return cfamily.Atom(cfamily.Wrapped(w.array(in)))
	case in.Op == ir.OpConstruct && t.Kind == ir.KindArray:
		return cfamily.Atom(w.array(in))
	case in.Op == ir.OpConst && t == ir.Float:
		return w.float(in)
	case in.Op == ir.OpConst && t.IsScalar() && t.IsInteger():
		return w.integer(int32(in.Bits))
	case in.Op == ir.OpNot && t.IsInteger():
		return cfamily.Prefix("^", w.Expr(in.Args[0]))
	case in.Op == ir.OpRem: // which takes no scalar on the left of a vector
		return cfamily.Infix(w.Expr(in.Args[0]), "%", w.Expr(in.Args[1]))
	case in.Op == ir.OpSelect:
		return cfamily.Call(w.helper("pick", w.Type(t)), w.Exprs(in.Args)...)
	case in.Op == ir.OpBitcast:
		return w.bitcast(t, in.Args[0])
	case in.Op == ir.OpTexture:
		return w.texture(in)
	case in.Op == ir.OpIntrinsic:
		return w.intrinsic(in, w.Exprs(in.Args))
	}
	return w.Common(in)
}

func (w *writer) array(in *ir.Instr) string {
	return w.Type(in.Type) + "{" + cfamily.List(w.Exprs(in.Args)) + "}"
}

func (w *writer) integer(n int32) cfamily.Expr {
	if n == math.MinInt32 { // whose literal is a long on Metal
		return cfamily.Call(w.helper("min_int", ""))
	}
	return cfamily.Number(strconv.Itoa(int(n)))
}

func (w *writer) float(c *ir.Instr) cfamily.Expr {
	switch v := c.Float64(); {
	case !cfamily.HasLiteral(uint32(c.Bits)):
		return cfamily.Call(w.helper("float_from_bits", "float"), w.integer(int32(c.Bits)))
	case math.Abs(v) >= 1<<63: // Ebitengine prints a whole number by way of an int64
		return cfamily.Call(w.helper("huge", ""), cfamily.Number(cfamily.Real(v/(1<<66), 32)))
	default:
		return cfamily.Number(cfamily.Real(v, 32))
	}
}

func (w *writer) bitcast(t *ir.Type, x *ir.Instr) cfamily.Expr {
	switch {
	case t.IsFloat():
		return cfamily.Call(w.helper("float_from_bits", "float"), w.Expr(x))
	case x.Type.IsFloat():
		return cfamily.Call(w.helper("float_bits", "float"), w.Expr(x))
	}
	return w.Expr(x)
}

func (w *writer) intrinsic(in *ir.Instr, args []cfamily.Expr) cfamily.Expr {
	switch row := in.Intrinsic; {
	case row == intrinsic.MatVec || row == intrinsic.MatMul:
		return cfamily.Infix(args[0], "*", args[1])
	case row == intrinsic.FMA:
		return cfamily.Infix(cfamily.Infix(args[0], "*", args[1]), "+", args[2])
	case row == intrinsic.Sign: // which gives an int in HLSL
		return cfamily.Call(w.Type(in.Type), cfamily.Call("sign", args...))
	case builtins[row] != "":
		return cfamily.Call(builtins[row], args...)
	case isGeneric(row.Name):
		return cfamily.Call(w.helper(row.Name, w.Type(in.Type)), args...)
	}
	return cfamily.Call(w.helper(in.Intrinsic.Name, "float"), args...)
}
