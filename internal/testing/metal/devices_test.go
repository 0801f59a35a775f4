package metal

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Each source has a marked choice, as in refusals.
func TestDeviceRules(t *testing.T) {
	const safe = "#pragma METAL fp math_mode(safe)\n"
	compute := func(body string) string {
		return safe + "struct S { «bool|uint» b; }; [[max_total_threads_per_threadgroup(64)]] kernel void k(device uint* d [[buffer(0)]]) {" + body + "}"
	}
	fragment := func(body string) string {
		return safe + "fragment void k(depth2d_array<float> t [[texture(0)]]) {" + body + "}"
	}
	for _, c := range []struct{ source, message string }{
		{"«|" + safe + "» fragment void k() {}", "fast math"},
		{"«#if __METAL_VERSION__ >= 320\n|»" + safe + "«#endif\n|» fragment void k() {}", "fast math"},
		{safe + "«|[[max_total_threads_per_threadgroup(8)]]» kernel void k() {}", "may skip the dispatch"},
		{safe + "[[max_total_threads_per_threadgroup(«32|64»)]] kernel void k() { threadgroup_barrier(); }", "barriers go wrong"},
		{safe + "struct O { float4 p [[position«, invariant|»]]; }; vertex O k() { return {}; }", "preserveInvariance"},
		{compute("d[0] = (d[1] * d[1] >> 16«| ^ zero») % 3u;"), "dividend's range"},
		{compute("d[0] = (d[1] >> 16) / «3u|4u»;"), "dividend's range"},
		{compute("switch (d[0]) { case 1: «return;|if (zero == 0) { return; }» }"), "return directly"},
		{compute("switch (d[0]) { case 1: { «return;|break;» } }"), "return directly"},
		{compute("threadgroup array<array<S, 2>, 2> s;"), "a bool in threadgroup"},
		{compute("threadgroup «float2x2|float2» m[2];"), "needs Metal 3.0"},
		{compute("«unpack_snorm2x16_to_float|unpack_snorm4x8_to_float»(1);"), "must not be used"},
		{compute("«gradientcube|gradient3d»(0, 0);"), "must not be used"},
		{compute("«long|int» x = 1;"), "needs Metal 2.2"},
		{fragment("«|if (zero == 0) {» discard_fragment(); «|}»"), "moved before the stores"},
		{fragment("t.sample_compare(s, 0, 0, 0, «level(0)|gradient2d(0, 0)»);"), "add a bias"},
	} {
		m := &shader.Module{
			Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{4, 2, 1}, Features: []shader.Feature{shader.FeatureFragmentStores},
			Targets: []shader.TargetInfo{{Target: shader.MSL, Entry: "k", Profile: "2.1"}},
		}
		for stage, word := range stageKeywords {
			if strings.Contains(c.source, " "+word+" ") || strings.Contains(c.source, "\n"+word+" ") {
				m.Stage = stage
			}
		}
		if _, err := translate(choose(c.source, 0), &job.Stage{Module: m}); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want an error with %q", c.source, err, c.message)
		}
		if _, err := translate(choose(c.source, 1), &job.Stage{Module: m}); err != nil {
			t.Errorf("%s: %v", c.source, err)
		}
	}
}

func TestUndefinedOnDevices(t *testing.T) {
	t.Parallel()
	twice := failing("one buffer twice", ", const device uint* same [[buffer(1)]]", "out[0] = same[1];", "Metal assumes that they are not")
	runAll(t,
		twice.buffer(1, shader.ReadOnly, twice.Resources[0].Bytes),
		failing("mix", "", "out[0] = mix(0.0f, 1.0f, 2.0f + out[0]);", "mix is undefined"),
	)
}
