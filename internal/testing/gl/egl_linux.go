//go:build (amd64 || arm64) && !android

package gl

import "github.com/ebitengine/purego"

// openEGL returns the address of eglGetProcAddress, through which all else is found.
func openEGL() (uintptr, error) {
	lib, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(lib, "eglGetProcAddress")
}

func callC(fn uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(fn, args...)
	return result
}
