package lower

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// Two libraries do in long code, or number by number, what a GPU does in one instruction.
// Their other functions compile from source.

const math32Path = "github.com/chewxy/math32"

// likeMath lists the functions of math32 that the support package has, as those of package math in 32 bits.
var likeMath = strings.Fields(`Abs Acos Asin Atan Atan2 Ceil Copysign Cos Cosh Exp Exp2 Expm1 FMA Floor Frexp Hypot Inf IsInf IsNaN Ldexp
	Log Max Min Mod Modf NaN Round RoundToEven Signbit Sin Sincos Sinh Sqrt Tan Tanh Trunc`)

func math32Handler(name string) handler {
	if name == "Pow" {
		return pureRow(intrinsic.Pow)
	}
	if !slices.Contains(likeMath, name) {
		return nil
	}
	return func(l *lowerer, fn *ssa.Function, args []value) value {
		// They differ from the builtins only for an infinity beside a NaN.
		if (name == "Max" || name == "Min") && slices.ContainsFunc(instrs(args), isFinite) {
			return data(floatExtremum(&l.b, name == "Max", args[0].ir, args[1].ir))
		}
		if row := partialMath[name]; row != nil && l.logging() {
			l.checkDomain(l.funcName(fn), row, instrs(args))
		}
		return l.callStatic(l.prog.Support.Func("Math"+name), args)
	}
}

func isFinite(x *ir.Instr) bool { return x.IsConst() && math.Abs(x.Float64()) <= math.MaxFloat32 }

func mathGLHandler(recv, name string) handler {
	switch isVector, isMatrix := strings.HasPrefix(recv, "Vec") && recv != "VecN", strings.HasPrefix(recv, "Mat") && withoutSize(recv) == "Mat"; {
	case isMatrix && name == "Transpose":
		return onMatrices(intrinsic.Transpose[2])
	case isMatrix && name != "Mul" && strings.HasPrefix(name, "Mul") && strings.HasSuffix(name, "x1"):
		return onMatrices(intrinsic.MatVec)
	case isMatrix && name != "Mul" && withoutSize(name) == "Mul":
		return onMatrices(intrinsic.MatMul)
	case !isVector, recv == "Vec2" && (name == "Len" || name == "Normalize"): // those two do not overflow
		return nil
	case slices.Contains([]string{"Add", "Sub", "Dot", "Cross", "Len", "Normalize"}, name):
		return handlers["Vec."+name]
	case name == "Mul":
		return pure(func(b *ir.Builder, t *ir.Type, args []*ir.Instr) *ir.Instr {
			return b.Binary(ir.OpMul, args[0], b.Op(ir.OpSplat, t, args[1]))
		})
	case name == "LenSqr":
		return pure(func(b *ir.Builder, t *ir.Type, args []*ir.Instr) *ir.Instr {
			return b.Apply(intrinsic.Dot, t, args[0], args[0])
		})
	}
	return nil
}

// onMatrices returns the handler of a method whose operands and result are vectors, or matrices that Go holds as one array.
func onMatrices(row *intrinsic.Intrinsic) handler {
	return func(l *lowerer, fn *ssa.Function, args []value) value {
		operands, result := instrs(args), resultType(fn.Signature)
		t := l.irType(result)
		if cols, rows, ok := gputype.Matrix(result); ok {
			t = ir.Matrix(cols, rows)
		}
		for i, x := range operands {
			param := fn.Signature.Recv()
			if i > 0 {
				param = fn.Signature.Params().At(i - 1)
			}
			if cols, rows, ok := gputype.Matrix(param.Type()); ok {
				operands[i] = l.reshape(x, ir.Matrix(cols, rows))
			}
		}
		return data(l.reshape(applyRow(&l.b, row, t, operands), l.irType(result)))
	}
}
