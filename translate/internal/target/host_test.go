package target

import (
	"slices"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func TestCombinedSamplers(t *testing.T) {
	p := passtest.New(1)
	p.Info.Bindings = []shader.Binding{{Kind: shader.SampledTexture}, {Kind: shader.SampledTexture, Used: true}, {Kind: shader.Sampler, Used: true}}
	info := shader.TargetInfo{Slots: []shader.Slot{{Group: 2}, {Group: 2, Index: 1}, {Group: 2}}}
	p.Append(&ir.Instr{Op: ir.OpTexture, Texture: &ir.Texture{Image: ir.Handle{Var: &ir.Var{Index: 1}}, Sampler: ir.Handle{Var: &ir.Var{Index: 2}}}})
	want := []shader.SamplerPair{{Texture: 1, Sampler: 2, Slot: info.Slots[0]}, {Texture: 1, Sampler: -1, Slot: info.Slots[1]}}
	if got := combinedSamplers(p.Module, &info); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
