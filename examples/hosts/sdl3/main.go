// Sdl3 draws examples/mesh and runs a compute shader on SDL3's GPU API, with
// no window and no cgo. stage.go turns the reflection into SDL's tables, and
// draw.go and compute.go make pipelines of them.
//
// Usage:
//
//	go run ./examples/hosts/sdl3 [-lib libSDL3.so.0] [-debug] [-o mesh.png]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"os"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/runtime/gpu"
)

func main() {
	library := flag.String("lib", "libSDL3.so.0", "the `path` of SDL3's shared library")
	debug := flag.Bool("debug", false, "turn on SDL's checks and Vulkan's validation layer")
	output := flag.String("o", "mesh.png", "the `file` to write the picture to")
	flag.Parse()
	if err := run(*library, *debug, *output); err != nil {
		fmt.Fprintln(os.Stderr, "sdl3:", err)
		os.Exit(1)
	}
}

func run(library string, debug bool, output string) error {
	d, err := open(library, debug)
	if err != nil {
		return err
	}
	defer d.close()

	p, err := placePoints(d, 100)
	if err != nil {
		return err
	}
	fmt.Printf("Place took %v to %v.\n", p.Local[99], p.World[99])

	picture, err := drawMesh(d, 960, 600)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture.Picture()); err != nil {
		return err
	}
	return os.WriteFile(output, file.Bytes(), 0o666)
}

// placePoints runs Place on n points of a helix.
func placePoints(d *device, n uint32) (*Placement, error) {
	p := &Placement{
		World: make([]gpu.Vec3, n),
		Pose:  Pose{Basis: gpu.Mat3{gpu.V3(0, 2, 0), gpu.V3(-3, 0, 0), gpu.V3(0, 0.5, 1)}, Origin: gpu.V3(10, 20, 30)},
	}
	for i := range n {
		t := float32(i) / 8
		p.Local = append(p.Local, gpu.V3(gpu.Cos(t), gpu.Sin(t), t))
	}
	return p, d.dispatch(&PlaceShader.Module, p, (n+groupSize-1)/groupSize, 1, 1)
}

// drawMesh draws the scene that every host draws.
func drawMesh(d *device, width, height int) (*gpu.Image, error) {
	scene, call := mesh.Setup(width, height)
	return d.draw(&mesh.TransformShaderSDL.Module, &mesh.ShadeShaderSDL.Module, scene, call)
}
