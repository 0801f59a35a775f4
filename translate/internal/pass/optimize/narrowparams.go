package optimize

import (
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// maxNarrowed is how many fields may take the place of one parameter.
const maxNarrowed = 8

// narrowParams passes only the fields that f reads of a struct, if that leaves out an array. Otherwise
// a method with a value receiver would have all of it copied out of a buffer, to look at one number.
func narrowParams(m *ir.Module, f *ir.Func, calls []*ir.Instr) {
	for i := 0; i < len(f.Params) && len(calls) > 0; {
		p := f.Params[i]
		if p.Op != ir.OpParam || !leavesArrayUnread(f, p.Type, []*ir.Instr{p}) {
			i++
			continue
		}
		read := slices.Sorted(maps.Keys(fieldsRead(f, []*ir.Instr{p})))
		var parts []*ir.Instr
		for _, j := range read {
			parts = append(parts, &ir.Instr{Op: ir.OpParam, Type: p.Type.Fields[j].Type, Name: p.Name + "_" + p.Type.Fields[j].Name})
		}
		f.Params = slices.Replace(f.Params, i, i+1, parts...)
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if in.Op == ir.OpExtract && in.Args[0] == p {
				return parts[slices.Index(read, int(in.Bits))]
			}
			if in.Op == ir.OpCall && in.Callee == f {
				var args []*ir.Instr
				for _, j := range read {
					args = append(args, b.Extract(in.Args[i], j))
				}
				in.Args = slices.Replace(in.Args, i, i+1, args...)
			}
			return b.Append(in)
		})
	}
}

// leavesArrayUnread reports whether f reads only a few fields of the values, which have type t, and leaves some array in them unread.
func leavesArrayUnread(f *ir.Func, t *ir.Type, values []*ir.Instr) bool {
	if t.Kind != ir.KindStruct || !t.HoldsArray() {
		return false
	}
	read := fieldsRead(f, values)
	if read == nil || len(read) > maxNarrowed {
		return false
	}
	for j, field := range t.Fields {
		if read[j] == nil && field.Type.HoldsArray() || read[j] != nil && leavesArrayUnread(f, field.Type, read[j]) {
			return true
		}
	}
	return false
}

// fieldsRead returns what f extracts from the values, by field, or nil if it uses one whole.
func fieldsRead(f *ir.Func, values []*ir.Instr) map[int][]*ir.Instr {
	read := map[int][]*ir.Instr{}
	for in := range f.Body.All() {
		if !slices.ContainsFunc(in.Args, func(a *ir.Instr) bool { return slices.Contains(values, a) }) {
			continue
		}
		if in.Op != ir.OpExtract {
			return nil
		}
		read[int(in.Bits)] = append(read[int(in.Bits)], in)
	}
	return read
}
