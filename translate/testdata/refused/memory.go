package refused

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
)

//shader:compute 1
func Allocation(d *Data) {
	s := make([]int32, d.In[0]) // ERROR `make` without a constant capacity: make needs a capacity that is known at compile time, because a GPU has no heap; give it a constant one, as in make([]int32, n, 64)
	d.Out[0] = int32(len(s))
	var none []int32
	for _, x := range d.In {
		none = append(none, x) // ERROR `append` that might pass the capacity: append might pass the slice's capacity, and a GPU has no heap to grow it into; bound the count with constants, or start from one with room for all that is added, such as make([]T, 0, 64) or array[:0], and test len(s) < cap(s) first, or write gpu.Append
	}
	d.Out[1] = none[0]
}

//shader:compute 1
func Overflow(d *Data) {
	var list []int32
	for i := range 257 {
		list = append(list, d.In[i]) // ERROR `append` that might pass the capacity: append might pass
	}
	d.Out[0] = list[1]
	_ = slices.Insert(d.Out, 1, 2) // ERROR `append` that might pass the capacity: slices.Insert might pass
	var room [8]int32
	_ = slices.Insert(room[:0], 0, d.In...) // ERROR `make` without a constant capacity: slices.Insert needs a number of values that is known at compile time
}

func push(s []int32, x int32) int32 {
	return append(s, x)[0] // ERROR `append` that might pass the capacity: append might pass
}

//shader:compute 1
func Unforeseen(d *Data) {
	stack := []int32{0}
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; top < d.In[5] {
			stack = append(stack, 2*top+1, 2*top+2) // ERROR `append` that might pass the capacity: or write gpu.Append
		}
	}
	counted, one, other, stale := make([]int32, 0, 4), make([]int32, 0, 4), make([]int32, 0, 4), make([]int32, 0, 4)
	hasRoom := len(stale) < cap(stale)
	for i := range d.In[0] {
		counted = append(counted, i) // ERROR `append` that might pass the capacity: append might pass
		if len(one) < cap(one) {
			one = append(one, i, i) // ERROR `append` that might pass the capacity: append might pass
		}
		if len(other) < cap(other) || i == 9 {
			other = append(other, i) // ERROR `append` that might pass the capacity: append might pass
		}
		if hasRoom {
			stale = append(stale, i) // ERROR `append` that might pass the capacity: append might pass
		}
	}
	var rooms [2][2000]int32
	buckets := [2][]int32{rooms[0][:d.In[1]], rooms[1][:d.In[2]]}
	if i, j := d.In[3], d.In[4]; len(buckets[i]) < cap(buckets[i]) {
		buckets[j] = buckets[j][:2000]
		buckets[i] = append(buckets[i], 1) // ERROR `append` that might pass the capacity: append might pass
	}
	d.Out[0] = push(rooms[0][:1], 1) + push(rooms[1][:2000], 2)
}

//shader:compute 1
func Strings(d *Data) {
	s := "a"
	if d.In[0] > 0 {
		s = "bc"
	}
	d.Out[0] = int32(len(s + "d"))         // ERROR Building strings: joining strings allocates, and a GPU has no heap
	d.Out[1] = int32(len(string(d.In[0]))) // ERROR Building strings: converting int32 to string allocates
}

type node struct {
	next  *node
	value int32
}

//shader:compute 1
func Escape(d *Data) {
	var list *node
	for _, x := range d.In {
		list = &node{list, x} // ERROR A linked list or tree that a loop allocates: each pass of a loop allocates this value anew, and more than 255 of them may be in use at once, as in a linked list, which needs a heap; use the elements of an array
	}
	d.Out[0] = list.value
}

//shader:compute 1
func ManyEscape(d *Data) {
	var all [256]*int
	for i := range all { // ERROR More than a limit allows: each pass of a loop allocates i anew, and more than 255
		all[i] = &i
	}
	d.Out[1] = int32(*all[0])
}

type getter interface{ get() int32 }
type leaf int32
type wrapper struct{ inner getter }

func (l leaf) get() int32    { return int32(l) }
func (w wrapper) get() int32 { return w.inner.get() + 1 }

//shader:compute 1
func Nesting(d *Data) {
	var g getter = leaf(1)
	for range d.In[0] { // ERROR Interfaces and closures that nest without bound: interfaces and closures are nested more than 16 deep here
		g = wrapper{g}
	}
	d.Out[0] = g.get()
}

var (
	counter  int32
	filled   [4]int32
	borrowed = []int32{1, 2}
	own      = [2]int32{1, 2}
)

func init()         { Fill() }
func Fill()         { filled[1] = 2 }
func Refill()       { Fill() }
func Reset()        { counter = 0 }
func Lend() []int32 { return borrowed }
func overwrite()    { Lend()[0] = 3 }
func bump(p *int32) { *p++ }

//shader:compute 1
func Variables(d *Data) {
	d.Out[0] = counter         // ERROR A package variable that can change: package variable counter can change: it is assigned to at memory.go:
	d.Out[1] = filled[d.In[0]] // ERROR A package variable that can change: make it a field of the resources, or change it only in its package's init or under a sync.Once
	d.Out[2] = borrowed[0]     // ERROR A package variable that can change: package variable borrowed can change
	bump(&own[0])              // ERROR A package variable that can change: package variable own can change
}

var (
	endless = func() (all []int32) {
		for {
			all = append(all, make([]int32, len(all)+1)...)
		}
	}()
	narrow = func() int32 {
		if ^uint(0)>>32 != 0 {
			panic("int is too large")
		}
		return 1
	}()
)

//shader:compute 1
func Initializers(d *Data) {
	d.Out[0] = endless[0] // ERROR More than a limit allows: cannot work out the initial value of endless
	d.Out[1] = narrow     // ERROR An initializer that panics: cannot work out the initial value of narrow: it panics
}

type Frame struct {
	Time   float32
	Lights []gpu.Vec4
	Scale  float32              `shader:"push"`
	Out    []float32            `shader:"readwrite"`
	Image  gpu.StorageTexture2D `shader:"format=rgba8unorm"`
	Log    []string             `shader:"-"`
}

func brighten(v *gpu.Vec4) {
	v.X++ // ERROR Writing what is read-only: cannot write to Lights: it is a read-only buffer; tag the field shader:"readwrite"
}

//shader:compute 1
func ReadOnly(f *Frame) {
	brighten(&f.Lights[0])
	f.Time = 1                             // ERROR Writing what is read-only: cannot write to Time: it is a uniform buffer; tag the field shader:"readwrite", or copy it to a local variable
	f.Scale = 2                            // ERROR Writing what is read-only: cannot write to a push constant
	f.Out = f.Out[1:]                      // ERROR Writing what is read-only: cannot write to Out: the shader cannot rebind it; use a local variable
	f.Image.Store(gpu.IVec2{}, gpu.Vec4{}) // ERROR Writing what is read-only: cannot write to Image: it is a read-only storage texture; add writeonly or readwrite to its shader tag
	f.Out[0] = float32(len(f.Log))         // ERROR A host-only field: Log is tagged shader:"-", so it is not on the GPU
}

//shader:compute 1
func HugeLocal(d *Data) {
	var a [1 << 20]int32 // ERROR More than a limit allows: this array or struct holds 1048576 numbers, and outside a buffer the most is 65536
	a[d.In[0]] = 1
	d.Out[0] = a[d.In[1]]
}
