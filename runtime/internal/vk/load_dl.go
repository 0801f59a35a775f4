//go:build (linux || darwin) && !android && !ios && (amd64 || arm64)

package vk

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/ebitengine/purego"
)

// openLoader returns the address of the loader's vkGetInstanceProcAddr.
func openLoader() (uintptr, error) {
	names := []string{"libvulkan.so.1", "libvulkan.so"}
	if runtime.GOOS == "darwin" {
		names = []string{"libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib", "libMoltenVK.dylib"}
		if sdk := os.Getenv("VULKAN_SDK"); sdk != "" {
			names = append(names, filepath.Join(sdk, "lib", "libvulkan.1.dylib"))
		}
	}
	var first error
	for _, name := range names {
		lib, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if err == nil {
			return purego.Dlsym(lib, "vkGetInstanceProcAddr")
		}
		first = cmp.Or(first, err)
	}
	return 0, first
}
