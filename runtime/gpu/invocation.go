package gpu

import (
	"math/bits"
	"unsafe"
)

// Invocation holds a compute shader's built-in inputs, and the operations that only that stage has.
//
// An Invocation made by hand is a subgroup of one, and its Barrier panics.
type Invocation struct {
	Global     UVec3  // within the dispatch
	Local      UVec3  // within the workgroup
	Group      UVec3  // the workgroup's place in the dispatch
	Groups     UVec3  // the size of the dispatch, in workgroups
	LocalIndex uint32 // Local as one number, with X varying fastest

	// A pointer keeps the struct to 64 bytes. At 72, copying it stalls the processor for longer than a small shader takes.
	cpu *computeRuntime
}

// A computeRuntime is one invocation of a workgroup that runtime/cpu is running.
type computeRuntime interface {
	Barrier()
	SubgroupSize() uint32
	// Subgroup returns what each lane passed to this call, and a bit for each lane that made it.
	Subgroup(x uint32) (values []uint32, active uint64)
}

// Attach is how runtime/cpu connects id to its workgroup. Shaders and their tests have no use for it.
func (id Invocation) Attach(cpu computeRuntime) Invocation {
	id.cpu = &cpu
	return id
}

// Barrier waits for the whole workgroup, and makes its earlier writes visible to all of it.
func (id Invocation) Barrier() {
	if id.cpu == nil {
		panic("gpu: Barrier on an Invocation made by hand; run the shader with runtime/cpu")
	}
	(*id.cpu).Barrier()
}

// SubgroupSize returns the number of lanes in a subgroup, which depends on the device.
func (id Invocation) SubgroupSize() uint32 {
	if id.cpu == nil {
		return 1
	}
	return (*id.cpu).SubgroupSize()
}

// SubgroupLane returns this invocation's place in its subgroup.
func (id Invocation) SubgroupLane() uint32 { return id.LocalIndex % id.SubgroupSize() }

// SubgroupElect reports whether this is the lowest active lane.
func (id Invocation) SubgroupElect() bool { return id.share(0).below(id.SubgroupLane()).active == 0 }

// SubgroupAll reports whether x is true in every active lane.
func (id Invocation) SubgroupAll(x bool) bool { return !id.SubgroupAny(!x) }

// SubgroupAny reports whether x is true in some active lane.
func (id Invocation) SubgroupAny(x bool) bool { return id.SubgroupBallot(x) != UVec4{} }

// SubgroupBallot returns a bit for each active lane in which x is true. Lane 0 is the lowest bit of X.
func (id Invocation) SubgroupBallot(x bool) UVec4 {
	s := id.share(Select[uint32](0, 1, x))
	var votes uint64
	for i, v := range s.values {
		votes |= uint64(v) << i & s.active
	}
	return UVec4{X: uint32(votes), Y: uint32(votes >> 32)}
}

// A subgroup is the bits of one value in each lane.
type subgroup struct {
	values []uint32
	active uint64
}

func (id Invocation) share(x uint32) subgroup {
	if id.cpu == nil {
		return subgroup{[]uint32{x}, 1}
	}
	values, active := (*id.cpu).Subgroup(x)
	return subgroup{values, active}
}

func (s subgroup) first() uint32              { return s.values[bits.TrailingZeros64(s.active)] }
func (s subgroup) below(lane uint32) subgroup { return subgroup{s.values, s.active & (1<<lane - 1)} }

// absent is what a lane that is not active gives, where a GPU gives any value. So that a test
// notices, it is a NaN as a float32, and as an integer unlikely to be right.
const absent = 0x7fffdead

func (s subgroup) at(lane uint32) uint32 {
	if s.active>>lane&1 == 0 {
		return absent
	}
	return s.values[lane]
}

// fold combines the active lanes' values, as Ts. With none it gives zero.
func fold[T float32 | int32 | uint32](s subgroup, op func(a, b T) T) (result T) {
	for rest := s.active; rest != 0; rest &= rest - 1 {
		x := *(*T)(unsafe.Pointer(&s.values[bits.TrailingZeros64(rest)]))
		if rest != s.active {
			x = op(result, x)
		}
		result = x
	}
	return result
}
