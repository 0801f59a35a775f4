package typesys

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
