package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// FXC draws wrong conclusions about integers, in each of the ways below.

// HighDividends divides numbers whose top bit is known to be set.
//
//shader:compute 256
//case:feature integers
func HighDividends(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	x := uint32(a) % 8
	o[0], o[1] = int32((x-0x20000)/0x7fffffff), int32((x-0x20000)/1000000)
	o[2], o[3] = int32((x|0xfffe0000)/0x10000000), int32(^x/0xfffffff0)
	o[4], o[5] = int32((uint32(a)-1)/3), int32(^uint32(a)/0x80000001)
	y := uint32(a)
	o[6], o[7] = int32((y&0xffff00|0xc0000000)&0xff007fff/0x1000000), int32(uint32(int16(y|0xffff))/0x10000)
	o[8], o[9] = int32((y|0xff)<<30/1000000007), int32((y|0xffff0000)/(y&0x7f|0x40000001)|0x80000000)
	o[10] = int32((x - 0x20000) % 0xfffffffe / 54)
}

func atLeastBoth(x, low, lower int32) bool { return x >= low && x >= lower }

// PairedCompares compares one number twice, with bounds of which neither implies the other.
//
//shader:compute 256
//case:feature integers
func PairedCompares(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = bit(a < 10 && uint32(a) < 16)
	c, d, e, f := a+1, a+2, a+3, a+4
	o[1] = bit(c >= b && c > b)
	o[2] = bit(d >= b&7 && d > 0)
	o[3] = bit(!(e <= 2 || uint32(e) <= 94))
	if f < 10 {
		if uint32(f) < 16 {
			o[4] = 5
		}
	}
	x, y := float32(a>>8), float32(b>>8)
	o[5] = bit(x >= y && x > y && b != 3)
	o[6] = bit(gpu.V4(y, y, y, y).GreaterEq(gpu.V4(-2, x, y, 7)).All())
	o[7] = bit(atLeastBoth(a+5, a+5, 7))
}

// NarrowShifts shifts narrow numbers by their whole width, and by counts that are not known.
//
//shader:compute 256
//case:feature narrow-integers
func NarrowShifts(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	width := 16
	o[0], o[1] = int32(int16(a)>>width), int32(int8(a)>>(width/2))
	o[2] = int32(int8(-128) << uint32(b))
}

// TestedBefore tests as unsigned a number that an earlier branch has tested as signed.
//
//shader:compute 256
//case:feature integers
func TestedBefore(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for range 1 + b&1 {
		if a < 10 {
			if uint32(a) < 16 {
				o[0] = 1
				break
			}
			o[1] = 1
			return
		}
		o[2]++
	}
}

// Negations orders two negated numbers.
//
//shader:compute 256
//case:feature integers
func Negations(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = bit(-a < -b)
}

// OffsetCompares orders unsigned numbers that are a constant apart, and of which one may wrap.
//
//shader:compute 256
//case:feature integers
func OffsetCompares(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := uint32(a), uint32(b)
	o[0] = mask(x+1 < x+5, 1-x < 0xfffffffe-x, (x+1)*3 < (x+5)*3, x+y+1 >= x+5+y)
	o[1], o[2] = int32(min(x+1, x+5)), int32(max(1-y, 5-y))
	held := int32(-2)
	old := swapped(&held, a)
	o[3] = bit(1-uint32(held) < uint32(old-held))
}

// JoinedFields packs fields that overlap, or of which some bits are known.
//
//shader:compute 256
//case:feature integers
func JoinedFields(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := uint32(a)*0x9e3779b1, uint32(b)*0x85ebca6b
	o[0] = int32(x&0x80000000 | y<<2)
	o[1] = int32((x&0xf|0xfffffe03)*0x8000 | uint32(int8(y>>7))<<8)
	o[2] = int32((x&0xff0 | 0x800000ff) << (y & 16) >> 16 / 0x100)
	o[3] = int32((x & 2 &^ (y & 0xffff)) * 2 & 4)
}

// ExtendedSigns extends the sign of fields that have bits above it, or that reach past the word.
//
//shader:compute 256
//case:feature integers
func ExtendedSigns(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	if o[0] = a; a&2 != 0 {
		o[0] = a | -2
	}
	k := uint32(b)
	if k&0x40000000 != 0 {
		k |= 0xc0000000
	}
	o[1], o[2], o[3] = int32(k), int32(int8(a>>25)), a&b>>15<<8>>24
	o[4] = int32(int16(b >> 24 & 0x1007f))
}

// BothAtLimit asks whether two numbers are both the most that they can be, or the least.
//
//shader:compute 256
//case:feature integers
func BothAtLimit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := uint32(a), uint32(b)
	most := ^uint32(0)
	o[0] = bit(x >= most && y >= most)
	o[1] = bit(x&7 >= 7 && y&7 >= 7)
	o[2] = bit(x&3 < 3 || y&3 < 3)
	o[3] = bit(x&31 > 30 && y&31 > 30)
	o[4] = bit(a&1 >= 1 && b&1 >= 1)
	o[5] = bit(x%3 <= 0 && y%3 <= 0)
	o[6] = bit(x&15 <= 14 || y&15 <= 14)
	o[7] = bit(max(a, 2) <= 2 && max(b, 2) <= 2)
	o[8] = bit(255 <= x&255 && 255 <= y&255)
	if x>>28 >= 15 {
		if y>>28 >= 15 {
			o[9] = 1
		}
	}
}
