package p

// Without a workaround, FXC goes wrong here on a constant behind a return.

import "github.com/shadergen/shadergen/runtime/gpu"

type R_constantafterreturn struct {
	In  [][2]int32
	Out [][8]int32 "shader:\"readwrite\""
}

func (r *R_constantafterreturn) Init() {
	edges := []int32{0, 1, -1, 2, 3, 4, -4, 7, 8, 31, 32, 127, 255, 256, 1<<31 - 1, -1 << 31}
	r.In, r.Out = nil, make([][8]int32, len(edges)*len(edges))
	for _, a := range edges {
		for _, b := range edges {
			r.In = append(r.In, [2]int32{a, b})
		}
	}
}

func helper_constantafterreturn(a, b int32, p *int32, s []int32) int32 {
	var c int32
	var flag bool
	var t [4]int32
	var pair struct{ x, y int32 }
	o := &t
	for i_0 := int32(0); ; i_0++ {
		if b > 2 {
			if c&2 == 0 {
				o[0] += a
				break
			}
			s[i_0&3] += 7
		} else {
			s[3] = b
		}
		if i_0 >= int32(2) {
			return o[0] + 1
		}
	}
	return a + b + c + t[0] + t[3] + pair.x + pair.y + o[1] + bit_constantafterreturn(flag)
}

func bit_constantafterreturn(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

//shader:compute 256
func Shader_constantafterreturn(r *R_constantafterreturn, id gpu.Invocation) {
	a, b, o := r.In[id.Global.X][0], r.In[id.Global.X][1], &r.Out[id.Global.X]
	var c int32
	var flag bool
	var t, u [4]int32
	var pair struct{ x, y int32 }
	p, s := &c, t[:below_constantafterreturn(b)]
	if b > 2 {
		for i_0 := int32(0); ; i_0++ {
			if i_0 == 1 {
				c = 31*c + o[0] + 1
				c = 31*c + u[c&3] + 1
			} else {
				u[1] = c
				t[a&3] = a
			}
			if a < b {
				t[i_0&3] = 1
				break
			}
			if i_0 >= a&3 {
				break
			}
		}
		o[0] = c + t[0]
		return
	}
	for i_0 := range b&3 + 1 {
		_ = i_0
		u[a&3] = c
		if i_0 > 0 {
			break
		}
		t[b&1] = t[i_0&3]
	}
	if c&4 != 0 {
		c = 31*c + u[0] + 1
	} else {
		if a < b {
			t[a&3] = 1
			o[0] = c + t[0]
			return
		}
		if t[0] > 1 {
			c = 31*c + u[b&1] + 1
			if c&2 == 0 {
				t[b&1] = t[0]
				t[0] = 0
				o[0] = c + c
				return
			}
		} else {
			t[0] = o[b&1] + 1
		}
	}
	c = 31*c + u[c&3] + 1
	o[4], o[5], o[6] = o[4]+a, o[5]+b+bit_constantafterreturn(flag), o[6]+c+*p+int32(len(s))
	o[7] += t[0] + 3*t[1] + 5*t[2] + 7*t[3] + pair.x - pair.y + u[0] + 2*u[1] + 4*u[2] + 6*u[3]
}

func below_constantafterreturn(x int32) int32 { return int32(uint32(x) % 5) }
