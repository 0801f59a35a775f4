package main

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/png"
	"log"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/shadergen/shadergen/examples/lantern/shaders"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

var picture = flag.String("picture", "", "a PNG file in which to leave Ebitengine's frame")

// tests is a game whose one tick runs the tests, as Ebitengine reads pixels only while a game runs.
type tests struct{ *testing.M }

func (t tests) Update() error {
	t.Run()
	return ebiten.Termination
}
func (tests) Draw(*ebiten.Image)         {}
func (tests) Layout(_, _ int) (int, int) { return 1, 1 }

func TestMain(m *testing.M) {
	if err := ebiten.RunGame(tests{m}); err != nil {
		log.Fatal(err)
	}
}

// onCPU draws s as game.draw does.
func onCPU(s *scene) (*gpu.Image, error) {
	texture := func(im *image.RGBA) gpu.Texture2D {
		texels := gpu.NewImage(gpu.RGBA8Unorm, im.Rect.Dx(), im.Rect.Dy())
		copy(texels.Levels[0], im.Pix) // which are premultiplied, as Ebitengine's are
		return gpu.NewTexture2D(texels)
	}
	colors, normals := paint()
	canvas, screen := gpu.NewImage(gpu.RGBA8Unorm, width, height), gpu.NewImage(gpu.RGBA8Unorm, width, height)
	s.world.Colors, s.world.Normals, s.lens.Scene = texture(colors), texture(normals), gpu.NewTexture2D(canvas)

	over := &shader.Blend{Src: shader.One, Dst: shader.OneMinusSrcAlpha, SrcAlpha: shader.One, DstAlpha: shader.OneMinusSrcAlpha}
	call := func(dst *gpu.Image, corners []shaders.Corner) shader.DrawCall {
		return shader.DrawCall{Color: []shader.ColorTarget{{Image: dst, Blend: over}}, Vertices: []shader.VertexData{shader.Vertices(corners)}}
	}
	size := gpu.V2(width, height)
	whole, same := appendQuad(nil, shaders.Corner{}, size), &shaders.Sizes{Dst: size, Src: size}
	sheet := &shaders.Sizes{Dst: size, Src: s.world.Colors.Size(0).Vec()}
	d := new(cpu.Device)
	return screen, errors.Join(
		cpu.Draw(d, shaders.PlaceShader, same, shaders.GroundShader, &s.world, call(canvas, whole)),
		cpu.Draw(d, shaders.PlaceShader, sheet, shaders.SpriteShader, &s.world, call(canvas, s.sprites)),
		cpu.Draw(d, shaders.PlaceShader, same, shaders.ScreenShader, &s.lens, call(screen, whole)),
	)
}

func TestFrameMatchesCPU(t *testing.T) {
	g := newGame()
	for range 56 {
		g.step(gpu.V2(1, 0))
	}
	if len(g.gems) != len(gems)-1 || g.lens.Wave.Radius > height/2 {
		t.Fatalf("the walk should have taken a gem, and left a wave on screen: %d gems are left, and the wave is %v", len(g.gems), g.lens.Wave)
	}
	screen, got := ebiten.NewImage(width, height), image.NewRGBA(image.Rect(0, 0, width, height))
	if err := g.draw(screen); err != nil {
		t.Fatal(err)
	}
	screen.ReadPixels(got.Pix)
	if *picture != "" {
		var file bytes.Buffer
		if err := errors.Join(png.Encode(&file, got), os.WriteFile(*picture, file.Bytes(), 0o666)); err != nil {
			t.Error(err)
		}
	}

	want, err := onCPU(g.scene)
	if err != nil {
		t.Fatal(err)
	}
	worst := 0
	for i, x := range want.Levels[0] {
		worst = max(worst, int(x)-int(got.Pix[i]), int(got.Pix[i])-int(x))
	}
	if t.Logf("the greatest difference is %d of 255", worst); worst > 4 {
		t.Fail()
	}
}
