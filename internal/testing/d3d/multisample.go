package d3d

import (
	"strconv"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

const coverSource = `
float4 main(uint i : SV_VertexID) : SV_Position { return float4(i % 2 * 4.0 - 1, i / 2 * 4.0 - 1, 0, 1); }`

const carrySource = `
#if GATHER
Texture2DMS<TEXEL> source;
TEXEL main(float4 p : SV_Position) : OUTPUT { return source.Load(int2(uint(p.x) / SAMPLES, p.y), uint(p.x) % SAMPLES); }
#else
Texture2D<TEXEL> source;
TEXEL main(float4 p : SV_Position, uint i : SV_SampleIndex) : OUTPUT { return source.Load(int3(uint(p.x) * SAMPLES + i, p.y, 0)); }
#endif`

var texelTypes = map[shader.SampleType]string{
	shader.SampleFloat: "float4", shader.SampleInt: "int4", shader.SampleUint: "uint4", shader.SampleDepth: "float",
}

// carry draws src into dst, where one is multisampled and the other is as
// [job.Widen] makes it. Direct3D has no other way in or out of a multisampled texture.
func (s *script) carry(dst, src texture) {
	pass, output := pass{frame: dst.host, compare: gpu.Always}, "SV_Target"
	if view := s.targetView(dst); isDepth(dst.host) {
		pass.depth, output = view, "SV_Depth"
	} else {
		pass.colors, pass.writes[0] = []object{view}, true
	}
	s.setOwnShader(shader.FragmentStage, carrySource, "ps_5_0",
		Macro{"GATHER", strconv.Itoa(src.host.Samples - 1)},
		Macro{"SAMPLES", strconv.Itoa(max(src.host.Samples, dst.host.Samples))},
		Macro{"TEXEL", texelTypes[job.SampleType(dst.host.Format)]},
		Macro{"OUTPUT", output})
	if view := s.resourceView(src); s.is12 {
		s.words(opSetRoot, 1, visibilities[shader.InFragment], 1, rangeTypes[shader.RegisterT], 1, 0, 0, view)
	} else {
		s.words(opSetResource, stageNumbers[shader.FragmentStage], 0, view)
	}
	s.cover(&pass)
}

// cover draws over all of a pass's targets, and resets the state.
func (s *script) cover(p *pass) {
	s.setOwnShader(shader.VertexStage, coverSource, "vs_5_0")
	s.begin(p)
	s.words(opDraw, 3, 1, 0, 0, opReset)
}
