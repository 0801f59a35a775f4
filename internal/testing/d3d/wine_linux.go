package d3d

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

func supported() error {
	_, wine := toolchain.Wine()
	_, prefix := toolchain.WinePrefix()
	_, xvfb := toolchain.Xvfb()
	return cmp.Or(wine, prefix, xvfb)
}

// command prepares a display and a Wine prefix, and returns the command that runs host there.
func (p *process) command(host program) (*exec.Cmd, error) {
	wine, err := toolchain.Wine()
	if err != nil {
		return nil, err
	}
	prefix, err := p.clonePrefix()
	if err != nil {
		return nil, err
	}
	display, err := p.startDisplay()
	if err != nil {
		return nil, err
	}
	env := append(os.Environ(),
		"WINEPREFIX="+prefix, "DISPLAY="+display, "TMPDIR="+p.dir,
		"WINEDEBUG=-all,err+all,fixme+d3d_shader",
		// Microsoft's compiler in place of Wine's lookalike, and no dialogs.
		"WINEDLLOVERRIDES=d3dcompiler_47=n;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
	if host.libraries != "" {
		env = append(env, "LD_LIBRARY_PATH="+host.libraries)
	}
	p.onStop(func() error {
		// These reach only the server of this prefix, and fail if it has gone.
		for _, flag := range []string{"--kill", "--wait"} {
			server := exec.Command(filepath.Join(filepath.Dir(wine), "wineserver"), flag)
			server.Env = env
			server.Run()
		}
		return nil
	})
	cmd := exec.Command(wine, host.exe, "Z:"+strings.ReplaceAll(host.dllDir, "/", `\`))
	cmd.Env, cmd.SysProcAttr = env, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd, nil
}

// clonePrefix makes a prefix that shares the installed one's files. Wine runs
// one server and one desktop for each prefix, so hosts that shared a prefix
// could not each have a display, nor be stopped alone.
func (p *process) clonePrefix() (string, error) {
	installed, err := toolchain.WinePrefix()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(p.dir, "prefix")
	if err := os.MkdirAll(filepath.Join(prefix, "dosdevices"), 0o700); err != nil {
		return "", err
	}
	for link, target := range map[string]string{"drive_c": filepath.Join(installed, "drive_c"), "dosdevices/c:": "../drive_c", "dosdevices/z:": "/"} {
		if err := os.Symlink(target, filepath.Join(prefix, link)); err != nil {
			return "", err
		}
	}
	for _, name := range []string{"system.reg", "user.reg", "userdef.reg", ".update-timestamp"} {
		data, err := os.ReadFile(filepath.Join(installed, name))
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(prefix, name), data, 0o666); err != nil {
			return "", err
		}
	}
	return prefix, nil
}

// startDisplay starts an X server on a display that it finds free.
func (p *process) startDisplay() (string, error) {
	xvfb, err := toolchain.Xvfb()
	if err != nil {
		return "", err
	}
	cmd := exec.Command(xvfb, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24")
	var log strings.Builder
	cmd.Stderr, cmd.SysProcAttr = &log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	exited, err := p.launch(cmd, syscall.SIGTERM) // which lets it remove its socket
	if err != nil {
		return "", err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		<-exited
		return "", fmt.Errorf("starting Xvfb: %v\n%s", cmd.ProcessState, &log)
	}
	return ":" + strings.TrimSpace(number), nil
}
