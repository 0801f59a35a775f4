package compile

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

func refuseLargePoint(m *ir.Module, t shader.Target) backend.Refusal {
	store := largePoint(m)
	return backend.Refuse(store, "target %s has no large points, and %s, which is tagged point_size, may be more than 1; set it to the constant 1, draw a quad for each point, or leave %[1]s out of -targets", t, store.Var.Name)
}

// largePoint returns a store that may give a point more than one pixel, or nil. A size of 1
// is harmless everywhere, and a shader cannot leave it out, as Vulkan draws no point without one.
func largePoint(m *ir.Module) *ir.Instr {
	if !slices.ContainsFunc(m.Globals, func(v *ir.Var) bool { return v.Builtin == ir.PointSize }) {
		return nil
	}
	for in := range m.All() {
		if in.Op == ir.OpStore && in.Var.Builtin == ir.PointSize && !atMostOne(in.Stored(), nil, nil) {
			return in
		}
	}
	return nil
}

// atMostOne reports whether the float at path in x is a constant of at most 1.
// It follows x through helpers; calls is the chain that leads to the function of x.
func atMostOne(x *ir.Instr, path []uint64, calls []*ir.Instr) bool {
	switch {
	case x.IsZero():
		return true
	case x.IsConst() && len(path) == 0:
		return x.Float64() <= 1
	case x.IsConst(), x.Op == ir.OpConstruct && x.Type.Kind == ir.KindStruct:
		return atMostOne(x.Args[path[0]], path[1:], calls)
	case x.Op == ir.OpExtract:
		return atMostOne(x.Args[0], append([]uint64{x.Bits}, path...), calls)
	case x.Op == ir.OpParam && len(calls) > 0:
		call := calls[len(calls)-1]
		return atMostOne(call.Args[slices.Index(call.Callee.Params, x)], path, calls[:len(calls)-1])
	case x.Op == ir.OpCall:
		for in := range x.Callee.Body.All() {
			if in.Op == ir.OpReturn && !atMostOne(in.Args[0], path, append(slices.Clip(calls), x)) {
				return false
			}
		}
		return true
	}
	return false
}
