// Package pbr is a small forward renderer: instanced meshes, rigid and skinned,
// with physically based materials, a shadow map and a sky box. Its five
// pipelines share the groups Frame and Material, which are declared once.
package pbr

import (
	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
)

//go:generate go tool shadergen

// View is where a pass looks from.
type View struct {
	ViewProj  gpu.Mat4
	Unproject gpu.Mat4 // from clip space to directions from the eye
	Eye       gpu.Vec3
}

// Sun is a distant light.
type Sun struct {
	ViewProj   gpu.Mat4 // of the shadow map
	Dir        gpu.Vec3 // towards the sun
	Irradiance gpu.Vec3
}

// Frame is group 0: what all the draws of a pass share.
type Frame struct {
	View          View
	Sun           Sun
	Sky           gpu.TextureCube
	Reflections   gpu.TextureCube // the sky, blurred for a greater roughness at each level
	SkySampler    gpu.Sampler
	ShadowMap     gpu.DepthTexture2D
	ShadowSampler gpu.ComparisonSampler
}

// Material is group 1. Its textures multiply each instance's own values.
type Material struct {
	Tiling  gpu.Vec2
	Albedo  gpu.Texture2D
	Finish  gpu.Texture2D // occlusion, roughness and metalness, as in glTF
	Sampler gpu.Sampler
}

// Backdrop is the resources of the sky box.
type Backdrop struct {
	Frame
}

// Model is the resources of a rigid mesh, and of any mesh's pixels.
type Model struct {
	Frame
	Material Material `shader:"group=1"`
}

// SkinnedModel adds the poses of all instances, one after another.
type SkinnedModel struct {
	Model
	Joints []gpu.Mat4 `shader:"group=2"`
}

// A Vertex is what every mesh has.
type Vertex struct {
	Pos    gpu.Vec3 `shader:"semantic=POSITION0"`
	Normal gpu.Vec3 `shader:"semantic=NORMAL0"`
	UV     gpu.Vec2
}

// A Skin ties a vertex to four joints, in a vertex buffer of its own.
type Skin struct {
	Joints  [4]uint8      // four integers
	Weights gpu.Unorm16x4 // four fractions
}

// An Instance places and colours one copy of a mesh.
type Instance struct {
	World                gpu.Mat4 `shader:"instance"` // scales equally along all axes
	Albedo               gpu.Vec3
	Roughness, Metalness float32
	FirstJoint           uint32
}

// Varyings describe a point of a mesh in world space.
type Varyings struct {
	Clip        gpu.Vec4 `shader:"position"`
	Pos, Normal gpu.Vec3
	UV          gpu.Vec2
	Albedo      gpu.Vec3 `shader:"flat"`
	Finish      gpu.Vec3 `shader:"flat"`
}

// Rigid places a vertex of an instance.
//
//shader:vertex
func Rigid(m *Model, v Vertex, inst Instance) Varyings {
	pos := inst.World.MulVec(v.Pos.Extend(1))
	return Varyings{
		Clip:   m.View.ViewProj.MulVec(pos),
		Pos:    pos.XYZ(),
		Normal: inst.World.Mat3().MulVec(v.Normal),
		UV:     v.UV.Mul(m.Material.Tiling),
		Albedo: inst.Albedo,
		Finish: gpu.V3(1, inst.Roughness, inst.Metalness),
	}
}

// Skinned poses a vertex by linear blend skinning, and then calls Rigid: an
// entry point is a function like any other.
//
//shader:vertex
func Skinned(m *SkinnedModel, v Vertex, inst Instance, skin Skin) Varyings {
	joint := func(i int) gpu.Mat4 { return m.Joints[inst.FirstJoint+uint32(skin.Joints[i])] }
	w := skin.Weights.Vec4()
	pose := joint(0).Scale(w.X).Add(joint(1).Scale(w.Y)).Add(joint(2).Scale(w.Z)).Add(joint(3).Scale(w.W))
	v.Pos = pose.MulVec(v.Pos.Extend(1)).XYZ()
	v.Normal = pose.Mat3().MulVec(v.Normal)
	return Rigid(&m.Model, v, inst)
}

// DepthOnly is the fragment shader of the shadow pass, which has no colour.
//
//shader:fragment
func DepthOnly(Varyings) {}

// Lit shades a pixel by the light of the sun and the sky.
//
//shader:fragment
func Lit(m *Model, in Varyings, f gpu.Fragment) gpu.Vec4 {
	albedo := m.Material.Albedo.Sample(f, m.Material.Sampler, in.UV).XYZ().Mul(in.Albedo)
	finish := m.Material.Finish.Sample(f, m.Material.Sampler, in.UV).XYZ().Mul(in.Finish)
	toEye := m.View.Eye.Sub(in.Pos)
	s := newSurface(in.Normal.Normalize(), toEye.Normalize(), albedo, finish.Y, finish.Z)

	color := s.reflect(m.Sun.Dir).Mul(m.Sun.Irradiance).Scale(m.sunlit(in.Pos, s.normal))
	color = color.Add(m.ambient(s).Scale(finish.X))

	haze := m.Sky.SampleLevel(m.SkySampler, toEye.Neg(), 0).XYZ()
	return colors.ACES(color.Mix(haze, gpu.Smoothstep(12, 45, toEye.Len()))).Extend(1)
}

// SkyVaryings carry the direction in which a pixel looks.
type SkyVaryings struct {
	Clip gpu.Vec4 `shader:"position"`
	Dir  gpu.Vec3
}

// SkyCorner makes one triangle across the far plane.
//
//shader:vertex
func SkyCorner(b *Backdrop, v gpu.Vertex) SkyVaryings {
	clip := film.FullScreen(v).Extend(1).Extend(1)
	return SkyVaryings{clip, b.View.Unproject.MulVec(clip).XYZ()}
}

// SkyColor looks a direction up in the cube.
//
//shader:fragment
func SkyColor(b *Backdrop, in SkyVaryings, f gpu.Fragment) gpu.Vec4 {
	return colors.ACES(b.Sky.Sample(f, b.SkySampler, in.Dir).XYZ()).Extend(1)
}
