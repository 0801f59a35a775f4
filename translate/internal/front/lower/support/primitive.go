// Package support holds, in Go, the operations that GPUs lack:
// complex numbers, strings, and Go's meaning of the functions in package math.
// It is compiled into shaders like any library, and never linked into a program.
package support

// The functions without a body are instructions, which package lower knows by name.

func Bits(x float32) uint32
func FromBits(b uint32) float32

func BitCount(x uint32) uint32
func BitReverse(x uint32) uint32
func HighestBit(x uint32) uint32
func LowestBit(x uint32) uint32
func MulHigh(x, y uint32) uint32

func Abs(x float32) float32
func Floor(x float32) float32
func Ceil(x float32) float32
func Trunc(x float32) float32
func RoundEven(x float32) float32
func Sqrt(x float32) float32
func Sin(x float32) float32
func Cos(x float32) float32
func Tan(x float32) float32
func Asin(x float32) float32
func Acos(x float32) float32
func Atan(x float32) float32
func Atan2(y, x float32) float32
func Sinh(x float32) float32
func Cosh(x float32) float32
func Tanh(x float32) float32
func Exp(x float32) float32
func Exp2(x float32) float32
func Log(x float32) float32
func Log2(x float32) float32
func Max(x, y float32) float32
func Pow(x, y float32) float32

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
