package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Components holds vectors whose components different invocations write.
type Components struct {
	Wide   []gpu.Vec4  `shader:"readwrite"`
	Narrow []gpu.IVec3 `shader:"readwrite"`
	Frames []struct {
		Turn gpu.Mat2
		Pair gpu.UVec2
	} `shader:"readwrite"`
	Tile  [16]gpu.Vec3 `shader:"workgroup"`
	Flags gpu.BVec2    `shader:"workgroup"`
}

// NeighbourComponents is free of races only if a store to one component leaves the others alone.
//
//shader:compute 64
//case:feature buffer-layout workgroup-memory
func NeighbourComponents(r *Components, id gpu.Invocation) {
	i, x := id.LocalIndex/4, float32(id.LocalIndex)
	switch id.LocalIndex % 4 {
	case 0:
		r.Wide[i].X, r.Narrow[i].Z, r.Frames[i].Turn[1].X, r.Tile[i].Y = x, int32(i), x, x
	case 1:
		r.Wide[i].Y, r.Narrow[i].X, r.Frames[i].Turn[1].Y, r.Tile[i].Z = x, -1, -x, -x
	case 2:
		r.Wide[i].Z += x
		r.Frames[i].Pair.Y, r.Frames[i].Turn[0] = i, gpu.V2(x, 1)
	}
	if id.LocalIndex == 7 {
		r.Flags.Y = true
	}
	id.Barrier()
	if r.Flags.Any() {
		id.Barrier()
		if id.LocalIndex%4 == 3 {
			r.Wide[16+i] = r.Tile[i].Extend(r.Frames[i].Turn.MulVec(r.Wide[i].XY()).Y)
		}
	}
}
