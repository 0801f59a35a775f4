// Package d3d compiles HLSL with Microsoft's FXC and DXC, inspects bytecode with
// Microsoft's library, and runs jobs on Direct3D 11 and 12. It is for tests.
//
// The work is done by two small C++ programs, in the folder host. One is for Windows, and
// runs under Wine on Linux. The other has Direct3D 12 from vkd3d. Starting the first takes seconds, so
// keep one [Host] for all of a package's tests.
package d3d

import (
	"errors"
	"sync"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// A Host is the program for Windows.
type Host struct {
	server

	cacheMu  sync.Mutex
	bytecode map[string][]byte // of the shaders of recent jobs
}

// Start builds the host program if it must, and starts it. If a tool is
// missing, the error is a [*toolchain.MissingError].
func Start() (*Host, error) { return start(program{}) }

// StartOnNewMesa is Start with conda-forge's Mesa under Wine, in place of the system's. That one
// miscompiles fewer loops, but takes more of the liberties with NaN that OpenGL allows.
func StartOnNewMesa() (*Host, error) {
	libraries, err := toolchain.CondaOpenGL()
	if err != nil {
		return nil, err
	}
	return start(program{libraries: libraries})
}

// StartOnDXVK is Start with DXVK's Direct3D 11 in place of Wine's, over conda-forge's lavapipe.
func StartOnDXVK() (*Host, error) {
	dxvk, noDXVK := toolchain.DXVK()
	driver, noDriver := toolchain.CondaLavapipe()
	if err := errors.Join(noDXVK, noDriver); err != nil {
		return nil, err
	}
	return start(program{dxvk: dxvk, driver: driver})
}

func start(p program) (h *Host, err error) {
	if err = supported(); err != nil {
		return nil, err
	}
	if p.dllDir, err = toolchain.DLLDir(); err != nil {
		return nil, err
	}
	// FXC recurses deeply on long expressions, hence the large stack.
	p.exe, err = build(toolchain.MinGW, []string{"main.cpp", "compile.cpp", "script11.cpp"}, "-municode", "-static", "-s", "-Wl,--stack,67108864", "-ld3d11")
	if err != nil {
		return nil, err
	}
	h = &Host{bytecode: map[string][]byte{}}
	return h, h.start(p)
}
