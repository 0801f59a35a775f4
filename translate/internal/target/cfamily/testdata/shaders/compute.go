// Package shaders holds programs that are hard to print in HLSL or Metal.
package shaders

import (
	"math"
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Lanes is the size of every workgroup, and Results the words that each invocation may write.
const (
	Lanes   = 8
	Results = 16
)

type Light struct {
	Pos   gpu.Vec3
	Power float32
	Tint  gpu.Vec2
}

type Padded struct {
	Scale  float32
	_      [3]float32
	Basis  gpu.Mat4
	Lights [2]struct {
		Light Light
		_     [2]float32
	}
	NaN float32
}

type Tight struct {
	Turns [2]gpu.Mat2
	Frame gpu.Mat3
	Gain  float32
}

type Job struct {
	Padded Padded
	Tight  Tight
	Lights []Light
	In     []int32
	Out    []int32  `shader:"readwrite"`
	Totals [4]int32 `shader:"readwrite"`
	Bias   int32    `shader:"push"`
	Mode   int32    `shader:"spec"`
	Gain   float32  `shader:"spec"`
}

func (j *Job) put(id gpu.Invocation, k int, x int32) { j.Out[int(id.Global.X)*Results+k] = x }

func bump(n *int32) int32 {
	for range *n & 3 {
		*n += 3
	}
	if *n > 100 {
		*n -= 7
		return -1
	}
	*n++
	return *n
}

//shader:compute Lanes
func Order(j *Job, id gpu.Invocation) {
	n := j.In[id.Global.X] & 127
	old := n
	first := bump(&n)
	j.put(id, 0, old*1000+first-bump(&n))
	ok := n&1 == 0
	if ok && bump(&n) > 20 {
		n *= 2
	}
	j.put(id, 1, n)
	j.put(id, 2, gpu.Select(bump(&n), 5, ok))
	j.put(id, 3, n)
	a, b := n, old
	for range old & 7 {
		a, b = b, a+b
	}
	j.put(id, 4, a-b)
	before := j.Out[id.Global.X*Results]
	j.put(id, 0, 9)
	j.put(id, 5, before+j.Out[id.Global.X*Results])
}

//shader:compute Lanes
func Integers(j *Job, id gpu.Invocation) {
	x := j.In[id.Global.X]
	j.put(id, 0, x*x+x-1)
	j.put(id, 1, -x)
	j.put(id, 2, x<<(id.Global.X*5))
	j.put(id, 3, -256>>(id.Global.X*5))
	j.put(id, 4, (x-1)%7)
	j.put(id, 5, gpu.Select[int32](1, math.MinInt32, x+1 > x))
	v := gpu.IV3(x, 2, -x).Mul(gpu.ISplat3(x))
	j.put(id, 6, v.X^v.Y|v.Z&15)
	j.put(id, 7, x-(j.Bias-x)+j.Mode+int32(j.Gain))
}

func find(j *Job, want int32) int {
	for i := 0; ; i++ {
		if i >= len(j.In) || j.In[i] == want {
			return i
		}
	}
}

//shader:compute Lanes
func Loops(j *Job, id gpu.Invocation) {
	x := j.In[id.Global.X] & 255
	var sum int32
	for i := int32(0); i < x&15; i++ {
		var fresh [2]int32
		fresh[i&1]++
		switch i {
		case 1:
			continue
		case 2, 3:
			sum += 10
		}
		sum += fresh[0] + fresh[1]*i
	}
	j.put(id, 0, sum)
	var steps int32
	for n := x + 1; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	j.put(id, 1, steps)
outer:
	for a := range int32(6) {
		for b := range int32(6) {
			if a*b == x&15 {
				continue outer
			} else if a+b > 8 {
				break outer
			}
			sum++
		}
	}
	j.put(id, 2, sum)
	j.put(id, 3, int32(find(j, j.In[7-id.Global.X])))
	switch x & 7 {
	case 0:
		j.put(id, 4, 11)
	case 1, 2:
		j.put(id, 5, 12)
	case 5:
		j.put(id, 6, x)
	default:
		j.put(id, 7, 14)
	}
	for j.Bias == 12345 {
		for {
			j.put(id, 8, 1)
		}
	}
}

type Stack struct {
	Items [4]int32
	Rows  [2]struct{ Cells [3]int32 }
	Turn  gpu.Mat2
}

var primes = [...]int32{2, 3, 5, 7, 11, 13, 17, 19}

func powers(x int32) (p [3]int32) {
	for i := range p {
		for range i + int(x&1) {
			p[i] += x
		}
	}
	return p
}

//shader:compute Lanes
func Aggregates(j *Job, id gpu.Invocation) {
	i := int(id.Global.X)
	var s Stack
	s.Items[i&3] = primes[i]
	s.Rows[i&1].Cells[i%3] = 4
	s.Turn[i&1] = gpu.V2(1, 2)
	s.Turn[i>>2].Y += 3
	j.put(id, 0, s.Items[(i*3)&3]+s.Rows[i>>2].Cells[1]+int32(s.Turn.MulVec(gpu.V2(1, 10)).Y))
	var big [200]int32
	big[i*20] = 6
	j.put(id, 1, big[i*i]+big[20])
	j.put(id, 2, powers(int32(i))[i%3]+powers(3)[i&1])
	stacks := [2]Stack{s, {Items: [4]int32{1, 2, 3, 4}}}
	j.put(id, 3, stacks[i&1].Items[i>>1])
}

//shader:compute Lanes
func Layouts(j *Job, id gpu.Invocation) {
	i := int(id.Global.X)
	j.put(id, 0, int32(j.Padded.Basis.MulVec(gpu.V4(1, 2, 3, float32(i))).Scale(j.Padded.Scale).Y))
	light := j.Padded.Lights[i&1].Light
	j.put(id, 1, int32(light.Pos.Z*light.Power+light.Tint.Y))
	j.put(id, 2, int32(j.Tight.Turns[i&1].MulVec(gpu.V2(1, 2)).X+j.Tight.Frame[i%3].Z*j.Tight.Gain))
	var total gpu.Vec3
	for _, l := range j.Lights {
		total = total.Add(l.Pos.Scale(l.Power))
	}
	j.put(id, 3, int32(total.X+total.Y+total.Z))
	if nan := j.Padded.NaN; nan != nan {
		j.put(id, 4, 1)
	}
	if !(j.Padded.NaN < 1) {
		j.put(id, 5, 1)
	}
	for x := j.Padded.NaN; x < 1; x = float32(j.In[i]&3) + 1 {
		j.put(id, 6, 1)
	}
}

//shader:compute Lanes
func Atomics(j *Job, id gpu.Invocation) {
	x := j.In[id.Global.X]
	atomic.AddInt32(&j.Totals[0], x)
	gpu.AtomicXorInt32(&j.Totals[1], x)
	for {
		old := atomic.LoadInt32(&j.Totals[2])
		if atomic.CompareAndSwapInt32(&j.Totals[2], old, old+3) {
			break
		}
	}
	j.Totals[3] = j.In[1] // the whole workgroup stores to one address
}

type VertexShader struct {
	Light       Light
	Other       Light
	packed, min float32
}

func thread(in VertexShader, θ float32) (Pass float32) {
	for float4 := range int(θ) {
		length := in.Light.Pos.Len() + float32(float4)
		for _, out := range [2]float32{in.packed, in.min} {
			Pass += length*out + in.Other.Power
		}
	}
	return Pass
}

//shader:compute Lanes
func Names(j *Job, id gpu.Invocation) {
	kernel := VertexShader{Light{Pos: gpu.V3(3, 0, 4)}, j.Lights[1], 2, float32(id.Global.X)}
	j.put(id, 0, int32(0.5+thread(kernel, 3)+thread(kernel, kernel.min)))
}

type Scan struct {
	Rounds uint32
	Data   []uint32      `shader:"readwrite"`
	Tile   [Lanes]uint32 `shader:"workgroup"`
}

//shader:compute Lanes
func PrefixSum(s *Scan, id gpu.Invocation) {
	lane := id.LocalIndex
	s.Tile[lane] = s.Data[id.Global.X]
	for round := range s.Rounds {
		id.Barrier()
		var left uint32
		if lane >= 1<<round {
			left = s.Tile[lane-1<<round]
		}
		id.Barrier()
		if left == 0 {
			continue
		}
		s.Tile[lane] += left
	}
	s.Data[id.Global.X] = s.Tile[lane]
}

//shader:compute Lanes
func Votes(s *Scan, id gpu.Invocation) {
	x := gpu.AtomicMinUint32(&s.Tile[0], s.Data[id.Global.X])
	s.Data[id.Global.X] = id.SubgroupBallot(x > 1).X + id.SubgroupSize()*id.SubgroupLane() + id.Groups.X
}
