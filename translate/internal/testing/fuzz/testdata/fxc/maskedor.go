package p

// Without a workaround, FXC goes wrong here on a mask on both sides of an OR.

import "github.com/shadergen/shadergen/runtime/gpu"

type R_maskedor struct {
	In  [][2]int32
	Out [][8]int32 "shader:\"readwrite\""
}

func (r *R_maskedor) Init() {
	edges := []int32{0, 1, -1, 2, 3, 4, -4, 7, 8, 31, 32, 127, 255, 256, 1<<31 - 1, -1 << 31}
	r.In, r.Out = nil, make([][8]int32, len(edges)*len(edges))
	for _, a := range edges {
		for _, b := range edges {
			r.In = append(r.In, [2]int32{a, b})
		}
	}
}

func helper_maskedor(a, b int32, p *int32, s []int32) int32 {
	var c int32
	var flag bool
	var t [4]int32
	var pair struct{ x, y int32 }
	o := &t
	return a + b + c + t[0] + t[3] + pair.x + pair.y + o[1] + bit_maskedor(flag)
}

func bit_maskedor(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

//shader:compute 256
func Shader_maskedor(r *R_maskedor, id gpu.Invocation) {
	a, b, o := r.In[id.Global.X][0], r.In[id.Global.X][1], &r.Out[id.Global.X]
	var c int32
	var flag bool
	var t, u [4]int32
	var pair struct{ x, y int32 }
	p, s := &c, t[:below_maskedor(b)]
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor(((x)*(zero+-0x80000000) < (zero+-0x80000000)*(zero+7)), -(max((x), -(x))), -(y)))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(max((x), -(x)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((y)*(zero+-256)/((zero+-256)|1))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedor((num(int32(float32(int8((x)))/2))) == 0, (num(bit_maskedor((-(x) >= (zero+0x80000000))))*(y)), (num(int32(float32(int8((x)))/2)))<<((zero+0xff000000)&31)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor((((x)%((zero+4)|1))+((x)%((zero+4)|1)) != (zero+255)), (pick_maskedor(((x) >= (zero+32) || (x) != (zero+4)), (y)+(x), (y)))*(zero+255), (pick_maskedor(((x) >= (zero+32) || (x) != (zero+4)), (y)+(x), (y)))*(zero+16)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedor((pick_maskedor(((zero+5) < pick_maskedor((y) <= (zero+-0x80000000), (zero+2), (zero+5))), (y)+(x), 0)) != (zero+-128), (zero+3), (pick_maskedor(((zero+5) < pick_maskedor((y) <= (zero+-0x80000000), (zero+2), (zero+5))), (y)+(x), 0))))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((pick_maskedor(((x)*(zero+-128) < (zero+16)), min((x), (zero+-0x80000000)), 0))*(zero+0)+((x)%((zero+0x40000000)|1)))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32((pick_maskedor((x) > (x), max((x), (x)), (y)))%8)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(num(bit_maskedor(((y)+(zero+256) <= (zero+0))))*(y))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(num(bit_maskedor((((x)%((y)|1)) == 0 && (num(int32(float32(int8((y)))/2))) == 0)))+num(bit_maskedor(((pick_maskedor((x) == (x), (x), (x))) == 0 && (y) == 0))))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedor(((zero+0xffffff00) >= pick_maskedor((pick_maskedor((y) != 0, (y)>>((zero+4)&31), 0)) <= (zero+0x7fffffff), (zero+0xfffffffe), (zero+0xffffff00))), -(pick_maskedor((y) < 0, 0, pick_maskedor((y) <= 1, 1, (y)))), -(y)))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedor((y) == (y), (y)+1, (y)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(max((min(max((x), (zero+0.5)), (zero+3))), -(min(max((x), (zero+0.5)), (zero+3))))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(min((min(min((x), (zero+255)), (zero+5))), -(min(min((x), (zero+255)), (zero+5)))))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((-num(bit_maskedor((((y) != (zero+0xffffffff)) == ((x) != (zero+2))))))>>((zero+255)&31)|(pick_maskedor(((y)+(zero+0xfffffffc) >= (zero+0xff000000)), ^(x), 0))>>((zero+255)&31))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedor((y) >= (zero+0), (zero+1), (y))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(num(gpu.FirstLeadingBit(uint32((pick_maskedor((y) < (y), (y), (y)))))))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(max(min((x), (zero+-0x7fffffff)), (zero+2)))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedor((max(min((x), (zero+8)), (zero+0xff00)))<<((zero+7)&31) != 0, (y), (-((y) * (zero + 0xff000000)))))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedor((y) != (zero+0.5), (zero+-1), (y))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor((pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), (y), (y)), (x))) == 0, (pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), (y), (y)), (x))), -(pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), pick_maskedor(((x) != pick_maskedor((x) >= (zero+0x80000000), (x), (zero+15))), (y), (y)), (x)))))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(gpu.Round((gpu.Saturate((x)-(zero+2))))*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((((y)+(zero+-128))-((y)+(zero+16)))%((zero+4)|1))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32((y)*(zero+3)/((zero+3)|1))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor((x) >= (y), max((x), (y)), (x)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedor((pick_maskedor(((y) != 0 || (y) != 0), (y)+(x), 0)) == (pick_maskedor((x) < 0, -(x), (x))), (x), min((pick_maskedor(((y) != 0 || (y) != 0), (y)+(x), 0)), (pick_maskedor((x) < 0, -(x), (x))))))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((y)*(y)*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedor((y) != 0, (y)>>((zero+-0x80000000)&31), 0))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(gpu.RoundEven((gpu.Saturate((y))))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(((y)%((x)|1))>>((zero+0)&31)|(y)>>((zero+0)&31))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((x)/4)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(num(bit_maskedor((((x)*(zero+5)+(x))*(zero+0xffffffff) != (zero+0xffffffff)*(zero+5))))*(x))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor(((num(uint32(gpu.Abs((y))))) != 0 || (y) != 0), (y)+1, (y))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32((x)&((x)&(y)|(x)&(y))|(x)&(y))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((x)/((zero+1)|1))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(gpu.V3((y), (zero+3), 0).Dot(gpu.V3((zero+0), (y), (x)))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedor((((y)&(y)|(x)&(x)) != 0 || (-num(bit_maskedor((!((x) < (y)))))) != 0), ^(x), 0))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32((zero+0xffff)<<((y)&31)*(zero+1))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((pick_maskedor((y) <= (zero+-0.5), (y)+1, (zero+-0.5)))+(pick_maskedor((y) <= (zero+-0.5), (y)+1, (zero+-0.5)))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32((y)>>((zero+1)&31)|(y)>>((zero+1)&31))
	}
	o[4], o[5], o[6] = o[4]+a, o[5]+b+bit_maskedor(flag), o[6]+c+*p+int32(len(s))
	o[7] += t[0] + 3*t[1] + 5*t[2] + 7*t[3] + pair.x - pair.y + u[0] + 2*u[1] + 4*u[2] + 6*u[3]
}

func below_maskedor(x int32) int32 { return int32(uint32(x) % 5) }

func pick_maskedor[T any](c bool, x, y T) T {
	if c {
		return x
	}
	return y
}
