package corpus

import (
	"slices"
	"sync"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var (
	bootSquares [16]int32
	bootSums    = []int32{100}
	bootBest    *int32
	bootSteps   = int32(2)
)

func fillSquares() {
	for i := range bootSquares {
		bootSquares[i] = int32(i*i) + bootSteps
	}
}

func init() {
	fillSquares()
	bootSteps++
}

func init() {
	for x := range slices.Values(bootSquares[:7]) {
		bootSums = append(bootSums, bootSums[len(bootSums)-1]+x*bootSteps)
	}
	bootSquares[0], bootBest = -1, &bootSquares[9]
}

// FilledByInit reads what two init functions leave, in their order.
//
//shader:compute 256
func FilledByInit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1], o[2], o[3] = bootSquares[a&15], bootSums[b&7], *bootBest, bootSteps
	if bootBest == &bootSquares[a&15] {
		o[4] = 1
	}
}

var (
	cubesOnce  sync.Once
	lazyCubes  []int32
	lazyOdds   [8]int32
	ensureOdds = sync.OnceFunc(func() {
		for i := range lazyOdds {
			lazyOdds[i] = int32(2*i+1) + cubeOf(int32(i))
		}
	})
	lazyPowers = sync.OnceValue(func() *[8]int32 {
		powers := &[8]int32{1}
		for i := 1; i < len(powers); i++ {
			powers[i] = 3 * powers[i-1]
		}
		return powers
	})
	lazyPair = sync.OnceValues(func() (int32, []int32) { return 7, []int32{4, 5} })
)

var lazyHolder struct {
	sync.Once
	table [4]int32
}

func cubeOf(i int32) int32 {
	cubesOnce.Do(func() {
		for n := range int32(8) {
			lazyCubes = append(lazyCubes, n*n*n)
		}
	})
	return lazyCubes[i&7]
}

// FilledOnce reads tables that Go fills on their first use.
//
//shader:compute 256
func FilledOnce(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	ensureOdds()
	n, pair := lazyPair()
	lazyHolder.Do(func() { lazyHolder.table[2] = 5 })
	o[4] = lazyHolder.table[a&3]
	o[0], o[1], o[2], o[3] = lazyOdds[b&7], cubeOf(a), lazyPowers()[a&7], n+pair[b&1]
}
