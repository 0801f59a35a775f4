//go:build !linux || !(amd64 || arm64) || android

package gl

import "github.com/shadergen/shadergen/internal/testing/toolchain"

func openEGL() (uintptr, error) { return 0, &toolchain.MissingError{Tool: "Mesa's EGL", Foreign: true} }

// Since there is no library, nothing reaches callC.
func callC(uintptr, ...uintptr) uintptr { return 0 }
