package pbr

import (
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Render draws the scene from the sun, for its shadows, and then from the eye.
func Render(dev device.Device, width, height int) (*gpu.Image, error) {
	const shadowSize, samples = 1024, 4
	batches := garden()

	sunView := gpu.LookAt(sunDir.Scale(12), gpu.V3(0, 0.5, 0), up)
	frame := Frame{Sun: Sun{
		ViewProj:   gpu.Ortho(-6, 6, -5, 5, 1, 30).Mul(sunView),
		Dir:        sunDir,
		Irradiance: gpu.V3(5.2, 3.9, 2.7),
	}}

	frame.View = View{ViewProj: frame.Sun.ViewProj}
	shadowMap := gpu.NewImage(gpu.Depth32Float, shadowSize, shadowSize)
	pass := shader.DrawCall{Depth: shader.DepthTarget{Image: shadowMap, Clear: new(float32(1))}}
	err := drawAll(dev, frame, batches, pass, DepthOnlyShader, func(*Model) *shader.None { return nil })
	if err != nil {
		return nil, err
	}

	frame.View = newView(gpu.V3(0.5, 2.3, 8.5), gpu.V3(0.12, 1.05, 0), float32(width)/float32(height))
	frame.Sky = newSky()
	frame.Reflections = prefilter(frame.Sky)
	frame.ShadowMap = gpu.NewDepthTexture2D(shadowMap)
	frame.ShadowSampler.Sampler = gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}
	color := gpu.NewImageMS(gpu.RGBA8UnormSRGB, width, height, samples)
	depth := gpu.NewImageMS(gpu.Depth32Float, width, height, samples)
	pass = shader.DrawCall{
		Color: []shader.ColorTarget{{Image: color}},
		Depth: shader.DepthTarget{Image: depth, Clear: new(float32(1))},
		Cull:  shader.CullBack,
	}
	if err := drawAll(dev, frame, batches, pass, LitShader, func(m *Model) *Model { return m }); err != nil {
		return nil, err
	}

	// The sky comes last, so that it is shaded only where it shows.
	backdrop := &Backdrop{frame}
	return color, device.Draw(dev, SkyCornerShader, backdrop, SkyColorShader, backdrop, shader.DrawCall{
		Color: pass.Color,
		Depth: shader.DepthTarget{Image: depth, Compare: gpu.LessEqual, ReadOnly: true},
		Count: 3,
	})
}

func newView(eye, target gpu.Vec3, aspect float32) View {
	view := gpu.LookAt(eye, target, up)
	projection := gpu.Perspective(gpu.Radians(36), aspect, 0.5, 100)
	return View{
		ViewProj:  projection.Mul(view),
		Unproject: projection.Mul(view.Mat3().Mat4()).Inverse(),
		Eye:       eye,
	}
}

// A batch is all the instances of one mesh with one material: one draw call.
type batch struct {
	mesh      mesh
	material  Material
	instances []Instance
	joints    []gpu.Mat4 // if the mesh has a skin
}

// drawAll draws each batch into the targets of call, with one fragment shader.
// pick gives that shader's resources.
func drawAll[R any](dev device.Device, frame Frame, batches []batch, call shader.DrawCall, fs shader.Fragment[R, Varyings], pick func(*Model) *R) error {
	for _, b := range batches {
		call.Vertices = []shader.VertexData{shader.Vertices(b.mesh.vertices), shader.Vertices(b.instances)}
		call.Indices, call.Instances = b.mesh.indices, len(b.instances)

		var err error
		if model := (Model{frame, b.material}); b.mesh.skin == nil {
			err = device.Draw(dev, RigidShader, &model, fs, pick(&model), call)
		} else {
			call.Vertices = append(call.Vertices, shader.Vertices(b.mesh.skin))
			skinned := &SkinnedModel{model, b.joints}
			err = device.Draw(dev, SkinnedShader, skinned, fs, pick(&skinned.Model), call)
		}
		if err != nil {
			return err
		}
		call.Depth.Clear = nil
	}
	return nil
}
