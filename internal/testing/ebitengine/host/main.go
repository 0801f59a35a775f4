// Host reads draws from its standard input, does them in Ebitengine, and writes their pixels to its standard output.
package main

import (
	"encoding/gob"
	"errors"
	"io"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

// These two mirror the types of package ebitengine.
type (
	draw struct {
		Source        string
		Width, Height int
		Floats        map[string][]float32
		Ints          map[string][]int32
		Image         []byte
		ImageWidth    int
	}
	reply struct {
		Pixels []byte
		Err    string
	}
)

type host struct {
	requests *gob.Decoder
	replies  *gob.Encoder
}

// Update does one draw, as Ebitengine frees what that took only between frames.
func (h host) Update() error {
	var d draw
	if err := h.requests.Decode(&d); errors.Is(err, io.EOF) {
		return ebiten.Termination
	} else if err != nil {
		return err
	}
	return h.replies.Encode(d.run())
}

func (host) Draw(*ebiten.Image)         {}
func (host) Layout(_, _ int) (int, int) { return 1, 1 }

func (d draw) run() reply {
	shader, err := ebiten.NewShader([]byte(d.Source))
	if err != nil {
		return reply{Err: err.Error()}
	}
	defer shader.Deallocate()
	src, dst := ebiten.NewImage(d.ImageWidth, len(d.Image)/4/d.ImageWidth), ebiten.NewImage(d.Width, d.Height)
	defer src.Deallocate()
	defer dst.Deallocate()
	src.WritePixels(d.Image)

	op := &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: map[string]any{}, Images: [4]*ebiten.Image{src}}
	for name, numbers := range d.Floats {
		op.Uniforms[name] = numbers
	}
	for name, numbers := range d.Ints {
		op.Uniforms[name] = numbers
	}
	dst.DrawTrianglesShader([]ebiten.Vertex{{}, {DstX: float32(2 * d.Width)}, {DstY: float32(2 * d.Height)}}, []uint16{0, 1, 2}, shader, op)
	pixels := make([]byte, 4*d.Width*d.Height)
	dst.ReadPixels(pixels)
	return reply{Pixels: pixels}
}

func main() {
	ebiten.SetWindowSize(16, 16)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(host{gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)}); err != nil {
		log.Fatal(err)
	}
}
