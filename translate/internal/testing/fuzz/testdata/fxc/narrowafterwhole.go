package p

// Without a workaround, FXC goes wrong here on a narrow field that is stored after its whole.

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var _ atomic.Int32

type Part_narrowafterwhole struct {
	Half  int16
	Bytes [2]uint8
	Word  int32
}

type Record_narrowafterwhole struct {
	Pair        gpu.IVec2
	Left, Right Part_narrowafterwhole
	Row         [5]int32
	Count       int32
}

type R_narrowafterwhole struct {
	In  [][2]int32
	Out [][2]Record_narrowafterwhole "shader:\"readwrite\""
	Sum []int32                      "shader:\"readwrite\""
}

func (r *R_narrowafterwhole) Init() {
	r.In, r.Out, r.Sum = nil, make([][2]Record_narrowafterwhole, 16), make([]int32, 16)
	for i := range int32(16) {
		r.In = append(r.In, [2]int32{i, i*i - 40})
		r.Out[i][0].Row[1], r.Out[i][1].Left.Word = 77, 99
	}
}

func helper_narrowafterwhole(a, b int32, o, p *Record_narrowafterwhole) (c int32) {
	o.Left.Bytes[0] = uint8(a)
	for range 2 {
		if b > 2 {
			if c&2 == 0 {
				o.Row[4] = b
			}
			o.Row[4] = c
		} else {
			o.Left.Word = 7
			o.Right = Part_narrowafterwhole{}
		}
		o.Right.Bytes[b&1] = uint8(b)
	}
	o.Left.Bytes[b&1] = uint8(0)
	if c&2 == 0 {
		{
			k := atomic.AddInt32(&o.Row[4], 0)
			c += k
		}
	}
	return c
}

//shader:compute 16
func Shader_narrowafterwhole(r *R_narrowafterwhole, id gpu.Invocation) {
	a, b, c := r.In[id.Global.X][0], r.In[id.Global.X][1], int32(0)
	o, p := &r.Out[id.Global.X][0], &r.Out[id.Global.X][1]
	_, _, _, _ = a, b, o, p
	o.Row[4] = c
	*o = Record_narrowafterwhole{}
	*o = Record_narrowafterwhole{Count: 3}
	*o = Record_narrowafterwhole{Pair: gpu.IVec2{Y: a}, Count: 0}
	o.Left.Half = int16(1)
	o.Right.Word = b
	o.Left.Bytes[b&1] = uint8(c)
	{
		k := helper_narrowafterwhole(5, b, p, o)
		c += k
	}
	r.Sum[id.Global.X] = c
}
