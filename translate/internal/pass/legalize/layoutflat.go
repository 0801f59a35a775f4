package legalize

import (
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A uniform of two Vec3 in a row, the commonest kind there is, has no natural
// form. It need not lose its names to the raw one: the members that the target
// cannot place are taken apart, down to scalars if need be, and all lie in one struct.

// A flatMember says where a member of the Go value went.
type flatMember struct {
	field int           // in the flat struct, if it is whole there
	parts []*flatMember // or else its own members
}

type flatLayout struct {
	rules   LayoutRules
	indexed map[string]bool // the paths of the arrays and matrices that are indexed at run time
	fields  []ir.Field
	members []shader.Member
}

// maxFlatFields keeps the declaration of a size that is worth reading.
const maxFlatFields = 96

// flatten gives buf a flat type, if there is one.
func (bt *bufferTypes) flatten(buf *laidBuffer) bool {
	v := buf.v
	fl := &flatLayout{rules: bt.rules, indexed: map[string]bool{}}
	for in := range bt.m.All() {
		if in.Var != v {
			continue
		}
		key := ""
		for _, step := range in.Path() {
			if !step.IsConst() {
				fl.indexed[key] = true
				break
			}
			key += fmt.Sprint(step.Bits, ".")
		}
	}
	root := fl.split(buf.root, "", "", 0)
	if root == nil {
		return false
	}
	flat := laidType{ir.NewStruct(v.Type.Name, fl.fields), &shader.Type{Name: v.Layout.Name, Kind: shader.Struct, Size: v.Layout.Size, Members: fl.members}}
	if bt.rules.alignment(flat, true) == 0 {
		return false
	}
	form := bt.natural(flat, rowSize, v.Space == ir.Uniform)
	v.Type, v.Layout, v.Flat, buf.flat = form.t, form.layout, true, root
	return true
}

func (fl *flatLayout) add(s laidType, name, key string, offset uint32) *flatMember {
	align := fl.rules.alignment(s, true)
	fits := align != 0 && offset%align == 0 && s.layout.Size%align == 0
	if s.t.IsNumeric() {
		fits = align != 0 && offset%align == 0 && offset%rowSize+s.layout.Size <= rowSize
	}
	if !fits {
		return fl.split(s, name+"_", key, offset)
	}
	fl.fields = append(fl.fields, ir.Field{Name: name, Type: s.t})
	fl.members = append(fl.members, shader.Member{Name: name, Offset: offset, Type: s.layout})
	return &flatMember{field: len(fl.fields) - 1}
}

func (fl *flatLayout) split(s laidType, prefix, key string, offset uint32) *flatMember {
	copiedByLoop := s.t.Kind == ir.KindArray && s.t.NumScalars() > maxUnrolledCopy
	if s.t.IsScalar() || fl.indexed[key] || copiedByLoop || len(fl.fields)+s.t.NumMembers() > maxFlatFields {
		return nil
	}
	m := &flatMember{}
	for i := range s.t.NumMembers() {
		name := fmt.Sprint(i)
		switch s.t.Kind {
		case ir.KindStruct:
			name = s.t.Fields[i].Name
		case ir.KindVector:
			name = "xyzw"[i : i+1]
		}
		member, at := s.member(i)
		part := fl.add(member, prefix+name, key+fmt.Sprint(i, "."), offset+at)
		if part == nil {
			return nil
		}
		m.parts = append(m.parts, part)
	}
	return m
}

// declaredPath returns the path in the declared type to p, or false if p was taken apart.
func (buf *laidBuffer) declaredPath(b *ir.Builder, p bufferPlace) ([]*ir.Instr, bool) {
	m, path := buf.flat, p.path
	if m == nil {
		return path, true
	}
	for ; m.parts != nil && len(path) > 0; path = path[1:] {
		m = m.parts[path[0].Bits]
	}
	return slices.Insert(slices.Clone(path), 0, b.Int(m.field)), m.parts == nil
}
