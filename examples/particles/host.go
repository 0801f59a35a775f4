package particles

import (
	"context"

	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// Run advances s by some steps on the best Vulkan device.
func (s *Sim) Run(steps int) error {
	dev, err := vulkan.Open()
	if err != nil {
		return err
	}
	defer dev.Close()

	// The particles go to the device with the first step, and come back after the last.
	b := device.NewBatch(dev)
	for range steps {
		device.Dispatch(b, StepShader, s, device.Elements(len(s.Particles)))
	}
	return b.Run(context.Background())
}

// Groups returns the number of workgroups in one step.
func (s *Sim) Groups() int { return (len(s.Particles) + GroupSize - 1) / GroupSize }

// New returns n particles in orbit, laid out like the seeds of a sunflower.
func New(n int) *Sim {
	const goldenAngle = 2.39996323
	s := &Sim{Params: Params{Attractor: gpu.V3(0, 0.25, 0), Pull: 4, Drag: 0.1, Dt: 1.0 / 60}}
	for i := range n {
		radius := 1 + 2*gpu.Sqrt(float32(i)/float32(n))
		sin, cos := gpu.Sin(goldenAngle*float32(i)), gpu.Cos(goldenAngle*float32(i))
		s.Particles = append(s.Particles, Particle{
			Pos: gpu.V3(cos, 0, sin).Scale(radius),
			Vel: gpu.V3(-sin, 0, cos).Scale(gpu.Sqrt(s.Params.Pull / radius)),
		})
	}
	return s
}
