// Package ebitengine draws with Kage shaders in the real Ebitengine, under Xvfb. That runs in the
// program in host, which is a module of its own so that this one does not depend on Ebitengine.
package ebitengine

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// A Draw covers an image with a shader, whose colours replace its own.
type Draw struct {
	Source        string
	Width, Height int
	Floats        map[string][]float32 // the uniforms
	Ints          map[string][]int32
	Image         []byte // the first source image, in RGBA
	ImageWidth    int
}

type reply struct {
	Pixels []byte
	Err    string
}

// A Host does one draw at a time. If one ends its process, the next starts another.
type Host struct {
	mu        sync.Mutex
	dir, xvfb string

	cmd      *exec.Cmd // nil while there is no process
	requests io.WriteCloser
	replies  *gob.Decoder
	encoder  *gob.Encoder
	log      bytes.Buffer
}

// Start builds the host. It must be called from within this module.
func Start() (*Host, error) {
	xvfb, err := toolchain.XvfbRun()
	if err != nil {
		return nil, err
	}
	source, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/shadergen/shadergen/internal/testing/ebitengine").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the host of Ebitengine: %w", err)
	}
	h := &Host{xvfb: xvfb}
	if h.dir, err = os.MkdirTemp("", "shadergen-ebitengine"); err != nil {
		return nil, err
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(h.dir, "host"), ".")
	build.Dir, build.Env = filepath.Join(string(bytes.TrimSpace(source)), "host"), append(os.Environ(), "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		return nil, errors.Join(fmt.Errorf("building the host of Ebitengine: %w\n%s", err, out), h.Close())
	}
	return h, nil
}

func (h *Host) launch() error {
	cmd := exec.Command(h.xvfb, "-a", filepath.Join(h.dir, "host"))
	h.log.Reset()
	// Compiling is nearly all of llvmpipe's time here. These leave Mesa's own optimizer on.
	cmd.Stderr, cmd.Env = &h.log, append(os.Environ(), "GALLIVM_PERF=nopt", "LP_NATIVE_VECTOR_WIDTH=128")
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	h.cmd, h.requests, h.encoder, h.replies = cmd, requests, gob.NewEncoder(requests), gob.NewDecoder(replies)
	return nil
}

// stop waits for the process, which ends with its input.
func (h *Host) stop() error {
	if h.cmd == nil {
		return nil
	}
	defer func() { h.cmd = nil }()
	return errors.Join(h.requests.Close(), h.cmd.Wait())
}

// Draw returns the pixels that d draws, in RGBA.
func (h *Host) Draw(d *Draw) ([]byte, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cmd == nil {
		if err := h.launch(); err != nil {
			return nil, err
		}
	}
	var r reply
	err := h.encoder.Encode(d)
	if err == nil {
		err = h.replies.Decode(&r)
	}
	if err != nil {
		err = errors.Join(err, h.stop())
		return nil, fmt.Errorf("the host of Ebitengine ended: %w\n%.2000s", err, &h.log)
	}
	if r.Err != "" {
		return nil, errors.New(r.Err)
	}
	return r.Pixels, nil
}

// Close ends the process and removes its program.
func (h *Host) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return errors.Join(h.stop(), os.RemoveAll(h.dir))
}
