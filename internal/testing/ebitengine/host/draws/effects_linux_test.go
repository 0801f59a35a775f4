package draws

import (
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/kage"
	"github.com/shadergen/shadergen/runtime/shader"
)

// BenchmarkEffects reports the median ratio of a frame's time to that with Kage written by hand.
// It counts the CPU time of the process, and so is for a software driver.
func BenchmarkEffects(b *testing.B) {
	b.Run("Lighting", func(b *testing.B) { race(b, &LightingShader) })
	b.Run("Julia", func(b *testing.B) { race(b, &JuliaShader) })
	b.Run("Ripple", func(b *testing.B) { race(b, &RippleShader) })
}

func race[V any](b *testing.B, fs *shader.Fragment[Stage, V]) {
	const size, layers = 512, 4
	stage := &Stage{Time: 2.5}
	for i := range stage.Lamps {
		stage.Lamps[i] = Lamp{At: gpu.V3(float32(64*i), float32(i*i*10), 50), Color: gpu.V3(1, 0.5, 0.25), Reach: 300}
	}
	ours, uniforms, err := kage.New(fs, ebiten.NewShader).Bind(stage)
	if err != nil {
		b.Fatal(err)
	}
	source, err := os.ReadFile("testdata/" + fs.Name + ".kage")
	if err != nil {
		b.Fatal(err)
	}
	theirs, err := ebiten.NewShader(source)
	if err != nil {
		b.Fatal(err)
	}
	op := &ebiten.DrawRectShaderOptions{Uniforms: uniforms, Blend: ebiten.BlendCopy}
	op.Images[0], _ = noisy(size, size)
	op.Images[1], _ = noisy(size, size)
	dst := ebiten.NewImage(size, size)
	frame := func(program *ebiten.Shader, pixels []byte) float64 {
		start := cpuTime()
		for range layers {
			dst.DrawRectShader(size, size, program, op)
		}
		dst.ReadPixels(pixels)
		return cpuTime() - start
	}

	got, want := make([]byte, 4*size*size), make([]byte, 4*size*size)
	frame(ours, got)
	frame(theirs, want)
	differ := 0
	for i := range got {
		if d := int(got[i]) - int(want[i]); d < -2 || d > 2 {
			differ++
		}
	}
	if differ > len(got)/200 { // the edge of a fractal magnifies any rounding
		b.Fatalf("the two shaders differ in %d of %d bytes", differ, len(got))
	}
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, frame(ours, got)/frame(theirs, want))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "x-hand")
}

func cpuTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for a bad argument
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}
