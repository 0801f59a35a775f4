package browser

import (
	"image/color"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

func TestPage(t *testing.T) {
	site := fstest.MapFS{"page.html": {Data: []byte(`<body style="background: #123456"><script>console.log("loaded", 2)</script>`)}}
	page, err := Open(t.Context(), http.FileServerFS(site), "/page.html")
	toolchain.Check(t, err)
	defer func() { toolchain.Check(t, page.Close()) }()

	var apis []bool
	toolchain.Check(t, page.Eval(t.Context(),
		`navigator.gpu.requestAdapter().then(adapter => [!!adapter, !!new OffscreenCanvas(1, 1).getContext("webgl2")])`, &apis))
	if !slices.Equal(apis, []bool{true, true}) {
		t.Errorf("has WebGPU and WebGL 2: %v", apis)
	}
	if err := page.Eval(t.Context(), `Promise.reject(new Error("on purpose"))`, nil); err == nil || !strings.Contains(err.Error(), "on purpose") {
		t.Errorf("a rejected promise gave %v", err)
	}
	if lines := page.Console(); !slices.Contains(lines, "loaded 2") {
		t.Errorf("the console holds %q", lines)
	}
	picture, err := page.Screenshot(t.Context(), 40, 30)
	toolchain.Check(t, err)
	size, got := picture.Bounds().Size(), color.RGBAModel.Convert(picture.At(20, 20))
	if size.X != 40 || size.Y != 30 || got != (color.RGBA{0x12, 0x34, 0x56, 0xff}) {
		t.Errorf("the screenshot is %v, of %v", size, got)
	}
}
