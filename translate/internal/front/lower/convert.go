package lower

import (
	"go/types"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

func (l *lowerer) convert(v value, from, to types.Type) value {
	switch {
	case hasInfo(to, types.IsComplex):
		return data(l.makeComplex(l.irType(to), l.b.Extract(v.ir, 0), l.b.Extract(v.ir, 1)))
	case is[*types.Pointer](from) && isUnsafePointer(to):
		return l.toUnsafe(v, elemType(from))
	case isUnsafePointer(from) && is[*types.Pointer](to):
		return l.fromUnsafe(v, to)
	case isUnsafePointer(from) && isUnsafePointer(to):
		return v
	case hasInfo(from, types.IsInteger) && isString(to) && v.ir.IsConst():
		return l.runeLiteral(l.b.Convert(ir.Int64, v.ir).Int64())
	case hasInfo(from, types.IsNumeric) && hasInfo(to, types.IsNumeric):
		return data(l.convertNumber(v.ir, l.irType(to)))
	case isString(from) && isString(to), hasInfo(to, types.IsBoolean):
		return v
	case isString(from) && is[*types.Slice](to) && numberOf(elemType(to)).bits == 8:
		return l.bytesOf(v.ir, to)
	case isString(from) || isString(to):
		return l.refuse(to, "converting %s to %s allocates, and a GPU has no heap; index or range over the string instead", l.typeName(from), l.typeName(to))
	}
	return l.refuse(to, noUnsafe)
}

func (l *lowerer) convertNumber(x *ir.Instr, t *ir.Type) *ir.Instr {
	if x.Type == ir.Double && l.m.AsFloat(x) != nil {
		x = l.m.AsFloat(x)
	}
	switch {
	case x.Type.IsFloat() && t.IsInteger() && t.Width < 32:
		// Out of range Go leaves the result open; by way of int32 is what its compiler does.
		x = l.b.Convert(ir.Int, x)
	case t == ir.Double && (x.Type.Width < 32 || x.Unextended() != nil && x.Unextended().Type.Width < 32):
		// A float32 holds it too, which tells callMath that it needs no doubles.
		x = l.b.Convert(ir.Float, x)
	}
	return l.b.Convert(t, x)
}

// round keeps v, if it is a float, from being fused into a sum.
func (l *lowerer) round(v value) value {
	if v.ir == nil || !v.ir.Type.IsFloat() {
		return v
	}
	return data(l.b.Apply(intrinsic.Rounded, v.ir.Type, v.ir))
}

// retype converts v between types whose underlying types are identical.
func (l *lowerer) retype(v value, from, to types.Type) value {
	src, dst := l.info(from), l.info(to)
	switch {
	case src == dst || src.form == reference && dst.form == reference:
		return v
	case src.form == reference || dst.form == reference:
		return l.refuse(to, "%s cannot be converted to %s in a shader; keep textures and samplers in package gpu's own types", l.typeName(from), l.typeName(to))
	case src.form == plain && dst.form == plain:
		if dst.ir == nil {
			return value{}
		}
		return data(l.reshape(v.ir, dst.ir))
	}
	members := make([]value, numMembers(to))
	for i := range members {
		members[i] = l.retype(l.member(v, from, i), memberType(from, i), memberType(to, i))
	}
	return l.compose(to, members)
}

// reshape converts x to an IR type with the same members, as between a gpu.Mat4 and a [4]gpu.Vec4.
func (l *lowerer) reshape(x *ir.Instr, t *ir.Type) *ir.Instr {
	switch {
	case x.Type == t:
		return x
	case x.IsZero():
		return l.m.Zero(t)
	case t.IsScalar(): // a small integer that the pipeline has extended
		return l.b.ExactOp(ir.OpConvert, t, x)
	}
	if t.NumMembers() != x.Type.NumMembers() {
		return l.regroup(x, t)
	}
	members := make([]*ir.Instr, t.NumMembers())
	l.spend(len(members))
	for i := range members {
		members[i] = l.reshape(l.b.Extract(x, i), t.Member(i))
	}
	return l.b.Construct(t, members...)
}

// assert emits x.(t).
func (l *lowerer) assert(x value, t types.Type, commaOK bool) value {
	iface, toInterface := t.Underlying().(*types.Interface)
	ok := l.m.Bool(false)
	var matches []alt
	for _, a := range x.alts {
		if a.kind == boxHead && (toInterface && types.Implements(a.types[0], iface) || a.typ == l.info(t)) {
			matches = append(matches, a)
			ok = l.b.Binary(ir.OpOr, ok, l.isAlt(x, a.head))
		}
	}
	if len(matches) == len(x.alts) && len(matches) > 0 {
		ok = l.m.Bool(true)
	}
	var result value
	switch {
	case len(matches) == 0 && !commaOK:
		return l.unknown(t)
	case len(matches) == 0:
		result = l.zero(t)
	case !toInterface:
		result = matches[0].parts[0]
	case len(matches) == 1:
		result = value{alts: matches}
	default:
		result = value{ir: x.ir, alts: matches}
	}
	if !commaOK {
		return result
	}
	if !ok.IsConst() {
		c := l.temporary(t, "")
		l.branch(ok, func() { l.storeCell(c, nil, result) }, func() { l.storeCell(c, nil, l.zero(t)) })
		result = l.loadCell(c, nil)
	}
	return value{members: []value{result, data(ok)}}
}
