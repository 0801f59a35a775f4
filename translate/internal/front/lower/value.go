package lower

import (
	"go/types"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A value is a Go value while it is lowered. Its type's form says which fields count.
type value struct {
	ir      *ir.Instr // plain data; or a reference's tag, if it has several alternatives
	members []value
	alts    []alt // in the order of their tags; none after an error, or where control cannot come
	slot    *slot // instead, the address of a variable that needs no memory
}

func data(in *ir.Instr) value { return value{ir: in} }

// fill builds a value of type t from its plain and reference leaves.
func (l *lowerer) fill(t types.Type, leaf func(*typeInfo) value) value {
	info := l.info(t)
	if info.form != aggregate {
		return leaf(info)
	}
	v := value{members: make([]value, numMembers(t))}
	l.spend(len(v.members))
	for i := range v.members {
		v.members[i] = l.fill(memberType(t, i), leaf)
	}
	return v
}

func (l *lowerer) zero(t types.Type) value {
	return l.fill(t, func(info *typeInfo) value {
		switch {
		case info.form == reference:
			return value{alts: []alt{nilAlt}}
		case info.ir == nil:
			return value{}
		}
		return data(l.m.Zero(info.ir))
	})
}

// unknown returns a value for which any will do. It is not a constant, so that
// no branch is skipped, and no error missed, because of it.
func (l *lowerer) unknown(t types.Type) value {
	return l.fill(t, func(info *typeInfo) value {
		if info.ir == nil {
			return value{}
		}
		v := l.b.Func.NewLocal("", info.ir)
		l.b.Store(v, l.m.Zero(info.ir))
		return data(l.b.Load(v))
	})
}

// member returns member i of v, whose type is t.
func (l *lowerer) member(v value, t types.Type, i int) value {
	if l.info(t).form == aggregate {
		return v.members[i]
	}
	if j := l.irIndex(t, i); j >= 0 {
		return data(l.b.Extract(v.ir, j))
	}
	return l.zero(memberType(t, i))
}

// compose returns the value of type t that has the given members.
func (l *lowerer) compose(t types.Type, members []value) value {
	info := l.info(t)
	if info.form == aggregate {
		return value{members: members}
	}
	if info.ir == nil {
		return value{}
	}
	args := make([]*ir.Instr, 0, len(members))
	for i, m := range members {
		if l.irIndex(t, i) >= 0 {
			args = append(args, m.ir)
		}
	}
	if info.ir.Kind == ir.KindVector && !gputype.IsOwn(t) {
		return data(l.vectorize(info.ir, args))
	}
	return data(l.b.Construct(info.ir, args...))
}
