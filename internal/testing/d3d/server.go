package d3d

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

// A server serves one request at a time, from any goroutine. If its program
// crashes or hangs, that request fails and the next starts it again.
type server struct {
	// Timeout is how long a request may take. Set it before making any.
	Timeout time.Duration

	program program

	mu      sync.Mutex
	process *process // nil after a crash
	closed  bool
}

func (h *server) start(p program) (err error) {
	h.Timeout, h.program = 2*time.Minute, p
	h.process, err = startProcess(p)
	return err
}

// Close ends the program and all that was started for it.
func (h *server) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	return h.stop()
}

func (h *server) stop() error {
	if h.process == nil {
		return nil
	}
	err := h.process.stop()
	h.process = nil
	return err
}

func (h *server) ask(request *message) (*reply, error) {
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
