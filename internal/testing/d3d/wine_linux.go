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
	if host.vkd3d != "" {
		return nativeCommand(host), nil
	}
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
	)
	// Microsoft's compiler in place of Wine's lookalike, and no dialogs.
	overrides := "WINEDLLOVERRIDES=d3dcompiler_47=n;mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
	if host.dxvk != "" {
		overrides += ";d3d11,dxgi=n"
		env = append(env, "VK_ICD_FILENAMES="+host.driver, "DXVK_LOG_LEVEL=error", "DXVK_LOG_PATH=none", "DXVK_STATE_CACHE=disable")
		if host.exe, err = p.besideDXVK(host); err != nil {
			return nil, err
		}
	}
	env = append(env, overrides)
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

// nativeCommand runs the Linux program through the loader of the C library that came with vkd3d.
func nativeCommand(host program) *exec.Cmd {
	libraries := filepath.Join(host.vkd3d, "usr/lib/x86_64-linux-gnu")
	newerCXX := filepath.Join(filepath.Dir(host.driver), "../../../lib") // which the driver needs
	cmd := exec.Command(filepath.Join(libraries, "ld-linux-x86-64.so.2"), "--library-path", libraries+":"+newerCXX, host.exe)
	cmd.Env = append(os.Environ(), "VK_ICD_FILENAMES="+host.driver, "VKD3D_DEBUG=fixme", "VKD3D_SHADER_DEBUG=warn")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// besideDXVK returns the program in a folder with DXVK's libraries, where Windows looks first.
func (p *process) besideDXVK(host program) (string, error) {
	for link, target := range map[string]string{"host.exe": host.exe, "d3d11.dll": host.dxvk + "/d3d11.dll.so", "dxgi.dll": host.dxvk + "/dxgi.dll.so"} {
		if err := os.Symlink(target, filepath.Join(p.dir, link)); err != nil {
			return "", err
		}
	}
	return filepath.Join(p.dir, "host.exe"), nil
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
