//go:build amd64 || arm64

package vk

import (
	"fmt"
	"syscall"
)

// openLoader returns the address of the loader's vkGetInstanceProcAddr.
func openLoader() (uintptr, error) {
	lib, err := syscall.LoadLibrary("vulkan-1.dll")
	if err != nil {
		return 0, fmt.Errorf("vulkan-1.dll: %w", err)
	}
	return syscall.GetProcAddress(lib, "vkGetInstanceProcAddr")
}
