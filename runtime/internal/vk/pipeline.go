package vk

import (
	"slices"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxPipelines bounds the cache between batches.
const maxPipelines = 64

// A pipeline is a cached VkPipeline, with the objects that it is made from.
type pipeline struct {
	scope
	handle
	key    string
	sets   []handle
	layout handle
	frames int // that use it
}

// pipeline returns the pipeline for p, the stages' specialization constants and the bytes of
// any other state. If it is not in the cache, finish sets its handle.
func (f *frame) pipeline(p *program, stages []*hal.Stage, state []byte, finish func(*pipeline, []stageInfo)) *pipeline {
	key := append(make([]byte, 0, 256), p.digest[:]...)
	for _, s := range stages {
		key = append(key, bytesOf(s.Specs)...)
	}
	key = append(key, state...)
	if pl := f.pipelines[string(key)]; pl != nil {
		return pl
	}

	d := f.d
	pl := &pipeline{scope: scope{d: d}, key: string(key)}
	if i := slices.IndexFunc(d.pipelines, func(old *pipeline) bool { return old.key == pl.key }); i >= 0 {
		pl = d.pipelines[i]
		d.pipelines = slices.Delete(d.pipelines, i, i+1)
	} else if err := try(func() { finish(pl, pl.prepare(p, stages)) }); err != nil {
		pl.release()
		must(err)
	}
	d.pipelines, f.pipelines[pl.key] = append(d.pipelines, pl), pl
	pl.frames++
	f.onRelease(func() { pl.frames-- })
	return pl
}

// trimPipelines evicts the least recently used of those that no frame uses.
func (d *Device) trimPipelines() {
	excess := len(d.pipelines) - maxPipelines
	d.pipelines = slices.DeleteFunc(d.pipelines, func(pl *pipeline) bool {
		if excess <= 0 || pl.frames > 0 {
			return false
		}
		pl.release()
		excess--
		return true
	})
}

// prepare makes the layouts and the shader modules.
func (pl *pipeline) prepare(p *program, bound []*hal.Stage) []stageInfo {
	d := pl.d
	for _, set := range p.sets {
		pl.sets = append(pl.sets, create(&pl.scope, "a descriptor set layout", d.CreateDescriptorSetLayout, d.DestroyDescriptorSetLayout,
			&setLayoutInfo{header: isSetLayout, count: count(set), bindings: first(set)}))
	}
	pl.layout = create(&pl.scope, "a pipeline layout", d.CreatePipelineLayout, d.DestroyPipelineLayout,
		&pipelineLayoutInfo{header: isPipelineLayout, setCount: count(pl.sets), sets: first(pl.sets), push: listOf(p.push)})

	var stages []stageInfo
	for _, s := range bound {
		m, code := s.Module, d.code(p, s.Module)
		stage := stageInfo{header: isStage, stage: stageBits[m.Stage], entry: cString(m.Target(shader.SPIRV).Entry)}
		stage.module = create(&pl.scope, "a shader module", d.CreateShaderModule, d.DestroyShaderModule,
			&shaderModuleInfo{header: isShaderModule, size: 4 * uint64(len(code)), code: &code[0]})
		if entries := specEntries(m); len(entries) > 0 {
			stage.specs = &specInfo{listOf(entries), 4 * uint64(len(s.Specs)), &s.Specs[0]}
		}
		stages = append(stages, stage)
	}
	return stages
}

func specEntries(m *shader.Module) []specEntry {
	var entries []specEntry
	for i, c := range m.Specs {
		if c.Used {
			entries = append(entries, specEntry{id: c.ID, offset: 4 * uint32(i), size: 4})
		}
	}
	return entries
}
