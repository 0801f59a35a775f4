package device_test

import (
	"context"
	"fmt"
	"log"

	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// This takes 100 steps in one submission, on the GPU if there is one and else on the CPU.
func Example() {
	ctx := context.Background()
	dev, err := vulkan.OpenOr(new(cpu.Device))
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	buffer, err := device.NewBufferFrom(dev, []particles.Particle{{Vel: gpu.V3(2, 4, 6)}})
	if err != nil {
		log.Fatal(err)
	}
	sim := particles.Sim{Params: particles.Params{Dt: 0.5}, Particles: buffer.Slice()}

	b := device.NewBatch(dev)
	for range 100 {
		device.Dispatch(b, particles.StepShader, &sim, device.Elements(buffer.Len()))
	}
	if err := b.Run(ctx); err != nil {
		log.Fatal(err)
	}
	result, err := buffer.Read(ctx)
	fmt.Println(result[0].Pos, err)
	// Output: {100 200 300} <nil>
}
