package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// Tile is the side of the square workgroups.
const Tile = 16

// Matrices holds C = A × B, all N by N and row-major. N is a multiple of Tile.
type Matrices struct {
	N      uint32 `shader:"push"`
	A, B   []float32
	C      []float32           `shader:"readwrite"`
	TA, TB [Tile][Tile]float32 `shader:"workgroup"`
}

// MatMul multiplies matrices a tile at a time.
//
//shader:compute Tile Tile
func MatMul(m *Matrices, id gpu.Invocation) {
	row, col, x, y := id.Global.Y, id.Global.X, id.Local.X, id.Local.Y
	var sum float32
	for t := uint32(0); t < m.N; t += Tile {
		m.TA[y][x] = m.A[row*m.N+t+x]
		m.TB[y][x] = m.B[(t+y)*m.N+col]
		id.Barrier()
		for k := range Tile {
			sum += m.TA[y][k] * m.TB[k][x]
		}
		id.Barrier()
	}
	m.C[row*m.N+col] = sum
}
