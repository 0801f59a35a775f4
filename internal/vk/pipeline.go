package vk

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxPipelines bounds the cache between jobs.
const maxPipelines = 64

// A pipeline is a cached VkPipeline, with the objects that it is made from.
type pipeline struct {
	scope
	handle
	key          [sha256.Size]byte
	sets         []handle
	layout, pass handle
}

// pipeline returns the pipeline for p and a description of the fixed state.
// If it is not in the cache, finish sets its handle.
func (d *Device) pipeline(p *program, state string, finish func(*pipeline, []stageInfo)) *pipeline {
	h := sha256.New()
	fmt.Fprintln(h, p.sets, p.push, state)
	for _, s := range p.stages {
		fmt.Fprintln(h, len(s.Module.SPIRV), s.Module.Target(shader.SPIRV).Entry, specEntries(s), s.Specs)
		h.Write(bytesOf(s.Module.SPIRV))
	}
	pl := &pipeline{scope: scope{d: d}, key: [sha256.Size]byte(h.Sum(nil))}

	if i := slices.IndexFunc(d.pipelines, func(old *pipeline) bool { return old.key == pl.key }); i >= 0 {
		pl = d.pipelines[i]
		d.pipelines = slices.Delete(d.pipelines, i, i+1)
	} else if err := try(func() { finish(pl, pl.prepare(p)) }); err != nil {
		pl.release()
		must(err)
	}
	d.pipelines = append(d.pipelines, pl)
	return pl
}

// trimPipelines evicts the least recently used. No commands may be pending.
func (d *Device) trimPipelines() {
	for len(d.pipelines) > maxPipelines {
		d.pipelines[0].release()
		d.pipelines = slices.Delete(d.pipelines, 0, 1)
	}
}

// prepare makes the layouts and the shader modules.
func (pl *pipeline) prepare(p *program) []stageInfo {
	d := pl.d
	for _, set := range p.sets {
		pl.sets = append(pl.sets, create(&pl.scope, "a descriptor set layout", d.CreateDescriptorSetLayout, d.DestroyDescriptorSetLayout,
			&setLayoutInfo{header: isSetLayout, count: count(set), bindings: first(set)}))
	}
	pl.layout = create(&pl.scope, "a pipeline layout", d.CreatePipelineLayout, d.DestroyPipelineLayout,
		&pipelineLayoutInfo{header: isPipelineLayout, setCount: count(pl.sets), sets: first(pl.sets), push: listOf(p.push)})

	var stages []stageInfo
	for _, s := range p.stages {
		m, code := s.Module, d.code(p, s.Module)
		stage := stageInfo{header: isStage, stage: stageBits[m.Stage], entry: cString(m.Target(shader.SPIRV).Entry)}
		stage.module = create(&pl.scope, "a shader module", d.CreateShaderModule, d.DestroyShaderModule,
			&shaderModuleInfo{header: isShaderModule, size: 4 * uint64(len(code)), code: &code[0]})
		if entries := specEntries(s); len(entries) > 0 {
			stage.specs = &specInfo{listOf(entries), 4 * uint64(len(s.Specs)), &s.Specs[0]}
		}
		stages = append(stages, stage)
	}
	return stages
}

func specEntries(s *job.Stage) []specEntry {
	var entries []specEntry
	for i, c := range s.Module.Specs {
		if c.Used {
			entries = append(entries, specEntry{id: c.ID, offset: 4 * uint32(i), size: 4})
		}
	}
	return entries
}
