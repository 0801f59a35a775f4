package intrinsic

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// The adapters here turn the functions of runtime/gpu into Evals.

type evalFunc = func(args [][]uint64, n int) []uint64

func float(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

func floats(n int, xs ...float32) []uint64 {
	out := make([]uint64, n)
	for i := range out {
		out[i] = uint64(math.Float32bits(xs[i]))
	}
	return out
}

// words applies f to each lane, repeating the last operand for those that are absent.
func words(f func(x, y, z uint32) uint32) evalFunc {
	return func(args [][]uint64, n int) []uint64 {
		out := make([]uint64, n)
		y, z := args[min(1, len(args)-1)], args[len(args)-1]
		for i := range out {
			out[i] = uint64(f(uint32(args[0][i]), uint32(y[i]), uint32(z[i])))
		}
		return out
	}
}

func word1(f func(uint32) uint32) evalFunc {
	return words(func(x, _, _ uint32) uint32 { return f(x) })
}

func float3(f func(x, y, z float32) float32) evalFunc {
	return words(func(x, y, z uint32) uint32 {
		return math.Float32bits(f(math.Float32frombits(x), math.Float32frombits(y), math.Float32frombits(z)))
	})
}

func float2(f func(x, y float32) float32) evalFunc {
	return float3(func(x, y, _ float32) float32 { return f(x, y) })
}

func float1(f func(float32) float32) evalFunc {
	return float3(func(x, _, _ float32) float32 { return f(x) })
}

// vec4 pads a scalar or a shorter vector with zeros, which the geometric functions ignore.
func vec4(v []uint64) gpu.Vec4 {
	var c [4]uint64
	copy(c[:], v)
	return gpu.V4(float(c[0]), float(c[1]), float(c[2]), float(c[3]))
}

func geometric(f func(a, b gpu.Vec4, c float32) gpu.Vec4) evalFunc {
	return func(args [][]uint64, n int) []uint64 {
		r := f(vec4(args[0]), vec4(args[min(1, len(args)-1)]), float(args[len(args)-1][0]))
		return floats(n, r.X, r.Y, r.Z, r.W)
	}
}

// product multiplies a column-major matrix by a vector or by another matrix.
func product(args [][]uint64, n int) []uint64 {
	a, b := args[0], args[1]
	inner := int(math.Round(math.Sqrt(float64(len(a) * len(b) / n))))
	height := len(a) / inner
	out := make([]float32, n)
	for i := range out {
		for k := range inner {
			out[i] += float(a[k*height+i%height]) * float(b[i/height*inner+k])
		}
	}
	return floats(n, out...)
}

func transpose(cols int) evalFunc {
	return func(args [][]uint64, n int) []uint64 {
		out := make([]uint64, n)
		for i := range out {
			out[i] = args[0][i%cols*(n/cols)+i/cols]
		}
		return out
	}
}

func pack[P ~uint32](f func(gpu.Vec4) P) evalFunc {
	return func(args [][]uint64, _ int) []uint64 { return []uint64{uint64(f(vec4(args[0])))} }
}

func pack2[P ~uint32](f func(gpu.Vec2) P) evalFunc {
	return pack(func(v gpu.Vec4) P { return f(gpu.V2(v.X, v.Y)) })
}

func unpack[P ~uint32](f func(P) gpu.Vec4) evalFunc {
	return func(args [][]uint64, n int) []uint64 {
		v := f(P(args[0][0]))
		return floats(n, v.X, v.Y, v.Z, v.W)
	}
}

func unpack2[P ~uint32](f func(P) gpu.Vec2) evalFunc {
	return unpack(func(p P) gpu.Vec4 { v := f(p); return gpu.V4(v.X, v.Y, 0, 0) })
}
