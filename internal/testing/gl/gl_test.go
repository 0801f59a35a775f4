package gl

// The conformance tests show that good shaders run. These show that bad ones are noticed.

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

func compute(body string) *shader.Module {
	return &shader.Module{
		Name: "Test", Stage: shader.ComputeStage, Targets: []shader.TargetInfo{{Target: shader.ESSL310}},
		ESSL310: "#version 310 es\nlayout(local_size_x = 1) in;\nvoid main() { " + body + " }",
	}
}

// Only desktop GLSL converts implicitly.
var good, bad = compute("highp float x = 1.0;"), compute("highp float x = 1;")

func TestMesaHoldsShadersToTheirVersion(t *testing.T) {
	dev, err := Open(shader.ESSL310)
	toolchain.Check(t, err)
	toolchain.Check(t, dev.Dispatch(&job.Dispatch{Stage: job.Stage{Module: good}, Groups: [3]uint32{1, 1, 1}}))
	if err := dev.Dispatch(&job.Dispatch{Stage: job.Stage{Module: bad}}); err == nil || !strings.Contains(err.Error(), "cannot be assigned") {
		t.Errorf("a bad shader gave %v", err)
	}
	if err := dev.Dispatch(&job.Dispatch{Stage: job.Stage{Module: good}, Groups: [3]uint32{1, 1 << 30, 1}}); err == nil || !strings.Contains(err.Error(), "glDispatchCompute") {
		t.Errorf("too many workgroups gave %v", err)
	}
}

func TestCheckFindsTheCulprit(t *testing.T) {
	toolchain.Need(t, toolchain.Glslang)
	if errs := Check(t.Context(), shader.ESSL310, []*shader.Module{good, bad, good}); errs[0] != nil || errs[1] == nil || errs[2] != nil {
		t.Errorf("got %v, want an error for the second alone", errs)
	}
}
