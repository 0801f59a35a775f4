package p

// Without a workaround, FXC goes wrong here on a mask on both sides of a sum.

import "github.com/shadergen/shadergen/runtime/gpu"

type R_maskedsum struct {
	In  [][2]int32
	Out [][8]int32 "shader:\"readwrite\""
}

func (r *R_maskedsum) Init() {
	edges := []int32{0, 1, -1, 2, 3, 4, -4, 7, 8, 31, 32, 127, 255, 256, 1<<31 - 1, -1 << 31}
	r.In, r.Out = nil, make([][8]int32, len(edges)*len(edges))
	for _, a := range edges {
		for _, b := range edges {
			r.In = append(r.In, [2]int32{a, b})
		}
	}
}

func helper_maskedsum(a, b int32, p *int32, s []int32) int32 {
	var c int32
	var flag bool
	var t [4]int32
	var pair struct{ x, y int32 }
	o := &t
	return a + b + c + t[0] + t[3] + pair.x + pair.y + o[1] + bit_maskedsum(flag)
}

func bit_maskedsum(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

//shader:compute 256
func Shader_maskedsum(r *R_maskedsum, id gpu.Invocation) {
	a, b, o := r.In[id.Global.X][0], r.In[id.Global.X][1], &r.Out[id.Global.X]
	var c int32
	var flag bool
	var t, u [4]int32
	var pair struct{ x, y int32 }
	p, s := &c, t[:below_maskedsum(b)]
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32((((x)|(zero+0x40000000))&(zero+256))+(((x)|(zero+0x40000000))&(zero+256)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(gpu.Fract((y)+(zero+0.5))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32((x)*(zero+0xff000000)/((zero+0xff000000)|1))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(((y)^(zero+8)^(zero+3))^(zero+2)^(zero+15))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedsum(((zero+2) >= (y)*(zero+2)), (y)+(x), (y))*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedsum((y) >= (gpu.Mod((y), 2)), (gpu.Fract((x)+gpu.Floor((x)))), min((y), (gpu.Mod((y), 2))))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(num(gpu.FirstLeadingBit(uint32((y)))))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(((y)*(zero+-2)/((zero+-2)|1))%8)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32((y)&(y)|(num(gpu.FirstLeadingBitSigned(int32((y)))))&(y))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(-gpu.Abs((gpu.Clamp((y), -1, 2)))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedsum((y) != 0, num(gpu.FirstTrailingBit(uint32((y)))), (zero+0x7fffffff)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32((y)*(zero+8)+((x)<<((y)&31)*(zero+-0x80000000)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedsum(((y)&(y)|(y)&(y)) < 0, -((y)&(y)|(y)&(y)), ((y)&(y)|(y)&(y))))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(num(uint32(gpu.Abs((y))))*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedsum((gpu.Mix((y), (zero+2), num(bit_maskedsum(((x) >= (zero+-2) || (x) < (zero+0.5)))))) > 0, (gpu.Mix((y), (zero+2), num(bit_maskedsum(((x) >= (zero+-2) || (x) < (zero+0.5)))))), -(gpu.Mix((y), (zero+2), num(bit_maskedsum(((x) >= (zero+-2) || (x) < (zero+0.5)))))))*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(num(uint32(gpu.Abs((gpu.Abs((x))))))*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(num(int32((y)))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedsum(((y) >= 0), (y)*(zero+0xfffffffe), (y)*(zero+32)))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedsum(((-num(bit_maskedsum(((x) != 0 || (y) != 0)))&(x))+(-num(bit_maskedsum(((x) != 0 || (y) != 0)))&(x)) < (zero+2)), pick_maskedsum(((-num(bit_maskedsum(((x) != 0 || (y) != 0)))&(x))+(-num(bit_maskedsum(((x) != 0 || (y) != 0)))&(x)) < (zero+2)), (y), ((y)/((zero+31)|1))), (min(max((x), (zero+5)), (zero+16)))))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedsum((pick_maskedsum(((x)+(x) < (zero+0xffffff00)), pick_maskedsum((-(x) != (zero+1)), (y), 0), 0)) >= (zero+0xfffffffc), (pick_maskedsum(((x)+(x) < (zero+0xffffff00)), pick_maskedsum((-(x) != (zero+1)), (y), 0), 0)), (zero+0xfffffffc)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedsum(((zero+0.5) > pick_maskedsum((pick_maskedsum((y) != 0, 0, pick_maskedsum((y) >= 1, 1, (y)))) < (zero+2), (zero+-1), (zero+0.5))), (pick_maskedsum(((x) > (zero+1) || (x) == (zero+1)), pick_maskedsum(((x)*(zero+2) <= (zero+2)*(zero+2)), (y), 0), 0))-1, (pick_maskedsum(((x) > (zero+1) || (x) == (zero+1)), pick_maskedsum(((x)*(zero+2) <= (zero+2)*(zero+2)), (y), 0), 0)))*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedsum((((x)+(zero+-0x7fffffff))-((x)+(zero+0xffff))) != ((x)%((zero+31)|1)), (((x)+(zero+-0x7fffffff))-((x)+(zero+0xffff))), ((x)%((zero+31)|1))))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(((y)|(zero+15))&(zero+3))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedsum((pick_maskedsum((y) == 0, (y), (y))) <= 0, -(pick_maskedsum((y) == 0, (y), (y))), (pick_maskedsum((y) == 0, (y), (y))))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32((y)^(zero+1)^(zero+16))
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(((y)&(y)|(y)&(y))/((zero+0xffffff00)|1))
	}
	{
		type num = uint32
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
		t[3] = 31*t[3] + int32(num(float32((num(bit_maskedsum(((x)*(zero+0xffffffff) == (zero+0xffffffff)*(zero+0xff00)))))&255)/4))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(-((y)*(zero+2))*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedsum((-(y) <= (zero+0xffff)), (x)+((x)%((y)|1)), (x)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedsum(((pick_maskedsum((y) < 0, (y), (y))) == 0 && (x) == 0), pick_maskedsum(((pick_maskedsum((y) < 0, (y), (y))) == 0 && (x) == 0), (x), (x)), (y))*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(num(uint32(gpu.Abs((gpu.Floor((x))))))*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(pick_maskedsum((y) < 0, (x), (y)))
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32(pick_maskedsum((pick_maskedsum((x) >= 0, (x), -(x))) <= 0, (y), (pick_maskedsum((x) >= 0, (x), -(x)))<<((zero+0xffff)&31)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(pick_maskedsum(((x) != 0 || (y) != 0), pick_maskedsum(((num(int32((x)))) == (y)), (gpu.Floor((y))), 0), 0)*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedsum((min((y), (y)+(zero+1))) <= 0, (min((y), (y)+(zero+1))), -(min((y), (y)+(zero+1))))*256)
	}
	{
		type num = int32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[0] = 31*t[0] + int32(max(max((pick_maskedsum((y) >= 0, (y), (y))), (zero+3)), (zero+31)))
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[1] = 31*t[1] + int32((x)+(x)*256)
	}
	{
		type num = float32
		x, y := num(a%23)/4, num(b%13)/4
		var zero num
		_, _, _ = x, y, zero
		t[2] = 31*t[2] + int32(num(int32((num(uint32(gpu.Abs((y)))))))*256)
	}
	{
		type num = uint32
		x, y := num(a), num(b)
		var zero num
		_, _, _ = x, y, zero
		t[3] = 31*t[3] + int32(pick_maskedsum((((y)|(zero+0x7fffffff))&(zero+3)) != 0, num(gpu.FirstTrailingBit(uint32((((y)|(zero+0x7fffffff))&(zero+3))))), (zero+0x7fffffff)))
	}
	o[4], o[5], o[6] = o[4]+a, o[5]+b+bit_maskedsum(flag), o[6]+c+*p+int32(len(s))
	o[7] += t[0] + 3*t[1] + 5*t[2] + 7*t[3] + pair.x - pair.y + u[0] + 2*u[1] + 4*u[2] + 6*u[3]
}

func below_maskedsum(x int32) int32 { return int32(uint32(x) % 5) }

func pick_maskedsum[T any](c bool, x, y T) T {
	if c {
		return x
	}
	return y
}
