package reduce

import "github.com/shadergen/shadergen/runtime/device"

// Summarize returns the Stats of values.
func Summarize(dev device.Device, values []uint32) (Stats, error) {
	// Several values for each invocation pay for the barriers that follow.
	const perInvocation, maxGroups = 16, 1024
	groups := min(max(len(values)/(groupSize*perInvocation), 1), maxGroups)

	total := empty
	err := device.Dispatch(dev, ReduceShader, &Reduction{Values: values, Total: &total}, device.Groups(groups, 1, 1))
	return total, err
}
