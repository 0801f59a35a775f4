package kernels_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/kernels"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

func onBoth(t *testing.T, test func(*testing.T, device.Device)) {
	t.Run("cpu", func(t *testing.T) { test(t, new(cpu.Device)) })
	t.Run("vulkan", func(t *testing.T) {
		toolchain.Need(t, toolchain.ValidationLayer)
		dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)), vulkan.WithValidation())
		toolchain.Check(t, err)
		test(t, dev)
		toolchain.Check(t, dev.Close())
	})
}

// noise returns whole numbers that are small enough for sums of floats to be exact. Those below zero wrap as a uint32.
func noise[T kernels.Number](n int) []T {
	r, values := rand.New(rand.NewPCG(1, uint64(n))), make([]T, n)
	for i := range values {
		values[i] = T(r.Int32N(2001) - 1000)
	}
	return values
}

func checkNumbers[T kernels.Number](t *testing.T, dev device.Device, least, greatest T, sizes ...int) {
	for op, identity := range map[kernels.Op]T{kernels.Add: 0, kernels.Min: greatest, kernels.Max: least} {
		for _, n := range sizes {
			values, want, sum := noise[T](n), make([]T, n), identity
			for i, v := range values {
				want[i], sum = sum, [...]T{kernels.Add: sum + v, kernels.Min: min(sum, v), kernels.Max: max(sum, v)}[op]
			}
			var total T
			if err := kernels.Reduce(dev, op, &total, values); err != nil || total != sum {
				t.Errorf("operation %d on %d of %T: reduced to %v, %v; want %v", op, n, sum, total, err, sum)
			}
			if err := kernels.Scan(dev, op, values); err != nil || !slices.Equal(values, want) {
				t.Errorf("operation %d on %d of %T: the scan is wrong, or: %v", op, n, sum, err)
			}
		}
	}
}

func TestReduceAndScan(t *testing.T) {
	type metres float32
	onBoth(t, func(t *testing.T, dev device.Device) {
		checkNumbers[uint32](t, dev, 0, math.MaxUint32, 0, 1, 1024, 1025)
		checkNumbers[int32](t, dev, math.MinInt32, math.MaxInt32, 0, 3000)
		checkNumbers(t, dev, metres(math.Inf(-1)), metres(math.Inf(1)), 0, 3000)
	})
}

func TestThreeLevels(t *testing.T) {
	onBoth(t, func(t *testing.T, dev device.Device) {
		values, err := device.NewBufferFrom(dev, slices.Repeat([]uint32{3}, 1<<20+5))
		toolchain.Check(t, err)
		defer values.Free()
		b, total := device.NewBatch(dev), uint32(0)
		kernels.Reduce(b, kernels.Add, &total, values.Slice())
		kernels.Scan(b, kernels.Add, values.Slice())
		toolchain.Check(t, b.Run(t.Context()))
		sums, err := values.Read(t.Context())
		toolchain.Check(t, err)
		for i, sum := range append(sums, total) {
			if sum != 3*uint32(i) {
				t.Fatalf("sum %d is %d", i, sum)
			}
		}
	})
}

func checkSort[K kernels.Number](t *testing.T, dev device.Device, keys []K) {
	type value struct {
		Index int32
		Key   K
	}
	values := make([]value, len(keys))
	for i, k := range keys {
		values[i] = value{int32(i), k}
	}
	want, alone := slices.Clone(values), slices.Clone(keys)
	slices.SortStableFunc(want, func(a, b value) int { return cmp.Compare(a.Key, b.Key) })
	toolchain.Check(t, kernels.SortPairs(dev, keys, values))
	toolchain.Check(t, kernels.Sort(dev, alone))
	for i, w := range want {
		if values[i].Index != w.Index || fmt.Sprint(values[i].Key, keys[i], alone[i]) != fmt.Sprint(w.Key, w.Key, w.Key) {
			t.Fatalf("place %d of %d has %v with %v, and alone %v; want %v", i, len(keys), keys[i], values[i], alone[i], w)
		}
	}
}

func TestSort(t *testing.T) {
	inf, nan := float32(math.Inf(1)), float32(math.NaN())
	onBoth(t, func(t *testing.T, dev device.Device) {
		checkSort(t, dev, noise[uint32](1500))
		checkSort(t, dev, append(noise[int32](300), math.MinInt32, math.MaxInt32))
		checkSort(t, dev, append(noise[float32](300), 0, inf, nan, -1/inf, -inf, -nan, 1e-40, 0, -1e-40))
		checkSort(t, dev, []uint32{7})
		checkSort[uint32](t, dev, nil)
	})
}

// TestOrderIsKept composes maps, which gives another result in any other order.
func TestOrderIsKept(t *testing.T) {
	onBoth(t, func(t *testing.T, dev device.Device) {
		maps, want, sum := make([]affine, 2500), make([]affine, 2500), identity
		for i, v := range noise[uint32](len(maps)) {
			maps[i] = affine{v | 1, uint64(i) << 30}
			want[i], sum = sum, sum.then(maps[i])
		}
		var total affine
		if err := kernels.ReduceWith(dev, composeShader, &total, maps); err != nil || total != sum {
			t.Errorf("reduced to %v, %v; want %v", total, err, sum)
		}
		if err := kernels.ScanWith(dev, composeEachShader, maps); err != nil || !slices.Equal(maps, want) {
			t.Errorf("the scan is wrong, or: %v", err)
		}
	})
}

func TestMisuse(t *testing.T) {
	dev, narrow := new(cpu.Device), composeShader
	narrow.WorkgroupSize[0] = 64
	for want, err := range map[string]error{
		"unknown operation 9":  kernels.Scan(dev, 9, []int32{1}),
		"is nil":               kernels.Reduce(dev, kernels.Add, nil, []int32{1}),
		"kernels.GroupSize":    kernels.ReduceWith(dev, narrow, new(affine), nil),
		"2 keys have 1 values": kernels.SortPairs(dev, []int32{2, 1}, []int32{1}),
		"not a multiple of 4":  kernels.SortPairs(dev, []int32{2, 1}, []uint16{1, 2}),
		"cannot hold a string": kernels.SortPairs(dev, []int32{2, 1}, []string{"b", "a"}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
