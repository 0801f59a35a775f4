package vk

import (
	"fmt"
	"time"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Dispatch runs j, waits for it, and writes the results to its resources.
func (d *Device) Dispatch(j *job.Dispatch) error {
	if err := j.Validate(); err != nil {
		return err
	}
	return d.run(j.Module.Name, func(f *frame) {
		f.bindCompute(j)
		f.dispatch(j)
	})
}

// Time runs j once to warm up and then repeats times, each run on the results
// of the last. It returns the mean time of those by the device's clock, which
// leaves out compiling and copying. It does not change j's resources.
func (d *Device) Time(j *job.Dispatch, repeats int) (time.Duration, error) {
	if err := j.Validate(); err != nil {
		return 0, err
	}
	if repeats < 1 {
		return 0, fmt.Errorf("cannot time %d dispatches", repeats)
	}
	if d.timestampBits == 0 {
		return 0, fmt.Errorf("%s has no timestamps", d.name)
	}
	var stamps [2]uint64
	err := d.run(j.Module.Name, func(f *frame) {
		const timestamps, wait64 = 2, 3
		pool := create(&f.scope, "a query pool", d.CreateQueryPool, d.DestroyQueryPool, &queryPoolInfo{header: isQueryPool, kind: timestamps, count: 2})
		d.CmdResetQueryPool(f.cmd, pool, 0, 2)
		f.bindCompute(j)
		for query, runs := range []int{1, repeats} {
			for range runs {
				f.dispatch(j)
				f.barrier()
			}
			d.CmdWriteTimestamp(f.cmd, stageBottom, pool, uint32(query))
		}
		f.readBacks, f.results = nil, []func(){func() {
			d.check("reading timestamps", d.GetQueryPoolResults(d.device, pool, 0, 2, 16, &stamps[0], 8, wait64))
		}}
	})
	ticks := (stamps[1] - stamps[0]) & (1<<d.timestampBits - 1)
	return time.Duration(float64(ticks) * float64(d.limits.timestampPeriod) / float64(repeats)), err
}

func (f *frame) bindCompute(j *job.Dispatch) {
	d, size := f.d, j.Module.WorkgroupSize
	for i := range 3 {
		within("the number of workgroups", j.Groups[i], d.limits.groupCount[i])
		within("the workgroup size", size[i], d.limits.groupSize[i])
	}
	within("the invocations in a workgroup", uint64(size[0])*uint64(size[1])*uint64(size[2]), d.limits.groupInvocations)
	within("the bytes of workgroup memory", j.Module.SharedSize, d.limits.sharedSize)

	p := f.load([]*job.Stage{&j.Stage}, []shader.HostInputs{j.HostInputs()})
	d.checkDescriptors(p, 0)
	pl := d.pipeline(p, "", func(pl *pipeline, stages []stageInfo) {
		info := &computePipelineInfo{header: isCompute, stage: stages[0], layout: pl.layout}
		r := d.CreateComputePipelines(d.device, 0, 1, info, 0, &pl.handle)
		pl.own("a pipeline", r, pl.handle, d.DestroyPipeline)
	})
	f.bind(bindCompute, pl, p)
}

func (f *frame) dispatch(j *job.Dispatch) {
	if min(j.Groups[0], j.Groups[1], j.Groups[2]) > 0 {
		f.d.CmdDispatch(f.cmd, j.Groups[0], j.Groups[1], j.Groups[2])
	}
}
