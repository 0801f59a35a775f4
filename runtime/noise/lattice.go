package noise

import "github.com/shadergen/shadergen/runtime/gpu"

// A key names a point of the lattice. It is linear in the coordinates, so a neighbour's key costs one addition.
type key uint32

// What a step along each axis adds to a key. They are 2³² over the first three powers of the
// root of x⁴ = x + 1, made odd, which keeps points with the same key far apart.
const (
	stepX = 0xd1b54a33
	stepY = 0xabc98389
	stepZ = 0x8cb92ba7
)

// key2 takes whole coordinates.
func key2(cell gpu.Vec2) key { return key(int32(cell.X))*stepX + key(int32(cell.Y))*stepY }

func key3(cell gpu.Vec3) key { return key2(cell.XY()) + key(int32(cell.Z))*stepZ }

// hash is the finalizer of MurmurHash3, offset so that the origin does not give zero.
func (k key) hash() int32 {
	h := k + 0x9e3779b9
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return int32(h ^ h>>16)
}

// value lies in [-1, 1).
func (k key) value() float32 { return float32(k.hash()>>8) / (1 << 23) }

// The components of a point lie within ±extent.
const (
	extent2 = 1 << 15
	extent3 = 1 << 9
)

// point2 cuts the hash into signed fields. Each is made odd, so that they centre on zero and never are zero.
func (k key) point2() gpu.Vec2 {
	h := k.hash()
	return gpu.IV2(h>>16|1, h<<16>>16|1).Vec()
}

func (k key) point3() gpu.Vec3 {
	h := k.hash()
	return gpu.IV3(h>>22|1, h<<10>>22|1, h<<20>>22|1).Vec()
}

// ramp2 is the height, at an offset from the lattice point, of a plane through it with slope 1.
func (k key) ramp2(offset gpu.Vec2) float32 { return k.point2().Normalize().Dot(offset) }

func (k key) ramp3(offset gpu.Vec3) float32 { return k.point3().Normalize().Dot(offset) }
