package typesys

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A Preset is a way of assigning slots, as the -bindings flag spells it.
type Preset string

// The presets.
const (
	Default Preset = "default" // Vulkan sets, Direct3D 12 register spaces, flat Metal indices
	D3D11   Preset = "d3d11"   // as Default, with flat registers in HLSL
	SDL3    Preset = "sdl3"    // what SDL3's GPU API expects of SPIR-V, HLSL and MSL
)

// Presets returns every preset.
func Presets() []Preset { return []Preset{Default, D3D11, SDL3} }

// A claim is a binding, or a uniform buffer that the compiler adds, in need of a slot.
type claim struct {
	shader.Binding
	pos    token.Pos
	slot   *shader.Slot
	tagged bool // with binding=
	host   bool // the code may turn out not to need it, so it counts against no limit
}

func (c claim) width() uint32 { return max(c.Count, 1) }

// A table is one sequence of indices, such as Metal's buffers or Direct3D's t registers.
type table struct {
	name  string
	group uint32
	size  uint32 // 0 where only the device sets a limit
}

// target assigns the slots of one target.
func (d *describer) target(t shader.Target, preset Preset) shader.TargetInfo {
	m := &d.Module
	info := shader.TargetInfo{Target: t, Host: hostBlock(m, t)}
	vulkan := t == shader.SPIRV || t == shader.GLSL450
	sdl := preset == SDL3 && (vulkan || t == shader.HLSL || t == shader.MSL)
	if len(m.Bindings) > 0 {
		info.Slots = make([]shader.Slot, len(m.Bindings))
	}
	if m.Push.Size > 0 && (!vulkan || sdl) {
		info.Push = new(shader.Slot)
	}
	claims := d.claims(&info)
	if t == shader.MSL {
		for k := range uint32(len(m.VertexBuffers)) {
			info.VertexBuffers = append(info.VertexBuffers, choose(sdl, sdlFirstVertexBuffer+k, metalBuffers-1-k))
		}
	}
	switch {
	case sdl:
		d.sdlSlots(t, claims)
	case vulkan:
		for _, c := range claims {
			*c.slot = shader.Slot{Group: c.Group, Index: c.Number}
		}
	case t == shader.WGSL:
		numbered(claims, func(shader.Binding) shader.Register { return 0 })
	case t == shader.HLSL && preset != D3D11:
		numbered(claims, shader.Binding.Register)
	case t == shader.HLSL:
		d.counted(claims, d3d11Table, map[table]uint32{d3d11Tables['u']: colorTargets(m)})
	case t == shader.MSL:
		d.counted(claims, metalTable(metalBuffers-uint32(len(m.VertexBuffers))), nil)
	default:
		d.counted(claims, func(c claim) table { return table{name: string(c.Kind)} }, nil)
		if m.Stage != shader.ComputeStage {
			for kind, limit := range openGLSlots(t) {
				own := slices.DeleteFunc(slices.Clone(claims[:len(m.Bindings)]), func(c claim) bool { return c.Kind != kind })
				if !spread(own, limit, true) {
					spread(own, limit, false)
				}
			}
		}
	}
	if m.Stage != shader.ComputeStage && !sdl && t != shader.MSL {
		setApart(&info, m)
	}
	return info
}

// openGLSlots returns how many slots of each kind a draw can count on.
func openGLSlots(t shader.Target) map[shader.BindingKind]uint32 {
	storage := choose[uint32](t == shader.GLSL430, 8, 4)
	return map[shader.BindingKind]uint32{
		shader.UniformBuffer:  20, // which leaves room for setApart
		shader.SampledTexture: 16, shader.StorageBuffer: storage, shader.StorageTexture: storage,
	}
}

// spread moves up the claims of one kind, if all then lie below limit. OpenGL's stages share their slots,
// so this is how they keep apart: each group's uniform buffers have a range, and byTag, a binding= is a slot.
func spread(claims []claim, limit uint32, byTag bool) (fits bool) {
	const perGroup = 5
	var indices []uint32
	next := uint32(0)
	for _, c := range claims {
		least := choose(c.Kind == shader.UniformBuffer, c.Group*perGroup, 0) + choose(byTag && c.tagged, c.Number, 0)
		index := max(next, least)
		indices, next = append(indices, index), index+c.width()
	}
	if next > limit {
		return false
	}
	for i, c := range claims {
		c.slot.Index = indices[i]
	}
	return true
}

// setApart moves the added buffers of a draw to the last three slots that every device has, where
// the other stage's bindings are not: the push constants, then a host block for each stage.
// If the stage's own bindings reach that far, the added buffers stay after them.
func setApart(info *shader.TargetInfo, m *shader.Module) {
	slots, oneSeries := uint32(64), true
	if info.Target == shader.HLSL {
		slots, oneSeries = d3d11Tables['b'].size, false
	} else if isOpenGL(info.Target) {
		slots, oneSeries = 24, false // the least MAX_UNIFORM_BUFFER_BINDINGS of OpenGL ES 3.0
	}
	first, isFragment := slots-3, m.Stage == shader.FragmentStage
	for i, b := range m.Bindings {
		if at := info.Slots[i]; at.Group == 0 && at.Index+max(b.Count, 1) > first && (oneSeries || b.Kind == shader.UniformBuffer) {
			if info.Host.Size > 0 && isFragment && info.Target != shader.HLSL {
				info.Host.Slot.Index++
			}
			return
		}
	}
	if info.Push != nil {
		info.Push.Index = first
	}
	if info.Host.Size > 0 {
		info.Host.Slot.Index = choose(isFragment, first+2, first+1)
	}
}

func isOpenGL(t shader.Target) bool {
	return t == shader.GLSL330 || t == shader.GLSL430 || t == shader.ESSL300 || t == shader.ESSL310
}

// pushField stands in messages for the field that the added buffers lack.
const pushField = "the push constants"

// claims lists the bindings by group and number, and then the added buffers,
// which are numbered after the last binding of group 0.
func (d *describer) claims(info *shader.TargetInfo) []claim {
	var claims []claim
	next := uint32(0)
	for i, b := range d.Module.Bindings {
		claims = append(claims, claim{Binding: b, pos: d.bindingVars[i].Pos(), slot: &info.Slots[i], tagged: d.numberTagged[b.Field]})
		if b.Group == 0 {
			next = max(next, b.Number+1)
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Number, b.Number)) })
	added := shader.Binding{Field: pushField, Kind: shader.UniformBuffer, Access: shader.ReadOnly, Number: next}
	if info.Push != nil {
		claims = append(claims, claim{Binding: added, slot: info.Push})
		added.Number++
	}
	if info.Host.Size > 0 {
		claims = append(claims, claim{Binding: added, slot: &info.Host.Slot, host: true})
	}
	return claims
}

// numbered gives each claim its own number, unless an array of its class has taken that.
func numbered(claims []claim, class func(shader.Binding) shader.Register) {
	free := map[table]uint32{}
	for _, c := range claims {
		t := table{name: string(class(c.Binding)), group: c.Group}
		*c.slot = shader.Slot{Group: c.Group, Index: max(c.Number, free[t])}
		free[t] = c.slot.Index + c.width()
	}
}

// counted gives each claim the next index of its table, starting at first.
func (d *describer) counted(claims []claim, tableOf func(claim) table, first map[table]uint32) {
	taken := map[table]uint32{}
	for _, c := range claims {
		t := tableOf(c)
		*c.slot = shader.Slot{Group: t.group, Index: first[t] + taken[t]}
		taken[t] += c.width()
		if t.size > 0 && !c.host && c.slot.Index <= t.size && c.slot.Index+c.width() > t.size {
			d.errorf(c.pos, "there is no slot left for %s among the %d %s; merge some bindings, or give this entry point a smaller struct", c.Field, t.size, t.name)
		}
	}
}

var d3d11Tables = map[shader.Register]table{
	'b': {name: "constant buffers of Direct3D 11", size: 14},
	't': {name: "read-only resources of Direct3D 11", size: 128},
	's': {name: "samplers of Direct3D 11", size: 16},
	'u': {name: "writable resources of Direct3D 11", size: 64},
}

func d3d11Table(c claim) table { return d3d11Tables[c.Register()] }

// colorTargets counts the outputs that come before a fragment shader's u registers.
func colorTargets(m *shader.Module) (n uint32) {
	for _, v := range m.Outputs.Variables {
		if m.Stage == shader.FragmentStage && v.Builtin == "" {
			n = max(n, v.Semantic.Index+1)
		}
	}
	return n
}

// metalBuffers is the size of Metal's buffer table. Vertex buffers fill it from the top.
const metalBuffers = 31

func metalTable(buffers uint32) func(claim) table {
	return func(c claim) table {
		switch c.Kind {
		case shader.Sampler:
			return table{name: "samplers of Metal", size: 16}
		case shader.SampledTexture, shader.StorageTexture:
			return table{name: "textures of Metal", size: 128}
		}
		return table{name: "buffers of Metal", size: buffers}
	}
}

// hostBlock lists all that code for t could need from the host.
func hostBlock(m *shader.Module, t shader.Target) (h shader.HostBlock) {
	add := func(binding int, kinds ...shader.HostKind) {
		for _, k := range kinds {
			h.Values = append(h.Values, shader.HostValue{Kind: k, Binding: binding, Offset: 4 * uint32(len(h.Values))})
		}
	}
	for i, b := range m.Bindings {
		if b.Stride > 0 && (b.Stride < 4 || t == shader.MSL) {
			add(i, shader.HostLength)
		}
	}
	switch {
	case t == shader.HLSL && m.Stage == shader.ComputeStage:
		add(0, shader.HostGroupsX, shader.HostGroupsY, shader.HostGroupsZ)
	case t == shader.HLSL && m.Stage == shader.VertexStage:
		add(0, shader.HostBaseVertex, shader.HostBaseInstance)
	case isOpenGL(t) && m.Stage == shader.VertexStage:
		add(0, shader.HostBaseInstance)
	}
	for i, b := range m.Bindings {
		if kind := missingCount(b, t); kind != "" {
			for element := range int(max(b.Count, 1)) {
				add(i, kind)
				h.Values[len(h.Values)-1].Element = element
			}
		}
	}
	h.Size = roundUp(4*uint32(len(h.Values)), 16)
	return h
}

// missingCount returns the count that guards a load from b, if t cannot query it.
func missingCount(b shader.Binding, t shader.Target) shader.HostKind {
	switch {
	case b.Kind != shader.SampledTexture || !isOpenGL(t):
	case b.Multisampled:
		return shader.HostSamples
	case t != shader.GLSL430:
		return shader.HostLevels
	}
	return ""
}
