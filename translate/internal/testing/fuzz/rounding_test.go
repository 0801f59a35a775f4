package fuzz

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

const formulaHead = `package formulas

import "github.com/shadergen/shadergen/runtime/gpu"

type R struct {
	In  [][3]float32
	Out [][32]float32 "shader:\"readwrite\""
}

type pair struct{ x, y float32 }

func (p *pair) add()           { p.x += p.y }
func sum(x, y float32) float32 { p := pair{x, y}; p.add(); return p.x }
func sub(x, y float32) float32 { return x - y }
func mul(x, y float32) float32 { return float32(x * y) }

func repeated(x, y float32) float32 {
	for range 3 {
		x += y
	}
	return x
}

func lesser(x, y float32) float32 {
	if x < y {
		return x
	}
	return y
}
`

// Each product is converted, so that Go allows one result.
var formulaForms = []string{
	"(%s + %s)", "(%s + %s)", "(%s - %s)", "(%s - %s)", "float32(%s * %s)", "float32(%s * %s)", "float32(-%s * %s)",
	"sum(%s, %s)", "sub(%s, %s)", "mul(%s, %s)", "repeated(%s, %s)", "lesser(%s, %s)", "max(%s, %s)",
	"gpu.V2(a, %s).Add(gpu.Splat2(%s)).Y", "float32(gpu.V2(%s, b).Scale(%s).X)",
}

func formula(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(6) == 0 {
		leaves := []string{"a", "a", "b", "b", "c", "one", "tenth", "three", "large"}
		return leaves[random.IntN(len(leaves))]
	}
	return fmt.Sprintf(formulaForms[random.IntN(len(formulaForms))], formula(random, depth-1), formula(random, depth-1))
}

// TestRounding runs random formulas, which have few leaves so that drivers find much to simplify, and wants Go's bits.
func TestRounding(t *testing.T) {
	random, source := rand.New(rand.NewPCG(1, 2)), formulaHead
	for n := range 3 {
		var body strings.Builder
		for i := range 32 {
			fmt.Fprintf(&body, "o[%d] = %s\n", i, formula(random, 2+i%2))
		}
		source += fmt.Sprintf(`
//shader:compute 64
//case:tolerance 0 0
func F%d(r *R, id gpu.Invocation) {
var one, tenth, three, large float32 = 1, 0.1, 3, 12582912
in, o := r.In[id.Global.X], &r.Out[id.Global.X]
a, b, c := float32(in[0]*0.7), float32(in[1]*1234.567), float32(in[2]*1e-3)
_, _, _, _, _, _, _ = a, b, c, one, tenth, three, large
%s}
`, n, &body)
	}
	cases, err := rig.Build(t.Context(), rig.Config{Files: map[string]string{"formulas/formulas.go": source}})
	toolchain.Check(t, err)
	for _, c := range cases {
		toolchain.Check(t, c.Err)
	}
	bench := new(rig.Bench)
	defer bench.Close()
	for _, e := range bench.Executors() {
		if !slices.Contains([]string{"interp-optimized", "lavapipe", "lavapipe-conda", "dxbc-d3d12", "dxc-d3d12", "dawn", "mesa-glsl430", "mesa-essl310"}, e.Name) {
			continue
		}
		t.Run(e.Name, func(t *testing.T) {
			toolchain.Check(t, e.Open())
			if err := errors.Join(e.Run(t.Context(), cases)...); err != nil {
				t.Errorf("%v\n%s", err, source)
			}
		})
	}
}
