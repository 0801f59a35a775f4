//go:build !(linux || darwin || windows) || android || ios || !(amd64 || arm64)

package vk

import (
	"fmt"
	"runtime"
)

func openLoader() (uintptr, error) {
	return 0, fmt.Errorf("%s/%s is not supported", runtime.GOOS, runtime.GOARCH)
}

// Since there is no loader, nothing reaches these.

func bindFunc(any, uintptr)             {}
func newCallback(debugCallback) uintptr { return 0 }
