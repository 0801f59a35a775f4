package scan

import "github.com/shadergen/shadergen/runtime/device"

// PrefixSum replaces each value by the sum of those before it.
func PrefixSum(dev device.Device, values []uint32) error {
	blocks := (len(values) + blockSize - 1) / blockSize
	if blocks == 0 {
		return nil
	}
	level := &Level{Values: values, Totals: make([]uint32, blocks)}
	if err := device.Dispatch(dev, ScanBlocksShader, level, device.Groups(blocks, 1, 1)); err != nil || blocks == 1 {
		return err
	}
	if err := PrefixSum(dev, level.Totals); err != nil {
		return err
	}
	return device.Dispatch(dev, AddTotalsShader, level, device.Groups(blocks, 1, 1))
}

// Sort puts keys in increasing order, from the lowest digit to the highest.
func Sort(dev device.Device, keys []uint32) error {
	blocks := (len(keys) + blockSize - 1) / blockSize
	if blocks == 0 {
		return nil
	}
	p := &Pass{Keys: keys, Sorted: make([]uint32, len(keys)), Offsets: make([]uint32, radix*blocks)}
	// The number of passes is even, so the last one writes to keys.
	for ; p.Shift < 32; p.Shift += digitBits {
		if err := device.Dispatch(dev, CountShader, p, device.Groups(blocks, 1, 1)); err != nil {
			return err
		}
		if err := PrefixSum(dev, p.Offsets); err != nil {
			return err
		}
		if err := device.Dispatch(dev, ScatterShader, p, device.Groups(blocks, 1, 1)); err != nil {
			return err
		}
		p.Keys, p.Sorted = p.Sorted, p.Keys
	}
	return nil
}
