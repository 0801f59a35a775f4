// Package shader describes compiled shaders. The files that shadergen writes
// import it, and so does the host code that runs them.
//
// Each entry point becomes one value of type [Compute], [Vertex] or [Fragment].
// Its type parameters name the Go types of its resources and varyings, so that
// binding the wrong struct, or pairing stages that do not fit, does not compile.
// Each embeds a [Module], which holds the code for every target and the
// reflection: all that a host must know to make a pipeline.
//
// The reflection has two parts. What is the same everywhere, such as
// [Module.Bindings] and [Module.VertexBuffers], is in the Module. What differs
// between APIs is in the [TargetInfo] that [Module.Target] returns:
//
//	info := StepShader.Target(shader.HLSL)
//	for i, b := range StepShader.Bindings {
//		fmt.Printf("%s is %c%d\n", b.Field, b.Register(), info.Slots[i].Index)
//	}
//
// Buffers need no encoding, since the code reads them as Go lays them out. A [Bound] walks a
// value of the resources, and gives each binding's bytes or texture with its slot on a target.
//
// [Merge] makes one [Layout] for several entry points, and [Pair] does so for
// the two stages of a draw. Where a target needs values from the host, such as
// the lengths of buffers on Metal, [HostBlock.Fill] gives the bytes to bind.
//
// Where fields are tagged variant, [Variant] returns the module with the code for their values.
//
// An engine that reloads shaders as they are edited runs shadergen -watch -dir,
// reads the files with [Load], and swaps them in with [Module.Reload].
//
// The package imports only the standard library and runtime/gpu. To run a
// shader without an engine, see runtime/vulkan and runtime/cpu.
package shader
