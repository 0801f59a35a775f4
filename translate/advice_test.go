package translate_test

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

func TestCostsNameTheSingleInstruction(t *testing.T) {
	cfg := withSource(t, `import "math"`, "r.D[0] = int32(100 * float32(math.Sin(float64(r.D[1])*2*math.Pi)))")
	cfg.Costs, cfg.Targets = true, []shader.Target{shader.HLSL}
	result, err := translate.Compile(t.Context(), cfg, "./testdata/double")
	if err != nil {
		t.Fatal(err)
	}
	if got := result.Costs.Error(); strings.Count(got, "gpu.Sin does this in float32, in one instruction") != 1 {
		t.Errorf("the notes do not name gpu.Sin once:\n%s", got)
	}
}
