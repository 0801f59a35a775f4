package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A Kind is what a Marker stands for.
type Kind int

// The kinds of marker.
const (
	// Head begins each pass of a loop, whose source runs from the marker's position up to Number.
	Head Kind = iota + 1
	// Landing is a place in the source that a jump out of a loop may go to.
	Landing
	// Continued is the Landing before the post statement of a loop that has a continue.
	Continued
	// Stash keeps its operands.
	Stash
	// Fetch yields the operands of the Stash that has the same Number, or for Number 0 a zero value.
	Fetch
	// Sequence yields its operands, having evaluated any stashes before them.
	Sequence
	// Round yields its operand, which is about to be converted, rounded if it is a float.
	Round
)

// A Marker is a call that Func has put in. Its arguments are Kind and Number, then its operands.
type Marker struct {
	Kind   Kind
	Number int
}

// Markers are calls of the builtin print, told apart by a parameter name that no Go source can have.
const markerParam = "shadergen.marker"

// MarkerOf returns the marker that instr is, or one whose Kind is 0.
func MarkerOf(instr ssa.Instruction) Marker {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return Marker{}
	}
	if _, ok := call.Call.Value.(*ssa.Builtin); !ok {
		return Marker{}
	}
	if params := call.Call.Signature().Params(); params.Len() == 0 || params.At(0).Name() != markerParam {
		return Marker{}
	}
	args := call.Call.Args
	return Marker{Kind(args[0].(*ssa.Const).Int64()), int(args[1].(*ssa.Const).Int64())}
}

// call returns a marker with the given result, which is a tuple unless it has exactly one value.
func (r *rewriter) call(kind Kind, pos token.Pos, number int, result types.Type, operands ...ast.Expr) ast.Expr {
	intType := types.Typ[types.Int]
	params := []*types.Var{types.NewParam(pos, nil, markerParam, intType), types.NewParam(pos, nil, "", intType)}
	for _, e := range operands {
		params = append(params, variables(r.typeOf(e))...)
	}
	sig := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(variables(result)...), false)
	args := append([]ast.Expr{r.number(pos, intType, int64(kind)), r.number(pos, intType, int64(number))}, operands...)
	return r.typed(&ast.CallExpr{Fun: r.builtin(pos, "print", sig), Lparen: pos, Args: args, Rparen: pos}, result)
}

// void is the result of a marker that has none.
var void *types.Tuple

func (r *rewriter) mark(kind Kind, pos token.Pos, number int) ast.Stmt {
	return &ast.ExprStmt{X: r.call(kind, pos, number, void)}
}

func (r *rewriter) sequence(stashes []ast.Expr, e ast.Expr) ast.Expr {
	return r.call(Sequence, e.Pos(), 0, r.typeOf(e), append(stashes, e)...)
}
