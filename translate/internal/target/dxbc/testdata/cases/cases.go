// Package cases holds shaders for the parts of the DXBC back end that the corpus hardly reaches.
package cases

import "github.com/shadergen/shadergen/runtime/gpu"

// A Ledger is too large to be held in registers.
type Ledger struct {
	Rows  [300]gpu.IVec2
	Total int32
}

type Data struct {
	In  []int32
	Out []int32 `shader:"readwrite"`
}

var opening = Ledger{Rows: [300]gpu.IVec2{1: {X: 5, Y: 6}, 299: {X: 7}}, Total: 3}

func posted(l Ledger, at uint32, x int32) Ledger {
	if x&1 == 0 {
		return l
	}
	l.Rows[at%300].Y += x
	l.Total++
	return l
}

// LargeCopies keeps a copy of a large value, and then changes the original.
//
//shader:compute 8
func LargeCopies(d *Data, id gpu.Invocation) {
	i := id.Global.X
	l := opening
	l.Rows[i].X = d.In[i]
	before := l
	l = posted(l, i, d.In[i+8])
	rows := l.Rows
	l = Ledger{Rows: before.Rows, Total: l.Total}
	l.Rows[i].Y++
	d.Out[i] = before.Rows[i].Y + 3*rows[i].Y + 5*l.Rows[i].Y + 7*l.Rows[299-i].X + 11*l.Total + rows[i].X
}

func histogram(d *Data, from, at uint32) int32 {
	var bins [1500]int32
	for i := range uint32(8) {
		bins[uint32(d.In[from+i])%4*400]++
	}
	return bins[at%4*400]
}

// SharedArrays has room for one call's array, and not for all.
//
//shader:compute 8
func SharedArrays(d *Data, id gpu.Invocation) {
	i := id.Global.X
	d.Out[i] = histogram(d, i, i) + 10*histogram(d, i+8, i+1) + 100*histogram(d, i+16, i+2)
}

// Rotations moves the components of variables among each other, which a wrong coalescing would lose.
//
//shader:compute 8
func Rotations(d *Data, id gpu.Invocation) {
	i := id.Global.X
	a, b := gpu.IV3(d.In[i], d.In[i+8], 1), gpu.IV3(2, d.In[i+16], 3)
	for range i {
		a, b = gpu.IV3(b.Y, a.X, a.Y).Sub(gpu.IV3(a.Z, 5, b.X)), gpu.IV3(a.Z, b.Z, b.X)
	}
	for k, x := range [...]int32{a.X, a.Y, a.Z, b.X, b.Y, b.Z} {
		d.Out[i*6+uint32(k)] = x
	}
}

type Angles struct {
	Zero float32    `shader:"push"`
	Out  []gpu.Vec4 `shader:"readwrite"`
}

func (a *Angles) Init() { a.Zero = 0 }

// Axes takes the angles of the points on the axes and the diagonals, and of the origin.
//
//shader:compute 9
//case:tolerance 2e-5 0
func Axes(a *Angles, id gpu.Invocation) {
	x, y := float32(id.Global.X%3)-1+a.Zero, float32(id.Global.X/3)-1+a.Zero
	a.Out[id.Global.X] = gpu.V4(gpu.Atan2(y, x), gpu.Asin(x), gpu.Acos(y), gpu.Atan(x*1e30)+gpu.Tanh(y*1e30))
}
