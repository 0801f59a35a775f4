//go:build !(linux && amd64) || android

package webgpu

import "github.com/shadergen/shadergen/internal/testing/toolchain"

func openWGPU() (*WGPU, error) {
	return nil, &toolchain.MissingError{Tool: "wgpu-native", Foreign: true}
}
