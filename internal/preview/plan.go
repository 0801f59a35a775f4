package preview

import (
	"fmt"
	"math"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
)

const (
	sliceLength = 4   // of every slice that the page binds
	mostFields  = 256 // in one buffer; the rest of it is zero
)

// A plan is all that the page needs to draw a fragment shader on one target.
type plan struct {
	Entry    string               `json:"entry"`
	Vertex   string               `json:"vertex"` // the code of the stage before
	Buffers  []buffer             `json:"buffers"`
	Handles  []handle             `json:"handles"`
	Pairs    []shader.SamplerPair `json:"pairs"` // Texture and Sampler index Handles
	Specs    []spec               `json:"specs"`
	Location uint32               `json:"location"` // of the colour to show
	Channels uint32               `json:"channels"`
	Depth    bool                 `json:"depth"` // the shader writes one
}

// A handle is a texture or a sampler.
type handle struct {
	Slot shader.Slot `json:"slot"`
	shader.Binding
}

type spec struct {
	field
	ID    uint32 `json:"id"`
	Macro string `json:"macro"`
}

func newPlan(m *shader.Module, target shader.Target) (*plan, error) {
	info := m.Target(target)
	p := &plan{Entry: info.Entry}
	if err := p.chooseOutput(m); err != nil {
		return nil, err
	}
	var err error
	if p.Vertex, err = vertexStage(m, target); err != nil {
		return nil, err
	}
	lengths, handles := make([]int, len(m.Bindings)), map[int]int{-1: -1}
	for i, b := range m.Bindings {
		switch {
		case !b.Used:
		case b.Kind == shader.UniformBuffer || b.Kind == shader.StorageBuffer:
			p.Buffers, lengths[i] = append(p.Buffers, newBuffer(b, info.Slots[i])), sliceLength
		default:
			handles[i], p.Handles = len(p.Handles), append(p.Handles, handle{info.Slots[i], b})
		}
	}
	for _, pair := range info.Pairs {
		pair.Texture, pair.Sampler = handles[pair.Texture], handles[pair.Sampler]
		p.Pairs = append(p.Pairs, pair)
	}
	if m.Push.Used {
		push := uniform(*info.Push, m.Push.Size)
		for _, f := range m.Push.Fields {
			push.add(f.Name, f.Type, f.Offset)
		}
		p.Buffers = append(p.Buffers, push)
	}
	if info.Host.Size > 0 {
		host := uniform(info.Host.Slot, info.Host.Size)
		host.Fixed = info.Host.Fill(shader.HostInputs{Lengths: lengths})
		p.Buffers = append(p.Buffers, host)
	}
	for i, c := range m.Specs {
		if c.Used {
			f := newField(c.Name, c.Kind, 1, 0)
			f.Role = "" // each change makes a new pipeline, so it cannot follow the clock
			if c.Default != 0 {
				f.Start[0] = defaultOf(c)
			}
			p.Specs = append(p.Specs, spec{f, c.ID, info.SpecNames[i]})
		}
	}
	return p, nil
}

func defaultOf(c shader.SpecConstant) float64 {
	switch c.Kind {
	case shader.Float32:
		return float64(math.Float32frombits(c.Default))
	case shader.Int32:
		return float64(int32(c.Default))
	}
	return float64(c.Default)
}

// chooseOutput picks the first colour that is made of floats.
func (p *plan) chooseOutput(m *shader.Module) error {
	for _, v := range m.Outputs.Variables {
		kind, n := components(v.Type)
		p.Depth = p.Depth || strings.HasPrefix(string(v.Builtin), string(shader.Depth))
		if v.Builtin == "" && v.BlendSource == 0 && kind == shader.Float32 && (p.Channels == 0 || v.Location < p.Location) {
			p.Location, p.Channels = v.Location, n
		}
	}
	if p.Channels == 0 {
		return fmt.Errorf("%s returns no colour of floats, so there is nothing to show", m.Name)
	}
	return nil
}

// components returns the kind and the number of the scalars in a scalar or a vector.
func components(t *shader.Type) (shader.Kind, uint32) {
	if t.Kind == shader.Vector {
		return t.Elem.Kind, t.Len
	}
	return t.Kind, 1
}
