package cpu_test

import (
	"fmt"
	"log"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// StepShader is what shadergen generated for the function particles.Step.
func ExampleDispatch() {
	sim := particles.Sim{
		Params:    particles.Params{Dt: 0.5},
		Particles: []particles.Particle{{Vel: gpu.V3(2, 4, 6)}},
	}
	dev := &cpu.Device{Workers: 1} // in the same order every time
	if err := cpu.Dispatch(dev, particles.StepShader, &sim, 1, 1, 1); err != nil {
		fmt.Println(err)
	}
	fmt.Println(sim.Particles[0].Pos)
	// Output: {1 2 3}
}

// The calls are those of package vulkan, so a program can fall back on them.
func ExampleDraw() {
	dev, err := cpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	scene, call := mesh.Setup(32, 24) // the resources, and a shader.DrawCall
	err = cpu.Draw(dev, mesh.TransformShader, scene, mesh.ShadeShader, scene, call)
	fmt.Println(call.Color[0].Image.Picture().Bounds(), err)
	// Output: (0,0)-(32,24) <nil>
}

func ExampleShade() {
	leftHalf := func(f gpu.Fragment) gpu.Vec4 {
		if f.Coord.X > 320 {
			f.Discard()
		}
		return gpu.Splat4(1)
	}
	_, discarded, err := cpu.Shade(gpu.Fragment{Coord: gpu.V4(400.5, 0.5, 0, 1)}, leftHalf)
	fmt.Println(discarded, err)
	// Output: true <nil>
}
