package d3d

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A process is one run of the host program.
type process struct {
	dir      string // private, and removed at the end
	cmd      *exec.Cmd
	in       io.Writer
	out, log io.Reader
	exited   <-chan struct{}
	cleanups []func() error
}

// A program is the host's executable, and where it finds what it loads.
type program struct {
	exe, dllDir string
	libraries   string // a folder that Wine searches first, if not empty
	dxvk        string // the folder of DXVK's libraries, if they replace Wine's
	vkd3d       string // the root of vkd3d's files, if it is the Linux program
	driver      string // the manifest of the Vulkan driver for those two
}

func startProcess(host program) (*process, error) {
	p := new(process)
	if err := p.start(host); err != nil {
		return nil, errors.Join(err, p.stop())
	}
	return p, nil
}

func (p *process) start(host program) (err error) {
	if p.dir, err = os.MkdirTemp("", "shadergen-d3d"); err != nil {
		return err
	}
	p.onStop(func() error { return os.RemoveAll(p.dir) })
	if p.cmd, err = p.command(host); err != nil {
		return err
	}

	// A file, since Wine's helpers would hold a pipe open after the host has gone.
	logPath := filepath.Join(p.dir, "log")
	stderr, err := os.OpenFile(logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer stderr.Close()
	log, err := os.Open(logPath)
	if err != nil {
		return err
	}
	p.onStop(log.Close)
	p.cmd.Stderr, p.log = stderr, log

	if p.in, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	if p.out, err = p.cmd.StdoutPipe(); err != nil {
		return err
	}
	if p.exited, err = p.launch(p.cmd, os.Kill); err != nil {
		return err
	}
	var ping message
	ping.words(requestPing)
	_, err = p.ask(&ping, startTimeout)
	return err
}

const startTimeout = 2 * time.Minute

// launch starts a command, which stop ends with a signal. The channel closes when it exits.
func (p *process) launch(cmd *exec.Cmd, end os.Signal) (<-chan struct{}, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		cmd.Wait() // also closes the pipes, which frees a blocked exchange
		close(exited)
	}()
	p.onStop(func() error {
		cmd.Process.Signal(end) // fails only if it has already gone
		<-exited
		return nil
	})
	return exited, nil
}

func (p *process) onStop(fn func() error) { p.cleanups = append(p.cleanups, fn) }

func (p *process) stop() error {
	var errs []error
	for _, fn := range slices.Backward(p.cleanups) {
		errs = append(errs, fn())
	}
	return errors.Join(errs...)
}

// ask makes a request. After an error, the process is of no more use.
func (p *process) ask(request *message, timeout time.Duration) (*reply, error) {
	watchdog := time.AfterFunc(timeout, func() { p.cmd.Process.Kill() })
	r, err := exchange(p.in, p.out, request)
	if !watchdog.Stop() {
		return nil, fmt.Errorf("the Direct3D host did not answer within %v\n%s", timeout, p.newLog())
	}
	if err != nil {
		p.cmd.Process.Kill()
		<-p.exited
		return nil, fmt.Errorf("the Direct3D host crashed: %v\n%s", p.cmd.ProcessState, p.newLog())
	}
	return r, nil
}

// newLog returns what the program has printed since the last call.
func (p *process) newLog() string {
	text, _ := io.ReadAll(p.log) // only ever an aid to a message
	return string(text)
}
