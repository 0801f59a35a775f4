// Package d3d compiles HLSL with Microsoft's FXC and DXC, and runs jobs on
// Direct3D 11. It is for tests.
//
// The work is done by a small C++ program, in the folder host, which runs
// natively on Windows and under Wine on Linux. Starting it takes seconds, so
// keep one [Host] for all of a package's tests.
package d3d

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// A Host serves one request at a time, from any goroutine. If its program
// crashes or hangs, that request fails and the next starts it again.
type Host struct {
	// Timeout is how long a request may take. Set it before making any.
	Timeout time.Duration

	program program

	mu       sync.Mutex
	process  *process // nil after a crash
	closed   bool
	bytecode map[string][]byte // of the shaders of recent jobs
}

// Start builds the host program if it must, and starts it. If a tool is
// missing, the error is a [*toolchain.MissingError].
func Start() (*Host, error) { return start("") }

// StartOnNewMesa is Start with conda-forge's Mesa under Wine, in place of the system's. That one
// miscompiles fewer loops, but takes more of the liberties with NaN that OpenGL allows.
func StartOnNewMesa() (*Host, error) {
	libraries, err := toolchain.CondaOpenGL()
	if err != nil {
		return nil, err
	}
	return start(libraries)
}

func start(libraries string) (*Host, error) {
	h := &Host{Timeout: 2 * time.Minute, program: program{libraries: libraries}, bytecode: map[string][]byte{}}
	var err error
	if err = supported(); err != nil {
		return nil, err
	}
	if h.program.dllDir, err = toolchain.DLLDir(); err != nil {
		return nil, err
	}
	if h.program.exe, err = build(); err != nil {
		return nil, err
	}
	if h.process, err = startProcess(h.program); err != nil {
		return nil, err
	}
	return h, nil
}

// Close ends the program and all that was started for it.
func (h *Host) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	return h.stop()
}

func (h *Host) stop() error {
	if h.process == nil {
		return nil
	}
	err := h.process.stop()
	h.process = nil
	return err
}

func (h *Host) ask(request *message) (*reply, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, errors.New("the Direct3D host is closed")
	}
	if h.process == nil {
		var err error
		if h.process, err = startProcess(h.program); err != nil {
			return nil, err
		}
	}
	r, err := h.process.ask(request, h.Timeout)
	if err != nil {
		return nil, errors.Join(err, h.stop())
	}
	log := h.process.newLog()
	if failure := r.blob(); len(failure) > 0 {
		return nil, fmt.Errorf("%s\n%s", failure, log)
	}
	return r, silentFailure(log)
}
