package toolchain

import "runtime"

// Chromium finds the browser, which gives the tests WebGL 2 and WebGPU.
func Chromium() (string, error) {
	if runtime.GOOS == "windows" { // where a process cannot inherit the pipes that drive it
		return "", &MissingError{Tool: "chromium", Foreign: true}
	}
	if path, err := onPath("google-chrome"); err == nil { // Ubuntu's chromium only installs a snap
		return path, nil
	}
	return onPath("chromium")
}

// MesaEGL finds the manifest of Mesa's EGL driver, which can run OpenGL with no display.
func MesaEGL() (string, error) {
	const tool = "Mesa's EGL (libegl-mesa0)"
	if runtime.GOOS != "linux" {
		return "", &MissingError{Tool: tool, Foreign: true}
	}
	return existing(tool, "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
}
