package refused

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

func wait(id gpu.Invocation) {
	id.Barrier() // ERROR A `Barrier` that some invocations might miss: some invocations of the workgroup might not reach this Barrier, because the condition at stages.go:15 can differ between them; move the Barrier out of the branch
}

//shader:compute 64
func BarrierInBranch(d *Data, id gpu.Invocation) {
	if id.LocalIndex < 3 {
		wait(id)
	}
}

//shader:compute 64
func BarrierAfterReturn(d *Data, id gpu.Invocation) {
	if int(id.Global.X) >= len(d.In) {
		return
	}
	id.Barrier() // ERROR A `Barrier` that some invocations might miss: only some may return at stages.go:23; let all of them go on
}

//shader:compute 64
func BarrierInLoop(d *Data, id gpu.Invocation) {
	for range 4 {
		id.Barrier() // ERROR A `Barrier` that some invocations might miss: only some may leave by the branch at stages.go:32
		if d.In[id.LocalIndex] > 0 {
			break
		}
	}
	n := int32(1)
	if id.LocalIndex == 0 {
		n = d.In[0]
		d.Out[0] = 1
	}
	for range n {
		id.Barrier() // ERROR A `Barrier` that some invocations might miss: might not reach this Barrier
	}
}

//shader:compute 64
func BarrierAfterPanic(d *Data, id gpu.Invocation) {
	if d.In[id.LocalIndex] < 0 {
		panic("negative")
	}
	id.Barrier() // ERROR A `Barrier` that some invocations might miss: only some may panic at stages.go:49
}

type Material struct {
	Albedo  gpu.Texture2D
	Sampler gpu.Sampler
	Shift   gpu.IVec2
}

type Varyings struct {
	Clip gpu.Vec4 `shader:"position"`
	UV   gpu.Vec2
	Size float32 `shader:"point_size"`
}

//shader:vertex
func WrongStage(m *Material) gpu.Vec4 {
	var f gpu.Fragment
	f.Discard()                                      // ERROR An operation of another stage: gpu.Fragment.Discard works only in a fragment shader, and WrongStage is a vertex shader
	gpu.Invocation{}.Barrier()                       // ERROR An operation of another stage: gpu.Invocation.Barrier works only in a compute shader
	return m.Albedo.Sample(f, m.Sampler, gpu.Vec2{}) // ERROR An operation of another stage: choose the level yourself, with SampleLevel
}

//shader:fragment
func Operands(m *Material, in Varyings, f gpu.Fragment) gpu.Vec4 {
	c := m.Albedo.SampleOffset(f, m.Sampler, in.UV, m.Shift) // ERROR A texture operand that has to be constant: a texture's offset must be a constant from -8 to 7
	c.X += f.AtCentroid(in.UV.X * 2)                         // ERROR An operation of another stage: only a varying as it came in can be interpolated again
	return c
}

//shader:fragment
func OwnSampler(m *Material, in Varyings, f gpu.Fragment) gpu.Vec4 {
	return m.Albedo.Sample(f, gpu.Sampler{}, in.UV) // ERROR Making or comparing textures and samplers: a texture or sampler cannot be made in a shader; add it as a field of the resources
}

//shader:fragment
func ReadsSize(in Varyings) gpu.Vec4 { // ERROR An operation of another stage: a fragment shader cannot read Size, which is tagged point_size
	return gpu.Splat4(in.Size)
}

func cutOut(f gpu.Fragment, alpha int32) {
	if alpha < 0 {
		f.Discard()
	}
}

func tally(d *Data, i int32) { atomic.AddInt32(&d.Out[i], 1) }

//shader:fragment
func StoreAfterDiscard(d *Data, f gpu.Fragment) {
	for i := range d.In[0] {
		d.Out[i] = 1 // ERROR A store that can follow `Discard`: this can write Out after the Discard at stages.go:93, which returns in Go, while a GPU drops a discarded fragment's stores; return after Discard, or write first
		cutOut(f, d.In[i])
	}
	tally(d, d.In[1]) // ERROR A store that can follow `Discard`: this can write Out
}

//shader:fragment
func StoreBesideDiscard(d *Data, f gpu.Fragment) {
	for i := range d.In[0] {
		if d.In[i] < 0 {
			f.Discard()
			return
		}
		d.Out[i] = 1
	}
	if d.In[1] < 0 {
		f.Discard()
	} else {
		tally(d, 0)
	}
}
