package main

import (
	"fmt"
	"syscall/js"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// bindGroups returns the layout and the contents of each group, for stages that share a pointer to their resources.
func bindGroups(device js.Value, resources any, stages ...*shader.Module) (layouts, groups list, err error) {
	layout, err := shader.Merge(shader.WGSL, stages...)
	if err != nil {
		return nil, nil, err
	}
	bound := map[shader.Slot]shader.BoundSlot{}
	for _, m := range stages {
		var b shader.Bound
		if err := b.Bind(m, resources); err != nil {
			return nil, nil, err
		}
		slots, err := b.Slots(shader.WGSL, shader.HostInputs{})
		if err != nil {
			return nil, nil, err
		}
		for _, s := range slots {
			bound[s.Slot] = s
		}
	}
	for group := uint32(0); len(layout.Entries) > 0 && group <= layout.Entries[len(layout.Entries)-1].Slot.Group; group++ {
		slots, contents := list{}, list{}
		for _, e := range layout.Group(group) {
			if e.Stages == 0 {
				continue
			}
			slot := layoutEntry(e)
			if slot == nil || e.Binding.Count > 0 {
				return nil, nil, fmt.Errorf("%s: this example binds only buffers, samplers and single sampled textures", e.Binding.Field)
			}
			slots, contents = append(slots, slot), append(contents, object{"binding": e.Slot.Index, "resource": upload(device, bound[e.Slot])})
		}
		l := device.Call("createBindGroupLayout", object{"entries": slots})
		layouts, groups = append(layouts, l), append(groups, device.Call("createBindGroup", object{"layout": l, "entries": contents}))
	}
	return layouts, groups, nil
}

func layoutEntry(e shader.LayoutEntry) object {
	entry := object{"binding": e.Slot.Index, "visibility": int(e.Stages)}
	switch b := e.Binding; {
	case b.Kind == shader.UniformBuffer:
		entry["buffer"] = object{"type": "uniform"}
	case b.Kind == shader.StorageBuffer && b.Writable() && e.Stages&shader.InVertex == 0:
		entry["buffer"] = object{"type": "storage"}
	case b.Kind == shader.StorageBuffer:
		entry["buffer"] = object{"type": "read-only-storage"}
	case b.Kind == shader.SampledTexture:
		entry["texture"] = object{"sampleType": string(b.SampleType), "viewDimension": string(b.Dimension)}
	case b.Kind == shader.Sampler:
		entry["sampler"] = object{"type": string(b.SamplerType)}
	default:
		return nil
	}
	return entry
}

// upload returns the binding resource for a slot. A buffer is the field's memory as it lies.
func upload(device js.Value, s shader.BoundSlot) any {
	switch s.Binding.Kind {
	case shader.Sampler:
		return sampler(device, s.Sampler.Sampler)
	case shader.SampledTexture:
		return sampledTexture(device, s.Images[0]).Call("createView", object{"dimension": string(s.Binding.Dimension)})
	case shader.UniformBuffer:
		return object{"buffer": buffer(device, "UNIFORM", s.Bytes, s.Size)}
	}
	return object{"buffer": buffer(device, "STORAGE", s.Bytes, s.Size)}
}

// flags returns one usage, with those for copying, from GPUBufferUsage or GPUTextureUsage.
func flags(set, usage string) int {
	bits := js.Global().Get(set)
	return bits.Get(usage).Int() | bits.Get("COPY_SRC").Int() | bits.Get("COPY_DST").Int()
}

// toJS copies data into an array of whole words, no smaller than least.
func toJS(data []byte, least int) js.Value {
	array := js.Global().Get("Uint8Array").New((max(len(data), least) + 3) &^ 3)
	js.CopyBytesToJS(array, data)
	return array
}

func buffer(device js.Value, usage string, data []byte, least int) js.Value {
	array := toJS(data, least)
	b := device.Call("createBuffer", object{"size": array.Length(), "usage": flags("GPUBufferUsage", usage)})
	device.Get("queue").Call("writeBuffer", b, 0, array)
	return b
}

func texture(device js.Value, usage string, im *gpu.Image) js.Value {
	return device.Call("createTexture", object{
		"format": string(im.Format), "size": list{im.Width, im.Height, im.Depth},
		"sampleCount": im.Samples, "mipLevelCount": len(im.Levels), "usage": flags("GPUTextureUsage", usage),
	})
}

func sampledTexture(device js.Value, im *gpu.Image) js.Value {
	t := texture(device, "TEXTURE_BINDING", im)
	for level, texels := range im.Levels {
		width, height := max(im.Width>>level, 1), max(im.Height>>level, 1)
		device.Get("queue").Call("writeTexture", object{"texture": t, "mipLevel": level}, toJS(texels, 0),
			object{"bytesPerRow": width * im.Format.Size(), "rowsPerImage": height}, list{width, height, im.Depth})
	}
	return t
}

func sampler(device js.Value, s gpu.Sampler) js.Value {
	filters := [...]string{gpu.Linear: "linear", gpu.Nearest: "nearest"}
	wraps := [...]string{gpu.Repeat: "repeat", gpu.MirrorRepeat: "mirror-repeat", gpu.ClampToEdge: "clamp-to-edge"}
	return device.Call("createSampler", object{
		"magFilter": filters[s.Mag], "minFilter": filters[s.Min], "mipmapFilter": filters[s.Mip],
		"addressModeU": wraps[s.WrapU], "addressModeV": wraps[s.WrapV], "addressModeW": wraps[s.WrapW],
	})
}
