//go:build (linux || darwin || windows) && !android && !ios && (amd64 || arm64)

package vk

import "github.com/ebitengine/purego"

// bindFunc makes the Go function that fn points to call the C function at address.
func bindFunc(fn any, address uintptr) { purego.RegisterFunc(fn, address) }

// newCallback returns a C function that calls fn.
func newCallback(fn debugCallback) uintptr { return purego.NewCallback(fn) }
