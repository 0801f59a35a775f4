package shader_test

import (
	"fmt"
	"os"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/runtime/shader"
)

func ExampleModule_Target() {
	hlsl := mesh.ShadeShader.Target(shader.HLSL)
	for i, b := range mesh.ShadeShader.Bindings {
		fmt.Printf("%s: register(%c%d, space%d)\n", b.Field, b.Register(), hlsl.Slots[i].Index, hlsl.Slots[i].Group)
	}
	// Output:
	// Camera: register(b0, space0)
	// Lights: register(b1, space0)
	// Albedo: register(t0, space1)
	// Sampler: register(s1, space1)
}

func ExamplePair() {
	layout, err := shader.Pair(shader.SPIRV, mesh.TransformShader, mesh.ShadeShader)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, e := range layout.Group(0) {
		fmt.Println(e.Slot.Index, e.Binding.Kind, e.Stages&shader.InVertex != 0)
	}
	// Output:
	// 0 uniform-buffer true
	// 1 uniform-buffer false
}

// Metal cannot tell the length of a buffer, so the host supplies it.
func ExampleHostBlock_Fill() {
	host := particles.StepShader.Target(shader.MSL).Host
	data := host.Fill(shader.HostInputs{Lengths: []int{200}}) // by index in Bindings
	fmt.Println(len(data), data[:4])
	// Output: 16 [200 0 0 0]
}

// With "shadergen -watch -dir shaders" running, this takes up the latest code.
func ExampleModule_Reload() {
	step := particles.StepShader
	next, err := shader.Load(os.DirFS("shaders"), step.Name)
	if err == nil {
		err = step.Reload(next)
	}
	if err != nil {
		fmt.Println("keeping the old code:", err)
	}
}
