package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// checkPreview runs the command, checks that it serves the shader id on loopback, and interrupts it.
func checkPreview(t *testing.T, cmd *exec.Cmd, id string) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout := toolchain.Need(t, cmd.StdoutPipe)
	toolchain.Check(t, cmd.Start())
	defer func() {
		interrupted := cmd.Process.Signal(os.Interrupt) == nil
		if !interrupted { // Windows has no such signal
			_ = cmd.Process.Kill()
		}
		if err := cmd.Wait(); err != nil && interrupted || stderr.Len() > 0 {
			t.Errorf("preview ended with %v and %q", err, &stderr)
		}
	}()
	var address string
	if _, err := fmt.Fscanln(stdout, &address); err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("preview printed %q: %v", address, err)
	}
	// line returns the first line of a reply that starts with prefix.
	line := func(path, prefix string) string {
		reply, err := http.Get(address + path)
		toolchain.Check(t, err)
		defer reply.Body.Close()
		for body := bufio.NewReader(reply.Body); ; {
			text, err := body.ReadString('\n')
			if toolchain.Check(t, err); strings.HasPrefix(text, prefix) {
				return text
			}
		}
	}
	if state := line("events", "data:"); !strings.Contains(state, `"`+id+`"`) {
		t.Errorf("the page is told %s", state)
	}
	for _, target := range []string{"wgsl", "essl300"} {
		if build := line("shader?id="+id+"&target="+target, "{"); !strings.Contains(build, `"role":"time"`) {
			t.Errorf("for %s the page is given %s", target, build)
		}
	}
}

func TestPreviewUsage(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	toolchain.Check(t, err)
	defer taken.Close()
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"-h", succeeded, "usage: shadergen preview"},
		{"-dir out", misused, "not defined: -dir"},
		{"-targets cg", misused, `unknown target "cg"`},
		{"-port 70000", misused, "no port 70000"},
		{". -port 1", misused, "one package, after the flags"},
		{fmt.Sprint("-port ", taken.Addr().(*net.TCPAddr).Port), failed, taken.Addr().String()},
	} {
		var stderr strings.Builder
		if status := run(strings.Fields("preview "+c.args), io.Discard, &stderr); status != c.status || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("preview %s gave %d and %q, want %d and %q", c.args, status, &stderr, c.status, c.want)
		}
	}
}
