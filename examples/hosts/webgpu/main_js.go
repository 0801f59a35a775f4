package main

import (
	"errors"
	"syscall/js"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func main() {
	if err := draw(js.Global().Get("document").Call("querySelector", "canvas")); err != nil {
		js.Global().Call("reject", err.Error())
	} else {
		js.Global().Call("resolve")
	}
}

func draw(canvas js.Value) error {
	device, err := openDevice()
	if err != nil {
		return err
	}
	device.Call("pushErrorScope", "validation")

	scene, call := mesh.Setup(canvas.Get("width").Int(), canvas.Get("height").Int())
	vs, fs := mesh.TransformShader, mesh.ShadeShader
	layouts, groups, err := bindGroups(device, scene, &vs.Module, &fs.Module)
	if err != nil {
		return err
	}

	color := call.Color[0]
	resolved := texture(device, "RENDER_ATTACHMENT", gpu.NewImage(color.Image.Format, color.Image.Width, color.Image.Height))
	encoder := device.Call("createCommandEncoder")
	pass := encoder.Call("beginRenderPass", object{
		"colorAttachments": list{object{
			"view":          attachment(device, color.Image),
			"resolveTarget": resolved.Call("createView"),
			"clearValue":    list{color.Clear.X, color.Clear.Y, color.Clear.Z, color.Clear.W},
			"loadOp":        "clear",
			"storeOp":       "discard",
		}},
		"depthStencilAttachment": object{
			"view":            attachment(device, call.Depth.Image),
			"depthClearValue": *call.Depth.Clear,
			"depthLoadOp":     "clear",
			"depthStoreOp":    "discard",
		},
	})
	pass.Call("setPipeline", pipeline(device, layouts, &vs.Module, &fs.Module, call))
	for i, group := range groups {
		pass.Call("setBindGroup", i, group)
	}
	for i, vertices := range call.Vertices {
		pass.Call("setVertexBuffer", i, buffer(device, "VERTEX", vertices.Bytes, 0))
	}
	pass.Call("setIndexBuffer", buffer(device, "INDEX", shader.Vertices(call.Indices).Bytes, 0), "uint32")
	pass.Call("drawIndexed", len(call.Indices))
	pass.Call("end")

	// A canvas has no sRGB format, and SwiftShader does not encode what it resolves into an sRGB view of one.
	context := canvas.Call("getContext", "webgpu")
	context.Call("configure", object{"device": device, "format": "rgba8unorm", "usage": flags("GPUTextureUsage", "RENDER_ATTACHMENT")})
	encoder.Call("copyTextureToTexture", object{"texture": resolved}, object{"texture": context.Call("getCurrentTexture")},
		list{color.Image.Width, color.Image.Height})
	device.Get("queue").Call("submit", list{encoder.Call("finish")})

	problem, err := await(device.Call("popErrorScope"))
	if err == nil && !problem.IsNull() {
		err = js.Error{Value: problem}
	}
	return err
}

func openDevice() (js.Value, error) {
	api := js.Global().Get("navigator").Get("gpu")
	if api.IsUndefined() {
		return api, errors.New("this browser has no WebGPU")
	}
	adapter, err := await(api.Call("requestAdapter"))
	if err != nil || adapter.IsNull() {
		return adapter, errors.Join(errors.New("WebGPU has no adapter"), err)
	}
	return await(adapter.Call("requestDevice"))
}

// These become JavaScript's objects and arrays.
type (
	object = map[string]any
	list   = []any
)

// await blocks until a promise is settled.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan js.Value, 1)
	then := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer then.Release()
	js.Global().Get("Promise").Call("allSettled", list{promise}).Call("then", then)
	outcome := <-settled
	if outcome.Get("status").String() == "rejected" {
		err = js.Error{Value: outcome.Get("reason")}
	}
	return outcome.Get("value"), err
}
