//case:feature standard-library

package corpus

import (
	"cmp"
	"container/heap"
	"encoding/binary"
	"hash/adler32"
	"hash/fnv"
	"image"
	"image/color"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Transforms holds mgl32's own types.
type Transforms struct {
	In []struct {
		A, B  mgl32.Vec3
		M     mgl32.Mat4
		Angle float32
	}
	Out []struct {
		Vectors  [5]mgl32.Vec3
		Matrices [3]mgl32.Mat4
		Inverse  mgl32.Mat3
		Quats    [3]mgl32.Quat
		Scalars  [3]float32
	} `shader:"readwrite"`
}

//shader:compute 64
//case:feature mathgl
//case:tolerance 5e-3 1e-3
func MathGL(r *Transforms, id gpu.Invocation) {
	in, o := &r.In[id.Global.X], &r.Out[id.Global.X]
	axis := in.A.Add(mgl32.Vec3{5, 0, 0}).Normalize()
	q := mgl32.QuatRotate(in.Angle/2, axis)
	model := mgl32.Translate3D(in.B.Elem()).Mul4(mgl32.HomogRotate3D(in.Angle/2, axis))
	o.Vectors = [5]mgl32.Vec3{axis, in.A.Cross(in.B), in.M.Mul4x1(in.A.Vec4(1)).Vec3(), q.Rotate(in.B), mgl32.TransformCoordinate(in.A, model)}
	o.Matrices = [3]mgl32.Mat4{model.Inv(), q.Mat4().Transpose(), mgl32.LookAtV(axis, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})}
	o.Inverse = in.M.Mat3().Add(mgl32.Ident3().Mul(13)).Inv()
	o.Quats = [3]mgl32.Quat{q.Mul(q).Normalize(), q.Inverse(), mgl32.QuatNlerp(q, mgl32.QuatIdent(), 0.25)}
	o.Scalars = [3]float32{in.A.Len(), in.M.Det(), mgl32.Clamp(in.A.Dot(in.B), -1, 1)}
}

func packColor(c color.Color) int32 {
	r, g, b, a := c.RGBA()
	return int32(r + g*3 + b*5 + a*7)
}

//shader:compute 256
//case:feature image-color
func Colors(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	c := color.NRGBA{R: uint8(a), G: uint8(b), B: uint8(a >> 8), A: uint8(b>>4) | 1}
	y, cb, cr := color.RGBToYCbCr(c.R, c.G, c.B)
	red, green, blue := color.YCbCrToRGB(c.R, c.G, c.B)
	cyan, magenta, yellow, black := color.RGBToCMYK(c.R, c.G, c.B)
	o[0], o[1] = packColor(c), packColor(color.YCbCr{Y: y, Cb: cb, Cr: cr})
	o[2], o[3] = packColor(color.RGBA{R: red, G: green, B: blue}), packColor(color.CMYK{C: cyan, M: magenta, Y: yellow, K: black})
	o[4], o[5] = packColor(color.GrayModel.Convert(c)), packColor(color.RGBA64Model.Convert(c))
	o[6] = int32(color.Palette{color.Black, color.White, color.RGBA{R: 200, A: 255}}.Index(c))
}

//shader:compute 256
func SlicesAndSort(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	values := [...]int32{a, 3, b, -7, a ^ b, 31}
	s := values[:]
	o[0], o[1], o[2] = slices.Max(s), slices.Min(s), int32(slices.Index(s, 31))
	slices.Reverse(s)
	o[3] = mask(slices.Contains(s, 0), slices.IsSorted(s[:3]), slices.Equal(s[:1], s[3:4]), cmp.Less(a, b))
	for i, x := range slices.Backward(s) {
		o[4] += int32(i) * x
	}
	at, found := slices.BinarySearch(primes[:], a)
	o[5], o[6] = int32(at)*2+bit(found), int32(sort.Search(100, func(i int) bool { return int32(i*i) >= b }))
	o[7], o[8] = int32(cmp.Compare(a, b)), cmp.Or(a, b, 9)
	o[9] = int32(slices.IndexFunc(s, func(x int32) bool { return x < 0 }))
	o[10] = digest(slices.Compact(s))
}

// A queue is a heap.Interface.
type queue struct{ stack[int32] }

func (q *queue) Len() int           { return q.n }
func (q *queue) Less(i, j int) bool { return q.items[i] < q.items[j] }
func (q *queue) Swap(i, j int)      { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue) Push(x any)         { q.push(x.(int32)) }

func (q *queue) Pop() any {
	x, _ := q.pop()
	return x
}

//shader:compute 256
func Heap(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var q queue
	for _, x := range [...]int32{a, 5, b, a - b} {
		heap.Push(&q, x)
	}
	for i := 0; q.Len() > 0; i++ {
		o[i] = heap.Pop(&q).(int32)
	}
}

//shader:compute 256
func Encodings(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var buffer [12]byte
	c := a&0x1ffff ^ b<<8&0xff00
	n := utf8.EncodeRune(buffer[:], c)
	back, size := utf8.DecodeRune(buffer[:n-below(b, 2)])
	o[0], o[1], o[2] = int32(n*10+size), back, int32(utf8.RuneLen(a))
	o[3], o[4] = utf16.EncodeRune(c)
	o[5] = utf16.DecodeRune(o[3], o[4]) + bit(utf16.IsSurrogate(c))
	binary.BigEndian.PutUint32(buffer[4:], uint32(a))
	binary.LittleEndian.PutUint16(buffer[8:], uint16(b))
	o[6], o[7] = int32(binary.LittleEndian.Uint32(buffer[3:])), int32(binary.BigEndian.Uint64(buffer[2:])>>12)
	o[8] = int32(adler32.Checksum(buffer[:below(b, 13)]))
	h := fnv.New32a()
	_, _ = h.Write(buffer[:]) // a hash never fails
	o[9] = int32(h.Sum32())
	n = binary.PutUvarint(buffer[:], uint64(uint32(a)))
	value, _ := binary.Uvarint(buffer[:n])
	o[10], o[11] = int32(n), int32(value)
}

//shader:compute 256
func Rectangles(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	p := image.Pt(int(a%50), int(b%50))
	one, other := image.Rect(p.X, p.Y, 10, 10), image.Rect(-5, 0, 20, 8).Add(p.Div(4))
	both, either := one.Intersect(other), one.Union(other).Inset(1)
	o[0], o[1], o[2] = int32(both.Dx()*both.Dy()), int32(either.Min.X), int32(either.Size().Y)
	o[3], o[4] = mask(p.In(other), one.Overlaps(other), both.Empty(), both.Eq(one)), int32(p.Mod(other).X)
}

//shader:compute 256
func RandomAndTime(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	source := rand.NewPCG(uint64(a), uint64(b))
	o[0], o[1] = int64(source.Uint64()), int64(source.Uint64())
	d := time.Duration(a)
	o[2], o[3], o[4] = d.Milliseconds(), int64(d.Truncate(time.Second)), int64(d.Abs())
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	sum, carry := bits.Add64(hi, lo, 1)
	o[5], o[6] = int64(sum), int64(carry)
}
