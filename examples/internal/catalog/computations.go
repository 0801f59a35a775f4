package catalog

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/examples/reduce"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/kernels"
)

// A Computation is an example whose result is numbers.
type Computation struct {
	Name string

	// Run computes the result with the shaders, and Plain with no runtime at all.
	Run   func(dev device.Device) ([]float64, error)
	Plain func() []float64

	Tolerance float64 // absolute
	Landmarks []Landmark
}

// A Landmark is an element of a result that is worth showing.
type Landmark struct {
	Label string
	Index int
}

// Compare reports the first element in which two results differ by more than the tolerance.
func (c Computation) Compare(got, want []float64) error {
	if len(got) != len(want) {
		return fmt.Errorf("%s gives %d numbers, not %d", c.Name, len(got), len(want))
	}
	for i := range got {
		if !(math.Abs(got[i]-want[i]) <= c.Tolerance) {
			return fmt.Errorf("number %d of %s is %v, not %v", i, c.Name, got[i], want[i])
		}
	}
	return nil
}

// Computations returns the examples that compute, each over n elements. n is at least 1.
func Computations(n int) []Computation {
	return []Computation{orbits(n), reduction(n), prefixSum(n), radixSort(n)}
}

func orbits(n int) Computation {
	const steps = 20
	simulate := func(step func(*particles.Sim) error) (numbers []float64, err error) {
		sim := particles.New(n)
		for range steps {
			if err := step(sim); err != nil {
				return nil, err
			}
		}
		for _, p := range sim.Particles {
			numbers = append(numbers, widen(p.Pos.X, p.Pos.Y, p.Pos.Z, p.Vel.X, p.Vel.Y, p.Vel.Z, p.Age)...)
		}
		return numbers, nil
	}
	last := 7 * (n - 1)
	return Computation{
		Name: "particles",
		Run: func(dev device.Device) ([]float64, error) {
			return simulate(func(s *particles.Sim) error {
				return device.Dispatch(dev, particles.StepShader, s, device.Elements(n))
			})
		},
		Plain: func() []float64 {
			numbers, _ := simulate(func(s *particles.Sim) error {
				for i := range uint32(n) {
					particles.Step(s, gpu.Invocation{Global: gpu.UV3(i, 0, 0)})
				}
				return nil
			})
			return numbers
		},
		Tolerance: 1e-4,
		Landmarks: []Landmark{{"last Pos.X", last}, {"last Vel.Y", last + 4}, {"last Age", last + 6}},
	}
}

func reduction(n int) Computation {
	values := noise(n, func(r *rand.Rand) uint32 { return 1000 + r.Uint32N(100_000) })
	return Computation{
		Name: "reduce",
		Run: func(dev device.Device) ([]float64, error) {
			stats, err := reduce.Summarize(dev, values)
			return widen(stats.Sum, stats.Min, stats.Max), err
		},
		Plain: func() []float64 {
			var sum uint32
			for _, v := range values {
				sum += v
			}
			return widen(sum, slices.Min(values), slices.Max(values))
		},
		Landmarks: []Landmark{{"sum", 0}, {"least", 1}, {"greatest", 2}},
	}
}

func prefixSum(n int) Computation {
	values := noise(n, func(r *rand.Rand) uint32 { return r.Uint32N(1000) })
	return inPlace("scan", values, func(q device.Queue, values []uint32) error { return kernels.Scan(q, kernels.Add, values) }, func(values []uint32) {
		var sum uint32
		for i, v := range values {
			values[i] = sum
			sum += v
		}
	})
}

func radixSort(n int) Computation {
	return inPlace("sort", noise(n, (*rand.Rand).Uint32), kernels.Sort, slices.Sort)
}

// inPlace describes a computation that overwrites its input.
func inPlace(name string, input []uint32, run func(device.Queue, []uint32) error, plain func([]uint32)) Computation {
	return Computation{
		Name: name,
		Run: func(dev device.Device) ([]float64, error) {
			values := slices.Clone(input)
			err := run(dev, values)
			return widen(values...), err
		},
		Plain: func() []float64 {
			values := slices.Clone(input)
			plain(values)
			return widen(values...)
		},
		Landmarks: []Landmark{{"middle", len(input) / 2}, {"last", len(input) - 1}},
	}
}

// noise returns n values that are the same on every run.
func noise[T any](n int, next func(*rand.Rand) T) []T {
	r := rand.New(rand.NewPCG(1, 2))
	values := make([]T, n)
	for i := range values {
		values[i] = next(r)
	}
	return values
}

func widen[T uint32 | float32](values ...T) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}
