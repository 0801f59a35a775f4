package binding

import (
	"cmp"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

const (
	sdlFirstVertexBuffer = 14   // on Metal
	sdlUniformBytes      = 4096 // all that SDL's Vulkan back end binds of a uniform buffer
	sdlUniformBuffers    = 4    // for each stage
)

// sdlOrder is the order in which SDL3 numbers the kinds of binding within a table.
func sdlOrder(c claim) int {
	order := []shader.BindingKind{shader.UniformBuffer, shader.SampledTexture, shader.StorageTexture, shader.StorageBuffer, shader.Sampler}
	return slices.Index(order, c.Kind) + choose(c.Access == shader.ReadOnly, 0, len(order))
}

// inSDLOrder sorts the claims as SDL3 numbers them, and checks them. It binds a sampler
// together with a texture, so the nth sampler shares the nth texture's slot.
func (a *assigner) inSDLOrder(hostTakesSlot bool) {
	slices.SortStableFunc(a.claims, func(x, y claim) int { return cmp.Compare(sdlOrder(x), sdlOrder(y)) })
	a.checkSDL(hostTakesSlot)
	for _, b := range a.m.VertexBuffers {
		for i, attribute := range b.Attributes { // SDL's input layouts know no other semantics
			b.Attributes[i].Semantic = shader.Semantic{Name: "TEXCOORD", Index: attribute.Location}
		}
	}
}

func (a *assigner) sdlMetalTables() {
	a.inSDLOrder(true)
	a.counted(metalTable(choose[uint32](a.m.Stage == shader.VertexStage, sdlFirstVertexBuffer, metalBuffers)), nil)
}

// sdlGroups assigns the sets or spaces that SDL3 expects on Vulkan and Direct3D.
func (a *assigner) sdlGroups() {
	a.inSDLOrder(false)
	stage := a.m.Stage
	resources := choose[uint32](stage == shader.FragmentStage, 2, 0)
	a.counted(func(c claim) table {
		class := c.Register()
		t := table{name: string(class), group: resources}
		if class == 'u' || class == 'b' {
			t.group++
		}
		if class == 'b' && stage == shader.ComputeStage {
			t.group++
		}
		return t
	}, nil)
}

// sdlTable returns the one of a stage's tables that c takes room in.
func sdlTable(c claim) table {
	access := choose(c.Writable(), "writable", "read-only")
	switch c.Kind {
	case shader.UniformBuffer:
		return table{name: "uniform buffers", size: sdlUniformBuffers}
	case shader.StorageBuffer:
		return table{name: access + " storage buffers", size: 8}
	case shader.StorageTexture:
		return table{name: access + " storage textures", size: 8}
	}
	return sdlTextures
}

var sdlTextures = table{name: "textures", size: 16}

// checkSDL reports what SDL3 cannot bind, among claims in its order.
func (a *assigner) checkSDL(hostTakesSlot bool) {
	taken, samplers := map[table]uint32{}, uint32(0)
	for _, c := range a.claims {
		size := choose(c.Field == pushField, a.m.Push.Size, c.Size)
		switch {
		case c.Count > 0:
			a.errorf(c.pos, "SDL3 cannot bind an array of textures such as %s; give each a field, or use a gpu.Texture2DArray", c.Field)
		case c.Multisampled:
			a.errorf(c.pos, "SDL3 cannot bind a multisampled texture such as %s among its samplers; resolve it, and bind the result", c.Field)
		case c.Writable() && a.m.Stage != shader.ComputeStage:
			a.errorf(c.pos, "SDL3 lets only compute shaders write, so a %s shader cannot bind %s as writable", a.m.Stage, c.Field)
		case c.Kind == shader.Sampler:
			if samplers++; samplers > taken[sdlTextures] {
				a.errorf(c.pos, "SDL3 binds each sampler with a texture, and no texture is left for %s; remove a sampler, or add a texture", c.Field)
			}
		case c.host:
			// Elsewhere it comes last, and is a fault only if the code needs it.
			if hostTakesSlot && taken[sdlTable(c)] == sdlUniformBuffers {
				a.errorf(c.pos, "SDL3 has %d uniform buffers a stage, and on Metal the lengths of slices take one; merge some into one struct", sdlUniformBuffers)
			}
		case c.Kind == shader.UniformBuffer && size > sdlUniformBytes:
			a.errorf(c.pos, "SDL3 binds only %d bytes of a uniform buffer, not the %d of %s; move the data to a field tagged storage", sdlUniformBytes, size, c.Field)
		default:
			in := sdlTable(c)
			if taken[in]++; taken[in] > in.size {
				a.errorf(c.pos, "SDL3 has %d %s a stage, and none is left for %s; merge some, or give this entry point a smaller struct", in.size, in.name, c.Field)
			}
		}
	}
}
