package corpus

import (
	"math/bits"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Lanes is for results that are the same for any size of subgroup from 4 to 64.
// Most are differences from what the lanes' numbers say that they should be.
type Lanes struct {
	In  []uint32
	Out [][32]uint32 `shader:"readwrite"`
}

func voters(id gpu.Invocation, vote bool) uint32 {
	ballot := id.SubgroupBallot(vote)
	return uint32(bits.OnesCount32(ballot.X) + bits.OnesCount32(ballot.Y))
}

//shader:compute 64
func SubgroupExchange(r *Lanes, id gpu.Invocation) {
	o, lane, size, k := &r.Out[id.Global.X], id.SubgroupLane(), id.SubgroupSize(), r.In[0]&0xff
	u, i, f := lane+k, -int32(lane+k), float32(lane+k)/2
	o[0] = uint32(mask(id.SubgroupElect() == (lane == 0), id.SubgroupAll(lane < size), id.SubgroupAll(lane != 2), id.SubgroupAny(lane == 3), id.SubgroupAny(u < k)))
	o[1], o[2] = id.SubgroupBallot(lane == 1 || lane == 3).X, voters(id, lane&1 == 0)*2-size
	o[3], o[4], o[5] = id.SubgroupFirstUint32(u), uint32(id.SubgroupFirstInt32(i)), uint32(id.SubgroupFirstFloat32(f)*2)
	o[6], o[7], o[8] = id.SubgroupBroadcastUint32(u, k&3), uint32(id.SubgroupBroadcastInt32(i, 2)), uint32(id.SubgroupBroadcastFloat32(f, 3)*2)
	other := size - 1 - lane
	o[9], o[10], o[11] = id.SubgroupShuffleUint32(u, other)-other, uint32(id.SubgroupShuffleInt32(i, other))+other, uint32(id.SubgroupShuffleFloat32(f, other)*2)-other
	o[12], o[13], o[14] = id.SubgroupShuffleXorUint32(u, 1)-(lane^1), uint32(id.SubgroupShuffleXorInt32(i, 2))+(lane^2), uint32(id.SubgroupShuffleXorFloat32(f, 3)*2)-(lane^3)
}

// SubgroupReductions reduces over the first four lanes of each subgroup, and hands the results to all.
//
//shader:compute 64
func SubgroupReductions(r *Lanes, id gpu.Invocation) {
	var o [32]uint32
	if lane := id.SubgroupLane(); lane < 4 {
		u := r.In[lane+8]
		i, f := int32(u), float32(u&15)+1
		o[0], o[1], o[2] = id.SubgroupSumUint32(u), uint32(id.SubgroupSumInt32(i)), uint32(id.SubgroupSumFloat32(f))
		o[3], o[4], o[5] = id.SubgroupProductUint32(u|1), uint32(id.SubgroupProductInt32(i&15-8|1)), uint32(id.SubgroupProductFloat32(f))
		o[6], o[7], o[8] = id.SubgroupMinUint32(u), uint32(id.SubgroupMinInt32(i)), uint32(id.SubgroupMinFloat32(f))
		o[9], o[10], o[11] = id.SubgroupMaxUint32(u), uint32(id.SubgroupMaxInt32(i)), uint32(id.SubgroupMaxFloat32(f))
		o[12], o[13], o[14] = id.SubgroupAndUint32(u|0xff00), id.SubgroupOrUint32(u&0xffff), id.SubgroupXorUint32(u)
		o[15], o[16], o[17] = id.SubgroupPrefixSumUint32(u), uint32(id.SubgroupPrefixSumInt32(i)), uint32(id.SubgroupPrefixSumFloat32(f))
	}
	for k, x := range o[:18] {
		r.Out[id.Global.X][k] = id.SubgroupShuffleUint32(x, id.Global.X&3)
	}
}

// SubgroupAfterLoop has all lanes together after a loop that they leave one by one.
//
//shader:compute 64
//case:feature reconvergence subgroups
func SubgroupAfterLoop(r *Lanes, id gpu.Invocation) {
	o, lap := &r.Out[id.Global.X], uint32(0)
	for {
		if lap >= r.In[id.Global.X]&3 {
			break
		}
		lap++
	}
	o[0], o[1] = voters(id, true)-id.SubgroupSize(), lap
}

// SubgroupBeforeBreak has together only the lanes that leave on one lap.
//
//shader:compute 64
//case:feature reconvergence subgroups
func SubgroupBeforeBreak(r *Lanes, id gpu.Invocation) {
	o, lap := &r.Out[id.Global.X], uint32(0)
	for {
		o[2] += uint32(bit(id.SubgroupAny(lap == 1))) // without a meeting on each lap, the CPU cannot tell the laps apart
		if lap >= (id.SubgroupLane()+r.In[0])&3 {
			o[0] = id.SubgroupSize() / id.SubgroupSumUint32(1)
			break
		}
		lap++
	}
	o[1] = id.SubgroupSize() / id.SubgroupSumUint32(1)
}
