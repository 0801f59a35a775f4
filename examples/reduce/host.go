package reduce

import (
	"context"

	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/kernels"
)

// Summarize returns the Stats of values. All that lies between them stays on the device.
func Summarize(dev device.Device, values []uint32) (total Stats, err error) {
	b := device.NewBatch(dev)
	each := device.Temp[Stats](b, len(values))
	device.Dispatch(b, DescribeShader, &Numbers{values, each}, device.Elements(len(values)))
	kernels.ReduceWith(b, MergeShader, &total, each)
	err = b.Run(context.Background())
	return total, err
}
