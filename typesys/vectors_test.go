package typesys

import (
	"testing"

	"github.com/shadergen/shadergen/internal/gputype"
)

func TestWhichOfTheUsersTypesAreVectorsAndMatrices(t *testing.T) {
	scope := check(t, `
		type Metres float32; type mat2 [4]float32; type mat2x3 [6]float32; type Matrix [16]float32; type Pose Matrix; type Material [4]float32
		var (
			a [3]Metres; b struct{ R, G, B, A uint32 }; c struct{ X, Y int32 "json:\"x\"" }; d Material
			e mat2; f mat2x3; g Pose; h [3][2]float32
			i [5]float32; j [16]float32; k [2]float64; l struct{ X float32; Y Metres }; m struct{ X, _ float32 }
			n struct{ X, Y float32 "shader:\"flat\"" }; o [2]Unorm8x4; p [2][2]int32; q Vertex
		)`).Scope()
	var names []string
	for name := 'a'; name <= 'q'; name++ {
		names = append(names, string(name))
	}
	expect(t, names, func(name string) []any {
		if k, n, ok := gputype.Vector(scope.Lookup(name).Type()); ok {
			return []any{name, k, n}
		}
		if cols, rows, ok := gputype.Matrix(scope.Lookup(name).Type()); ok {
			return []any{name, cols, "columns of", rows}
		}
		return []any{name}
	}, `
		a float32 3
		b uint32 4
		c int32 2
		d float32 4
		e 2 columns of 2
		f 3 columns of 2
		g 4 columns of 4
		h 3 columns of 2
		i
		j
		k
		l
		m
		n
		o
		p
		q`)
}
