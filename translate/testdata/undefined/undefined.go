// Package undefined holds shaders that use what GPUs leave undefined. The tests compile them with -debug, and also run them as Go.
package undefined

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Data keeps the compiler from knowing the operands: One is 1.
type Data struct {
	One int32
	Out float32 `shader:"readwrite"`
}

// Operands has one case for each invocation. A comment gives the start of its report, and the last case has none.
//
//shader:compute 32
func Operands(d *Data, id gpu.Invocation) {
	one := float32(d.One)
	zero, nan := one-1, math.Float32frombits(0x7fc00000|uint32(d.One))
	var x float32
	switch id.Global.X {
	case 0:
		x = gpu.Sqrt(-one) // Sqrt(-1)
	case 1:
		x = gpu.V2(one, zero).Log().Y // Log(0)
	case 2:
		x = gpu.Asin(2 * one) // Asin(2)
	case 3:
		x = gpu.Pow(-3*one, 0.5) // Pow(-3, 0.5)
	case 4:
		x = gpu.Pow(zero, -one) // Pow(0, -1)
	case 5:
		x = gpu.Splat3(zero).Normalize().X // Normalize of a vector of length 0
	case 6:
		x = gpu.Min(one, nan) // Min(1, NaN)
	case 7:
		x = gpu.Saturate(nan) // Clamp(NaN, 0, 1)
	case 8:
		x = gpu.Smoothstep(one, one, one) // Smoothstep(1, 1, 1)
	case 9:
		x = gpu.Sign(nan) // Sign(NaN)
	case 10:
		x = gpu.Step(one, nan) // Step(1, NaN)
	case 11:
		x = float32(math.Acos(float64(-2 * one))) // math.Acos(-2)
	case 12:
		x = float32(uint32(-3*one) % 1000) // -3 is out of range for uint32
	case 13:
		x = float32(int8(128 * one)) // 128 is out of range for int8
	case 14:
		x = float32(int64(nan)) // NaN is out of range for int64
	case 15:
		x = float32(gpu.V2(0, one*(1<<31)).IVec().Y) // 2.1474836e+09 is out of range for int32
	default:
		x = gpu.Sqrt(zero) + gpu.Pow(-3*one, 5*one) + gpu.Pow(zero, zero) + gpu.Smoothstep(one, zero, 0.5) + gpu.Atan2(zero, zero) + min(nan, one)
		x += float32(uint32(-0.5*one)) + float32(int32(one*(-1<<31))) + float32(int8(-128.5*one)) + float32(uint8(255.5*one))
	}
	d.Out = x
}

// FarLane reads a lane that no subgroup has.
//
//shader:compute 1
func FarLane(d *Data, id gpu.Invocation) {
	d.Out = id.SubgroupShuffleFloat32(1, 200*uint32(d.One))
}
