package p

// Without a workaround, FXC goes wrong here on a run of stores that is overwritten.

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var _ atomic.Int32

type Part_overwrittenrun struct {
	Half  int16
	Bytes [2]uint8
	Word  int32
}

type Record_overwrittenrun struct {
	Pair        gpu.IVec2
	Left, Right Part_overwrittenrun
	Row         [5]int32
	Count       int32
}

type R_overwrittenrun struct {
	In  [][2]int32
	Out [][2]Record_overwrittenrun "shader:\"readwrite\""
	Sum []int32                    "shader:\"readwrite\""
}

func (r *R_overwrittenrun) Init() {
	r.In, r.Out, r.Sum = nil, make([][2]Record_overwrittenrun, 16), make([]int32, 16)
	for i := range int32(16) {
		r.In = append(r.In, [2]int32{i, i*i - 40})
		r.Out[i][0].Row[1], r.Out[i][1].Left.Word = 77, 99
	}
}

func helper_overwrittenrun(a, b int32, o, p *Record_overwrittenrun) (c int32) {
	o.Right.Word += 5
	if a > 9 {
		return 0
	}
	return c
}

//shader:compute 16
func Shader_overwrittenrun(r *R_overwrittenrun, id gpu.Invocation) {
	a, b, c := r.In[id.Global.X][0], r.In[id.Global.X][1], int32(0)
	o, p := &r.Out[id.Global.X][0], &r.Out[id.Global.X][1]
	_, _, _, _ = a, b, o, p
	if a&1 != 0 {
		*o = *p
		p.Right = p.Left
		c = 31*c + int32(o.Right.Half)
	}
	o.Row[a&3] = a
	if b > 2 {
		for range a & 3 {
			*p = *o
			p.Right = Part_overwrittenrun{}
		}
	}
	o.Left.Word = c
	o.Left = o.Left
	{
		k := helper_overwrittenrun(5, b, o, p)
		c += k
	}
	o.Pair = gpu.IVec2{X: 0, Y: b}
	*o = *o
	*o = Record_overwrittenrun{Pair: gpu.IVec2{Y: p.Pair.X}, Count: 0}
	r.Sum[id.Global.X] = c
}
