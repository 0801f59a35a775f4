package metal

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

func TestInvoke(t *testing.T) {
	t.Parallel()
	type values = map[string][]uint32
	floats := func(all ...float32) (words []uint32) {
		for _, f := range all {
			words = append(words, math.Float32bits(f))
		}
		return words
	}
	call := func(stage shader.Stage, source string, inputs values) *Invocation {
		j := newJob("", safePrelude+source, 0, 0)
		j.Module.Targets[0].PreserveInvariance = true
		j.Module.Stage = stage
		return &Invocation{Stage: j.Stage, Inputs: inputs}
	}
	const vertex = `
		struct In { float2 p [[attribute(3)]]; int n [[attribute(0)]]; };
		struct Out { float4 p [[position, invariant]]; int n [[user(n)]]; float clip [[clip_distance]] [2]; };
		vertex Out k(In in [[stage_in]], uint id [[vertex_id]]) { return {float4(in.p.yx, id, 1), -in.n, {5, 6}}; }`
	const fragment = `
		struct In { interpolant<float2, interpolation::perspective> uv [[user(uv)]]; };
		fragment float4 k(In in [[stage_in]], bool front [[front_facing]], device uint* out [[buffer(0)]]) {
			if (!front) { discard_fragment(); }
			out[0] = 1;
			return float4(in.uv.interpolate_at_center(), dfdx(1.0f), 1);
		}`
	calls := []*Invocation{
		call(shader.VertexStage, vertex, values{"attribute(3)": floats(2, 3), "attribute(0)": {1}, "vertex_id": {7}}),
		call(shader.FragmentStage, fragment, values{"user(uv)": floats(2, 3), "front_facing": {1}}),
		call(shader.FragmentStage, fragment, values{"user(uv)": floats(2, 3), "front_facing": {0}}),
		call(shader.FragmentStage, fragment, values{"front_facing": {0}}),
	}
	errs := Invoke(t.Context(), calls)
	for i, want := range []struct {
		outputs   values
		discarded bool
		stored    byte
	}{
		{outputs: values{"position": floats(3, 2, 7, 1), "user(n)": {1<<32 - 1}, "clip_distance": floats(5, 6)}},
		{outputs: values{"color(0)": floats(2, 3, 0, 1)}, stored: 1},
		{outputs: values{}, discarded: true},
	} {
		toolchain.Check(t, errs[i])
		got := calls[i]
		if diff := cmp.Diff(want.outputs, got.Outputs); diff != "" {
			t.Errorf("call %d (-want +got):\n%s", i, diff)
		}
		if stored := got.Resources[0].Bytes[0]; got.Discarded != want.discarded || stored != want.stored {
			t.Errorf("call %d: discarded %t and stored %d, want %t and %d", i, got.Discarded, stored, want.discarded, want.stored)
		}
	}
	if err := errs[3]; err == nil || !strings.Contains(err.Error(), `"user(uv)" is not given`) {
		t.Errorf("got %v, want an error for the missing input", err)
	}
}
