package preview

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shadergen/shadergen/internal/testing/browser"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

const width, height = 760, 420

// A user works the page in Chromium.
type user struct {
	*testing.T
	page *browser.Page
}

// eval runs a script in which $ finds an element, and set changes one as the user would.
func (u user) eval(result any, format string, args ...any) {
	u.Helper()
	ctx, cancel := context.WithTimeout(u.Context(), 2*time.Minute)
	defer cancel()
	const frame = `(async () => {
		const $ = selector => document.querySelector(selector);
		const set = (selector, value) => {
			const e = $(selector);
			e[e.type == "checkbox" ? "checked" : "value"] = value;
			for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		};
		%s
	})()`
	if err := u.page.Eval(ctx, fmt.Sprintf(frame, fmt.Sprintf(format, args...)), result); err != nil {
		u.Fatalf("%s: %v\n%s", fmt.Sprintf(format, args...), err, strings.Join(u.page.Console(), "\n"))
	}
}

func (u user) await(format string, args ...any) {
	u.Helper()
	u.eval(nil, `while (!(%s)) await new Promise(done => setTimeout(done, 20));`, fmt.Sprintf(format, args...))
}

// settle waits for the page to finish loading a shader, and checks that its error has the given text, or that it has none.
func (u user) settle(want string) {
	u.Helper()
	u.await(`document.body.dataset.state != "compiling"`)
	var got string
	if u.eval(&got, `return $("#error").hidden ? "" : $("#error").textContent`); !strings.Contains(got, want) || want == "" && got != "" {
		u.Fatalf("the error is %q, want %q", got, want)
	}
}

func (u user) show(name, wantError string) {
	u.Helper()
	u.eval(nil, `set("#shader", "scene.%s")`, name)
	u.settle(wantError)
}

// sees checks the colour on the screen at a point, given as fractions of the picture.
func (u user) sees(x, y float64, want [3]float64) {
	u.Helper()
	var box struct{ X, Y, Width, Height float64 }
	var got [3]float64
	var shot image.Image
	for range 20 { // the screen may be some frames behind
		shot = toolchain.Need(u, func() (image.Image, error) { return u.page.Screenshot(u.Context(), width, height) })
		u.eval(&box, `return $("canvas").getBoundingClientRect().toJSON()`)
		r, g, b, _ := shot.At(int(box.X+x*box.Width), int(box.Y+y*box.Height)).RGBA()
		near := true
		for i, c := range []uint32{r, g, b} {
			got[i] = float64(c) / 0xffff
			near = near && got[i] > want[i]-0.02 && got[i] < want[i]+0.02
		}
		if near {
			return
		}
	}
	file := toolchain.Need(u, func() (*os.File, error) { return os.Create(filepath.Join(u.ArtifactDir(), "screen.png")) })
	defer file.Close()
	toolchain.Check(u, png.Encode(file, shot))
	u.Fatalf("at %v, %v the picture is %.2f, want %.2f; -artifacts keeps a screenshot\n%s", x, y, got, want, strings.Join(u.page.Console(), "\n"))
}

// withoutWebGPU makes the browser one that lacks it, before any of the page's scripts runs.
func withoutWebGPU(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if site.ServeHTTP(w, r); r.URL.Path == "/dom.js" {
			fmt.Fprintln(w, "delete Navigator.prototype.gpu;")
		}
	})
}

func TestPage(t *testing.T) {
	toolchain.Need(t, toolchain.Chromium)
	for _, api := range []string{"webgpu", "webgl"} {
		t.Run(api, func(t *testing.T) {
			w := newWorkspace(t)
			site := http.Handler(w.server)
			if api == "webgl" {
				site = withoutWebGPU(site)
			}
			page, err := browser.Open(t.Context(), site, "/")
			toolchain.Check(t, err)
			defer func() { toolchain.Check(t, page.Close()) }()
			u := user{t, page}
			u.settle("")
			u.await(`$("#api").value == %q`, api)
			u.testInputs()
			u.testReload(w)
			u.testInterfaces(api)
			for _, line := range page.Console() {
				if strings.Contains(line, "Uncaught") || strings.Contains(line, "Content Security") || strings.Contains(line, "INVALID") {
					t.Errorf("the console says %s", line)
				}
			}
		})
	}
}

func (u user) testInputs() {
	u.show("BasicPointer", "")
	u.sees(0.5, 0.5, [3]float64{0.5, 0.5, 1})
	u.eval(nil, `const box = $("canvas").getBoundingClientRect();
		$("canvas").dispatchEvent(new PointerEvent("pointermove", {bubbles: true, clientX: box.x + box.width * 0.75, clientY: box.y + box.height / 4}));
		$("#pause").click();
		$("#restart").click();`)
	u.sees(0.5, 0.5, [3]float64{0.75, 0.25, 0})

	u.show("Corners", "")
	u.sees(0.75, 0.25, [3]float64{0.75, 0.25, 0.5})
	u.eval(nil, `set("#srgb", true)`)
	u.sees(0.75, 0.25, [3]float64{0.88, 0.54, 0.735})
	u.eval(nil, `set("#srgb", false); set("[data-name='P.Level'] [type=range]", 0.2)`)
	u.sees(0.75, 0.25, [3]float64{0.75, 0.25, 0.2})

	u.eval(nil, `[...$("#targets").children].find(tab => tab.textContent == "hlsl").click()`)
	u.await(`$("#code").textContent.includes("SV_Target") && $("#source .marked").nextSibling.textContent.startsWith("func Corners")`)
}

func (u user) testReload(w *workspace) {
	const markup = `<img src=x onerror=window.injected=true>`
	w.edit(u, "Extend(s.P.Level)", `Extend("`+markup+`")`)
	u.await(`!$("#error").hidden`)
	u.settle("scene.go:19:")
	u.settle(markup)
	u.sees(0.75, 0.04, [3]float64{0.75, 0.04, 0.2}) // above the error
	var isText bool
	if u.eval(&isText, `return $("#source").textContent.includes("<img src=x") && !$("main img") && !window.injected`); !isText {
		u.Error("the source or the error became markup")
	}

	// The value stays with its field, wherever that moves.
	w.edit(u, "Extend(s.P.Level)", "Extend(1 - s.P.Level)", "\tLevel ", "\tExtra gpu.Vec4; Level ")
	u.await(`$("[data-name='P.Extra']")`)
	u.settle("")
	u.sees(0.75, 0.25, [3]float64{0.75, 0.25, 0.8})
	u.eval(nil, `$("#reset").click()`)
	u.sees(0.75, 0.25, [3]float64{0.75, 0.25, 0.5})
}

func (u user) testInterfaces(api string) {
	u.show("Varied", "")
	u.sees(0.75, 0.25, [3]float64{0.75, 0.25, 0.5})

	u.show("Kinds", "")
	u.sees(0.5, 0.5, [3]float64{0.5, 0.125, 1})
	u.eval(nil, `set("[data-name='Odd.Flag'] input", true); set("[data-name=Tint] input", "#0000cc"); set("[data-name=Halved] input", true);
		set("[data-name='Odd.Small'] [type=number]", -2); set("[data-name='Odd.Wide'] [type=number]", -3)`)
	u.sees(0.5, 0.5, [3]float64{1, 0.75, 0.4})

	u.show("Optional", "")
	u.sees(0.5, 0.5, [3]float64{0, 0.25, 0.75})
	for _, choice := range []string{`"[name=Red]", "true"`, `"[name=Steps]", "3"`} {
		u.eval(nil, "set(%s)", choice)
		u.settle("")
	}
	u.sees(0.5, 0.5, [3]float64{1, 0.75, 0.75})

	u.show("Patterns", "")
	u.sees(13./16, 5./16, [3]float64{13. / 16, 5. / 16, 1})
	u.sees(11./16, 5./16, [3]float64{0.6 * 11 / 16, 0.6 * 5 / 16, 1})

	u.show("Solid", "")
	u.sees(0.5, 0.5, [3]float64{0.25, 0.5, 0.75})
	u.show("Colourless", "returns no colour")
	if api == "webgl" {
		u.show("Listed", "storage buffers")
		u.sees(0.5, 0.04, [3]float64{0.25, 0.5, 0.75})
	} else {
		u.show("Listed", "")
		u.sees(0.5, 0.5, [3]float64{0.5, 0.25, 0})
	}
}
