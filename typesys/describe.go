// Package typesys reads Go types as shader types.
//
// Most programs need only [Preset], to set translate.Config.Bindings. The rest is for
// tools, such as editors and linters, that hold a go/types package and want to know
// what shadergen will make of it. A program that runs shaders reads runtime/shader instead.
//
// [Describe] turns the signature of an entry point into the reflection of
// package shader: which fields are bindings, how they lie in
// memory, and what passes between stages. None of that depends on the body of
// the function. [ParseDirective] reads the comment that marks an entry point.
//
// Everything here is safe for concurrent use.
package typesys

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/internal/stages"
	"github.com/shadergen/shadergen/runtime/shader"
)

// An Entry is an entry point: a function, and what its directive says.
type Entry struct {
	_ struct{} // so that literals name their fields, and more can be added

	Name          string // <Func>, or <Type><Method>
	Func          *types.Func
	Stage         shader.Stage
	WorkgroupSize [3]uint32
	EarlyTests    bool
}

// Options are the choices that change an interface.
type Options struct {
	_ struct{} // so that literals name their fields, and more can be added

	Debug bool // add a binding for the log of -debug
}

// An Interface is all that the signature of an entry point says.
type Interface struct {
	// Module lacks what depends on the code or on a target: the code itself, the Used flags, the features and the slots.
	Module shader.Module

	Fields    []Field    // the one behind each of Module.Bindings
	Params    []Param    // the receiver, if any, comes first
	Resources types.Type // the struct that the resources parameter points to, or nil
	Varyings  types.Type // the struct that a vertex shader returns or a fragment shader takes, or nil
	Result    types.Type // or nil
}

// A Field is a field of the resources that is a binding.
type Field struct {
	Var      *types.Var
	Numbered bool // its tag has binding=
}

// A Param is a parameter or the receiver of an entry point.
type Param struct {
	Var    *types.Var
	Role   Role
	Buffer int // for RoleVertexBuffer, the index in Module.VertexBuffers
}

// A Role is what a parameter stands for.
type Role int

// The roles.
const (
	RoleResources    Role = iota + 1 // a pointer to the struct of bindings
	RoleVertexBuffer                 // one element of a vertex buffer
	RoleInput                        // a fragment shader's varyings, or its bare position
	RoleContext                      // gpu.Vertex, gpu.Fragment or gpu.Invocation
)

// An Error is a reason why a signature cannot be that of a shader.
type Error struct {
	Pos     token.Pos
	Message string
}

// Error returns the message, without the position.
func (e Error) Error() string { return e.Message }

// A describer holds the state of one call of Describe.
type describer struct {
	Interface
	entry Entry
	errs  []Error
	types map[types.Type]*shader.Type

	nextBinding map[uint32]uint32 // by group
	fields      int               // of the resources, seen so far
	attributes  locations
}

func (d *describer) errorf(pos token.Pos, format string, args ...any) {
	if !pos.IsValid() {
		pos = d.entry.Func.Pos()
	}
	if e := (Error{pos, fmt.Sprintf(format, args...)}); !slices.Contains(d.errs, e) {
		d.errs = append(d.errs, e)
	}
}

// Describe returns the interface of a well-typed entry point, or all that is wrong with it.
func Describe(e Entry, opt Options) (*Interface, []Error) {
	d := &describer{entry: e, types: map[types.Type]*shader.Type{}, nextBinding: map[uint32]uint32{}}
	d.Module = shader.Module{Name: e.Name, Stage: e.Stage, WorkgroupSize: e.WorkgroupSize, EarlyFragmentTests: e.EarlyTests}
	sig := e.Func.Signature()
	if sig.Recv() != nil {
		d.param(sig.Recv())
	}
	for v := range sig.Params().Variables() {
		d.param(v)
	}
	d.results(sig.Results())
	if opt.Debug {
		d.addLog()
	}
	if len(d.errs) > 0 {
		return nil, d.errs
	}
	return &d.Interface, nil
}

func (d *describer) has(r Role) bool {
	return slices.ContainsFunc(d.Params, func(p Param) bool { return p.Role == r })
}

func (d *describer) param(v *types.Var) {
	p, t, stage := Param{Var: v}, v.Type(), stages.Of(d.entry.Stage)
	pointee, isPointer := deref(t)
	_, isStruct := pointee.Underlying().(*types.Struct)
	contextStage, isContext := gputype.Context(pointee)
	_, _, isVector := gputype.Vector(pointee)
	switch {
	case isContext && contextStage != stage.Name:
		d.errorf(v.Pos(), "%s belongs to %s shaders, and %s is a %s shader; take a gpu.%s", typeString(pointee), contextStage, d.entry.Name, stage.Name, stage.Context)
	case isContext && isPointer:
		d.errorf(v.Pos(), "take %s by value, not through a pointer", typeString(pointee))
	case isContext && d.has(RoleContext):
		d.errorf(v.Pos(), "%s takes %s twice; remove one", d.entry.Name, typeString(t))
	case isContext:
		p.Role = RoleContext
	case stage.In == stages.Nothing && isVector && !isPointer, isInteger(t):
		d.errorf(v.Pos(), "an entry point cannot take a %s: its built-in inputs are the fields of a gpu.%s, and other data goes in a struct", typeString(t), stage.Context)
	case !isStruct || gputype.IsHandle(pointee) || isPointer && isVector:
		d.errorf(v.Pos(), "an entry point cannot take a %s: make it a field of a struct, and take a pointer to that struct", typeString(t))
	case isPointer && d.has(RoleResources):
		d.errorf(v.Pos(), "%s takes two pointers, and an entry point has one struct of resources; make %s a field of %s", d.entry.Name, typeString(pointee), typeString(d.Resources))
	case isPointer:
		p.Role, d.Resources = RoleResources, pointee
		d.resources(pointee)
	case stage.In == stages.Nothing || holdsResources(t, nil):
		d.errorf(v.Pos(), "a struct taken by value is a stage's input, which %s cannot be here; for resources, take a *%[1]s", typeString(t))
	case stage.In == stages.VertexBuffers:
		p.Role, p.Buffer = RoleVertexBuffer, len(d.Module.VertexBuffers)
		d.vertexBuffer(v)
	case d.has(RoleInput):
		d.errorf(v.Pos(), "a fragment shader takes one struct by value, the one that its vertex shader returns; for resources, take a *%s", typeString(t))
	default:
		p.Role = RoleInput
		d.Module.Inputs = d.varyings(named(v, "the input"))
	}
	d.Params = append(d.Params, p)
}

func (d *describer) results(results *types.Tuple) {
	stage := stages.Of(d.entry.Stage)
	switch {
	case results.Len() == 0 && stage.Out == stages.Varyings:
		d.errorf(token.NoPos, "vertex shader %s returns no position: return a gpu.Vec4, or a struct with a gpu.Vec4 field tagged shader:\"position\"", d.entry.Name)
	case results.Len() == 0:
	case stage.Out == stages.Nothing:
		d.errorf(results.At(0).Pos(), "a compute shader returns nothing: store the result in a field of the resources tagged shader:\"readwrite\"")
	case results.Len() > 1:
		d.errorf(results.At(1).Pos(), "a %s shader has one result: return a struct of them", stage.Name)
	case stage.Out == stages.Varyings:
		d.Result = results.At(0).Type()
		d.Module.Outputs = d.varyings(named(results.At(0), "the result"))
	default:
		d.Result = results.At(0).Type()
		d.Module.Outputs = d.colorOutputs(named(results.At(0), "the result"))
	}
}

// typeString spells t as source code would, with package names and not paths.
func typeString(t types.Type) string {
	return types.TypeString(t, (*types.Package).Name)
}

// named returns v under the name that messages call it.
func named(v *types.Var, name string) *types.Var {
	return types.NewVar(v.Pos(), v.Pkg(), name, v.Type())
}

// deref returns what t points to, or t itself if it is not a pointer.
func deref(t types.Type) (_ types.Type, isPointer bool) {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem(), true
	}
	return t, false
}

func isInteger(t types.Type) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&types.IsInteger != 0
}
