// Package preview serves a page that draws a package's fragment shaders, and follows their source.
//
// The server compiles, and turns the reflection into a plan: the buffers and textures to make,
// the controls to show, and a vertex stage. The page carries that out on WebGPU or WebGL 2.
package preview

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"sync"

	"github.com/shadergen/shadergen/internal/watch"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

//go:embed page
var page embed.FS

// mediaTypes stands in for the system's table, which may be wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// policy lets the page load only its own files, and makes the browser refuse any text as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// A Server is the handler of the page. It shows nothing until [Server.Watch] runs.
type Server struct {
	cfg     translate.Config
	pattern string
	tidy    func(string) string
	routes  *http.ServeMux

	mu      sync.Mutex
	entries []translate.Entry // of the last run that succeeded
	state   *state            // nil before the first run
	changed chan struct{}     // closed when state is replaced
}

// A state is what the page is told after each run of the compiler.
type state struct {
	Shaders []listing       `json:"shaders"`
	Targets []shader.Target `json:"targets"`
	Error   string          `json:"error"`
}

type listing struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func idOf(e translate.Entry) string { return e.Package + "." + e.Module.Name }

// New returns a server for the packages that pattern names. The page offers the code
// of cfg.Targets, or by default of all. tidy shortens the paths in a message.
func New(cfg translate.Config, pattern string, tidy func(string) string) *Server {
	if cfg.Targets == nil {
		cfg.Targets = translate.Targets()
	}
	s := &Server{cfg: cfg, pattern: pattern, tidy: tidy, routes: http.NewServeMux(), changed: make(chan struct{})}
	s.routes.HandleFunc("GET /", serveFile)
	s.routes.HandleFunc("GET /events", s.serveEvents)
	s.routes.HandleFunc("GET /shader", s.serveShader)
	return s
}

// Watch compiles after each change to the source until ctx ends, and passes each outcome to done. It writes no file.
func (s *Server) Watch(ctx context.Context, done func(error)) error {
	cfg := s.cfg
	cfg.Targets = []shader.Target{shader.SPIRV} // it refuses the least, so these errors are the source's own
	return watch.Run(ctx, cfg, []string{s.pattern}, func(result *translate.Result, err error) {
		s.publish(result, err)
		done(err)
	})
}

func (s *Server) publish(result *translate.Result, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state = &state{Shaders: []listing{}, Targets: s.cfg.Targets}
	if err == nil {
		s.entries = result.Entries
	}
	for _, e := range s.entries {
		if e.Module.Stage == shader.FragmentStage {
			s.state.Shaders = append(s.state.Shaders, listing{idOf(e), path.Base(e.Package) + "." + e.Module.Name})
		}
	}
	if err != nil {
		s.state.Error = s.explain(err)
	} else if len(s.state.Shaders) == 0 {
		s.state.Error = "There is no fragment shader in " + s.pattern + " yet. Mark a function //shader:fragment, and save."
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

// ServeHTTP serves the page, and refuses what another site may have asked for.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	if !isOwn(r) {
		http.Error(w, "shadergen preview answers only its own page, at 127.0.0.1 or localhost", http.StatusForbidden)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// isOwn reports whether the page or its user made r. Another site can point its own name at
// the loopback address, so the name counts. The port does not, as a tunnel may change it.
func isOwn(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if name != "localhost" && !net.ParseIP(name).IsLoopback() {
		return false
	}
	if slices.ContainsFunc(r.Header["Origin"], func(origin string) bool { return origin != "http://"+r.Host }) {
		return false
	}
	// A link may lead to the page from anywhere.
	return r.URL.Path == "/" || slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := "page" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	data, err := page.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	_, _ = w.Write(data) // it fails only if the browser has gone
}

// serveEvents sends the state now, and again whenever it changes.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		s.mu.Lock()
		current, changed := s.state, s.changed
		s.mu.Unlock()
		if current != nil {
			data, _ := json.Marshal(current) // strings always encode
			fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data)
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

// serveShader compiles one entry point for one target.
func (s *Server) serveShader(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	entries := s.entries
	s.mu.Unlock()
	id, target := r.FormValue("id"), shader.Target(r.FormValue("target"))
	i := slices.IndexFunc(entries, func(e translate.Entry) bool { return idOf(e) == id })
	if i < 0 || !slices.Contains(translate.Targets(), target) {
		http.Error(w, "there is no such shader or target", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(s.build(r.Context(), entries, entries[i], target, r.Form)) // it fails only if the browser has gone
}
