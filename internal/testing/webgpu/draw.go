package webgpu

import (
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A draw is the rest of a render pipeline, its pass and its one call.
type draw struct {
	VertexLayouts []dictionary `json:"vertexLayouts"`
	Vertices      [][]byte     `json:"vertices"`
	Indices       []byte       `json:"indices,omitempty"`
	Arguments     []int        `json:"arguments"` // of draw or drawIndexed
	Primitive     dictionary   `json:"primitive"`
	Samples       int          `json:"samples"`
	Color         []*target    `json:"color"`
	Depth         *target      `json:"depth"`
}

type target struct {
	Texture    int        `json:"texture"`
	Layer      int        `json:"layer"`
	State      dictionary `json:"state"`      // for the pipeline
	Attachment dictionary `json:"attachment"` // for the pass, but for its view
}

var (
	topologies = [...]string{shader.Triangles: "triangle-list", shader.TriangleStrip: "triangle-strip", shader.Lines: "line-list", shader.Points: "point-list"}
	cullModes  = [...]string{shader.CullNone: "none", shader.CullBack: "back", shader.CullFront: "front"}
	factors    = [...]string{
		shader.Zero: "zero", shader.One: "one",
		shader.SrcColor: "src", shader.OneMinusSrcColor: "one-minus-src", shader.SrcAlpha: "src-alpha", shader.OneMinusSrcAlpha: "one-minus-src-alpha",
		shader.DstColor: "dst", shader.OneMinusDstColor: "one-minus-dst", shader.DstAlpha: "dst-alpha", shader.OneMinusDstAlpha: "one-minus-dst-alpha",
		shader.Src1Color: "src1", shader.OneMinusSrc1Color: "one-minus-src1", shader.Src1Alpha: "src1-alpha", shader.OneMinusSrc1Alpha: "one-minus-src1-alpha",
	}
)

func (r *request) describeDraw(d *job.Draw) (err error) {
	out := &draw{
		VertexLayouts: []dictionary{}, Vertices: [][]byte{}, Color: make([]*target, len(d.Color)), Samples: d.Frame().Samples,
		Arguments: []int{d.Count, d.Instances, d.First, d.FirstInstance},
		Primitive: dictionary{"topology": topologies[d.Topology], "cullMode": cullModes[d.Cull]},
	}
	if r.Draw = out; d.Indices != nil {
		out.Indices, out.Arguments = padded(shader.Vertices(d.Indices).Bytes, 0), []int{d.Count, d.Instances, d.First, d.BaseVertex, d.FirstInstance}
		if d.Topology == shader.TriangleStrip {
			out.Primitive["stripIndexFormat"] = "uint32"
		}
	}
	for i, b := range d.Vertex.Module.VertexBuffers {
		attributes := []dictionary{}
		for _, a := range b.Attributes {
			attributes = append(attributes, dictionary{"shaderLocation": a.Location, "format": a.Format, "offset": a.Offset})
		}
		out.VertexLayouts = append(out.VertexLayouts, dictionary{"arrayStride": b.Stride, "stepMode": b.Step, "attributes": attributes})
		out.Vertices = append(out.Vertices, padded(d.Vertices[i].Bytes, 0))
	}
	for i, c := range d.Color {
		if c.Image == nil {
			continue
		}
		if out.Color[i], err = r.colorTarget(c, d.Writes(i)); err != nil {
			return err
		}
	}
	if d.Depth.Image != nil {
		out.Depth, err = r.depthTarget(d.Depth)
	}
	return err
}

func (r *request) target(img *gpu.Image, layer int, attachment dictionary) (*target, error) {
	i, err := r.texture(img, img.Format, shader.Dim2DArray)
	if err != nil {
		return nil, err
	}
	r.Textures[i].Target, r.Textures[i].Written = true, true
	return &target{Texture: i, Layer: layer, State: dictionary{"format": img.Format}, Attachment: attachment}, nil
}

func (r *request) colorTarget(c shader.ColorTarget, written bool) (*target, error) {
	t, err := r.target(c.Image, c.Layer, dictionary{"loadOp": "load", "storeOp": "store"})
	if err != nil {
		return nil, err
	}
	if v := c.Clear; v != nil {
		t.Attachment["loadOp"], t.Attachment["clearValue"] = "clear", []float32{v.X, v.Y, v.Z, v.W}
	}
	if b := c.Blend; b != nil {
		t.State["blend"] = dictionary{
			"color": dictionary{"srcFactor": factors[b.Src], "dstFactor": factors[b.Dst]},
			"alpha": dictionary{"srcFactor": factors[b.SrcAlpha], "dstFactor": factors[b.DstAlpha]},
		}
	}
	if !written {
		t.State["writeMask"] = 0
	}
	return t, nil
}

func (r *request) depthTarget(d shader.DepthTarget) (*target, error) {
	t, err := r.target(d.Image, d.Layer, dictionary{"depthLoadOp": "load", "depthStoreOp": "store"})
	if err != nil {
		return nil, err
	}
	if d.Clear != nil {
		t.Attachment["depthLoadOp"], t.Attachment["depthClearValue"] = "clear", *d.Clear
	}
	t.State["depthWriteEnabled"], t.State["depthCompare"] = !d.ReadOnly, comparisons[d.Compare]
	return t, nil
}
