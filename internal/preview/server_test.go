package preview

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// A workspace is a module that holds a copy of testdata/scene, and a server that watches it.
type workspace struct {
	dir    string
	server *Server
}

func newWorkspace(t *testing.T) *workspace {
	w := &workspace{dir: t.TempDir()}
	root, err := filepath.Abs("../..")
	const goMod = "module scene\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n"
	toolchain.Check(t, errors.Join(err, os.WriteFile(filepath.Join(w.dir, "go.mod"), fmt.Appendf(nil, goMod, "github.com/shadergen/shadergen", root), 0o666)))
	w.edit(t)
	w.server = New(translate.Config{Dir: w.dir, Env: append(os.Environ(), "GOWORK=off")}, ".", func(s string) string { return s })
	first, ended := make(chan error, 1), make(chan error, 1)
	go func() {
		ended <- w.server.Watch(t.Context(), func(err error) {
			select {
			case first <- err:
			default:
			}
		})
	}()
	select {
	case err = <-first:
		t.Cleanup(func() { toolchain.Check(t, <-ended) })
	case err = <-ended:
	}
	toolchain.Check(t, err)
	return w
}

// edit saves the original source, with each old text replaced by a new one.
func (w *workspace) edit(t testing.TB, oldNew ...string) {
	text, err := os.ReadFile("testdata/scene/scene.go")
	draft := filepath.Join(w.dir, "draft")
	toolchain.Check(t, errors.Join(err,
		os.WriteFile(draft, []byte(strings.NewReplacer(oldNew...).Replace(string(text))), 0o666),
		os.Rename(draft, filepath.Join(w.dir, "scene.go"))))
}

func get(s *Server, host, path string, header ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	if r.Host = host; header != nil {
		r.Header.Set(header[0], header[1])
	}
	s.ServeHTTP(w, r)
	return w
}

func TestOnlyOwnRequests(t *testing.T) {
	const own = "127.0.0.1:8000"
	s := New(translate.Config{}, ".", nil)
	for _, c := range []struct {
		host, path string
		header     []string
		want       int
	}{
		{own, "/", nil, 200},
		{"localhost:8000", "/main.js", []string{"Origin", "http://localhost:8000"}, 200},
		{"[::1]:8000", "/style.css", []string{"Sec-Fetch-Site", "same-origin"}, 200},
		{own, "/", []string{"Sec-Fetch-Site", "cross-site"}, 200},
		{"site.example:8000", "/", nil, 403},
		{"localhost.site.example", "/events", nil, 403},
		{"127.0.0.1.site.example:8000", "/shader", nil, 403},
		{"", "/", nil, 403},
		{own, "/", []string{"Origin", "http://site.example"}, 403},
		{own, "/events", []string{"Origin", "http://127.0.0.1:8001"}, 403},
		{own, "/shader", []string{"Origin", "null"}, 403},
		{own, "/shader", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{own, "/server.go", nil, 404},
		{own, "/shader?id=none&target=wgsl", nil, 404},
	} {
		w := get(s, c.host, c.path, c.header...)
		if w.Code != c.want || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s%s with %q gave %d and %v, want %d and a policy", c.host, c.path, c.header, w.Code, w.Header(), c.want)
		}
	}
}

func TestPageIsSelfContained(t *testing.T) {
	banned := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write|https?://`)
	names, _ := fs.Glob(page, "page/*")
	for _, name := range names {
		text, _ := page.ReadFile(name)
		if found := banned.Find(text); found != nil && name != "page/icon.svg" || mediaTypes[filepath.Ext(name)] == "" {
			t.Errorf("%s has %q, or no media type", name, found)
		}
	}
}

func TestBuilds(t *testing.T) {
	w := newWorkspace(t)
	fetch := func(name string, target shader.Target) (b build) {
		toolchain.Check(t, json.Unmarshal(get(w.server, "localhost", fmt.Sprintf("/shader?id=scene.%s&target=%s", name, target)).Body.Bytes(), &b))
		return b
	}
	t.Setenv("PATH", filepath.Dir(toolchain.Need(t, func() (string, error) { return exec.LookPath("go") }))) // with no disassembler
	for target, want := range map[shader.Target]string{
		shader.SPIRV: "07230203", shader.HLSL: "SV_Target", shader.MSL: "fragment ", shader.WGSL: "@fragment", shader.ESSL300: "#version 300 es",
	} {
		b := fetch("BasicPointer", target)
		if !strings.Contains(b.Code, want) && !strings.Contains(b.Code, "OpEntryPoint") || b.Error != "" || b.Source.First != 22 || b.Source.Last != 25 {
			t.Errorf("%s lacks %q, or has the error %q, or is at lines %d to %d:\n%s", target, want, b.Error, b.Source.First, b.Source.Last, b.Code)
		}
	}
	if b := fetch("Listed", shader.ESSL300); b.Plan != nil || !strings.Contains(b.Error, "storage buffers") || !strings.Contains(b.Error, "s.Levels[3]") {
		t.Errorf("a shader that the target refuses gave %v and %q", b.Plan, b.Error)
	}
	var fields []string
	for _, f := range fetch("Corners", shader.WGSL).Plan.Buffers[0].Fields {
		fields = append(fields, fmt.Sprintf("%s@%d:%s", f.Name, f.Offset, f.Role))
	}
	if got, want := strings.Join(fields, " "), "P.Time@0:time P.Resolution@4:resolution P.Mouse@12:mouse P.Level@28:"; got != want {
		t.Errorf("the fields are %s, want %s", got, want)
	}
	if files, _ := os.ReadDir(w.dir); len(files) != 2 {
		t.Errorf("the folder holds %v, want only go.mod and the source", files)
	}
}
