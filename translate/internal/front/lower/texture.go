package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

func textureHandler(name string) handler {
	if method, ok := textureMethods[name]; ok {
		return func(l *lowerer, fn *ssa.Function, args []value) value { return l.texture(method, fn, args) }
	}
	if name != "Image" {
		return nil
	}
	return func(l *lowerer, fn *ssa.Function, _ []value) value {
		return l.refuse(resultType(fn.Signature), "a texture's Image is on the host; in a shader use Load, Sample and Size")
	}
}

func (l *lowerer) texture(method textureMethod, fn *ssa.Function, args []value) value {
	t := resultType(fn.Signature)
	receiver, _ := gputype.Texture(fn.Signature.Recv().Type())
	tex := ir.Texture{Op: method.op, Roles: method.rolesFor(receiver)}
	var operands []*ir.Instr
	var sampler *value
	for i, arg := range args[1:] {
		param := fn.Signature.Params().At(i).Type()
		if _, isSampler := gputype.Sampler(param); isSampler {
			sampler = &arg
		} else if _, isContext := gputype.Context(param); !isContext {
			if role := tex.Roles[len(operands)]; (role == ir.RoleOffset || role == ir.RoleComponent) && !arg.ir.IsConst() {
				l.mustBeInlined()
			}
			operands = append(operands, arg.ir)
		}
	}
	if method.levelZero {
		tex.Roles, operands = append(tex.Roles, ir.RoleLevel), append(operands, l.m.Zero(ir.Float))
	}
	if tex.Implicit() && !l.inStage(fn, shader.FragmentStage) {
		return l.unknown(t)
	}
	dispatch := l.dispatch
	if tex.Implicit() && (isChosen(args[0]) || isChosen(*sampler)) {
		// The pixels of a quad may choose differently, so no derivative can be taken under the branch that chooses.
		if l.takesGradients(args[0]) {
			tex.Roles, operands = l.withGradients(tex.Roles, operands)
		} else {
			dispatch = l.selectAmong
		}
	}
	emit := func(image, sampler ir.Handle) value {
		tex := tex
		tex.Image, tex.Sampler = image, sampler
		l.checkTextureAccess(&tex)
		in := l.b.Append(&ir.Instr{Op: ir.OpTexture, Type: l.irType(t), Texture: &tex, Args: slices.Clone(operands)})
		if in.Type == nil {
			return value{}
		}
		return data(in)
	}
	return l.unlessZeroTexture(args[0], method.op, func() value {
		return l.withHandle(args[0], t, dispatch, func(image ir.Handle) value {
			if sampler == nil {
				return emit(image, ir.Handle{})
			}
			x := l.withHandle(*sampler, t, dispatch, func(s ir.Handle) value { return emit(image, s) })
			if mayBeZero(*sampler) { // a sample with no sampler is refused, unless optimizing shows that it is never chosen
				x = data(l.b.Select(l.isAlt(*sampler, sampler.alts[0].head), emit(image, ir.Handle{}).ir, x.ir))
			}
			return x
		})
	})
}

// mayBeZero reports whether a texture or sampler is either the zero value or one from the resources.
func mayBeZero(v value) bool { return len(v.alts) > 1 && v.alts[0].kind == nilHead }

// unlessZeroTexture lowers use, but for the zero texture, which reads as zero and drops what is stored.
func (l *lowerer) unlessZeroTexture(texture value, op ir.TextureOp, use func() value) value {
	if !mayBeZero(texture) {
		return use()
	}
	isZero := l.isAlt(texture, texture.alts[0].head)
	if op == ir.TexStore {
		l.branch(isZero, func() {}, func() { use() })
		return value{}
	}
	x := use().ir
	return data(l.b.Select(isZero, l.m.Zero(x.Type), x))
}

// choices returns the bindings that a texture or sampler may come from.
func choices(v value) []alt {
	return slices.DeleteFunc(slices.Clone(v.alts), func(a alt) bool { return a.kind == nilHead })
}

// isChosen reports whether only the run tells which texture or sampler v is.
func isChosen(v value) bool {
	alts := choices(v)
	return len(alts) > 1 || len(alts) == 1 && alts[0].step == dynamic
}

// takesGradients reports whether every target can sample the texture with gradients.
// Shader model 5 has none for a comparison, WGSL none for any depth, and Metal none in one dimension.
func (l *lowerer) takesGradients(texture value) bool {
	return !slices.ContainsFunc(choices(texture), func(a alt) bool {
		b := l.m.Info.Bindings[a.v.Index]
		return b.SampleType == shader.SampleDepth || b.Dimension == shader.Dim1D
	})
}

// withGradients takes the derivatives that a sample would, and returns the operands that pass them to it.
func (l *lowerer) withGradients(roles []ir.Role, operands []*ir.Instr) ([]ir.Role, []*ir.Instr) {
	uv := operands[slices.Index(roles, ir.RoleCoord)]
	ddx, ddy := l.b.Apply(intrinsic.DdxCoarse, uv.Type, uv), l.b.Apply(intrinsic.DdyCoarse, uv.Type, uv)
	if i := slices.Index(roles, ir.RoleBias); i >= 0 { // each level doubles the footprint
		scale := l.b.Op(ir.OpSplat, uv.Type, l.b.Apply(intrinsic.Exp2, ir.Float, operands[i]))
		ddx, ddy = l.b.Binary(ir.OpMul, ddx, scale), l.b.Binary(ir.OpMul, ddy, scale)
		roles, operands = slices.Delete(roles, i, i+1), slices.Delete(operands, i, i+1)
	}
	return append(roles, ir.RoleDdx, ir.RoleDdy), append(operands, ddx, ddy)
}

// A dispatcher lowers each for every alternative of v, and returns the result for the one that v is.
type dispatcher func(v value, t types.Type, each func(alt) value) value

// selectAmong is the dispatcher that needs no branch: it computes every result, which must be a number or a vector.
func (l *lowerer) selectAmong(v value, t types.Type, each func(alt) value) value {
	alts := choices(v)
	if len(alts) == 0 {
		return l.unknown(t)
	}
	result := each(alts[0]).ir
	for _, a := range alts[1:] {
		result = l.b.Select(l.isAlt(v, a.head), each(a).ir, result)
	}
	return data(result)
}

// withHandle lowers use, which gives a t, for each texture or sampler that v may be.
func (l *lowerer) withHandle(v value, t types.Type, dispatch dispatcher, use func(ir.Handle) value) value {
	if len(v.alts) == 1 && v.alts[0].kind == nilHead {
		return l.refuse(t, "a texture or sampler cannot be made in a shader; add it as a field of the resources")
	}
	return dispatch(v, t, func(a alt) value {
		if a.step != dynamic {
			return use(ir.Handle{Var: a.v, Element: a.step})
		}
		// Not every target can index textures at run time, and none lets the index differ between invocations.
		element := value{ir: l.b.Binary(ir.OpAdd, a.parts[0].ir, l.m.Int(1))}
		for i := range int(l.m.Info.Bindings[a.v.Index].Count) {
			element.alts = append(element.alts, alt{head: &head{headKey: headKey{kind: handleHead, step: i}, tag: i + 1}})
		}
		return dispatch(element, t, func(e alt) value { return use(ir.Handle{Var: a.v, Element: e.step}) })
	})
}

// handleElement returns an element of an array of textures.
func (l *lowerer) handleElement(array value, index *ir.Instr) value {
	key := array.alts[0].headKey
	if index.IsConst() {
		key.step = int(min(index.Bits, uint64(l.m.Info.Bindings[key.v.Index].Count-1)))
		return only(l.head(key))
	}
	key.step = dynamic
	return only(l.head(key, intType), data(index))
}

func (l *lowerer) checkTextureAccess(tex *ir.Texture) {
	b := l.m.Info.Bindings[tex.Image.Var.Index]
	switch {
	case tex.Op == ir.TexStore && b.Access == shader.ReadOnly:
		l.errorf("cannot write to %s: it is a read-only storage texture; add writeonly or readwrite to its shader tag", b.Field)
	case tex.Op == ir.TexLoad && b.Access == shader.WriteOnly:
		l.errorf("cannot read %s: it is tagged writeonly; tag it readwrite instead", b.Field)
	}
}
