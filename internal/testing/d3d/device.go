package d3d

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A Device runs one target's code on one implementation of Direct3D.
// It runs DXBC as it is, and gives HLSL to FXC for Direct3D 11 and to DXC for Direct3D 12.
type Device struct {
	language  shader.Target
	runner    *server
	compilers *Host
	is12      bool
	wineD3D   bool // it is Wine's own Direct3D 11, which has quirks
}

// Direct3D11 returns the Direct3D 11 device of h, for the code of a target.
func (h *Host) Direct3D11(t shader.Target) *Device {
	return &Device{language: t, runner: &h.server, compilers: h, wineD3D: underWine && h.program.dxvk == ""}
}

// A Host12 is a program that has a Direct3D 12 device: vkd3d, over conda-forge's lavapipe.
type Host12 struct {
	server
	compilers *Host
}

// Start12 starts a Host12, whose shaders h compiles. If a tool is missing, the error is a [*toolchain.MissingError].
func (h *Host) Start12() (*Host12, error) {
	root, noVKD3D := toolchain.VKD3D()
	driver, noDriver := toolchain.CondaLavapipe()
	if err := errors.Join(noVKD3D, noDriver); err != nil {
		return nil, err
	}
	exe, err := build(toolchain.Clang, []string{"script12.cpp"}, "-I"+root+"/usr/include/vkd3d", "-Wno-missing-braces", "-ldl")
	if err != nil {
		return nil, err
	}
	h12 := &Host12{compilers: h}
	return h12, h12.start(program{exe: exe, vkd3d: root, driver: driver})
}

// Direct3D12 returns the device of h, for the code of a target.
func (h *Host12) Direct3D12(t shader.Target) *Device {
	return &Device{language: t, runner: &h.server, compilers: h.compilers, is12: true}
}

// bytecode returns the code of a stage, with the given values for its specialization constants.
func (d *Device) bytecode(m *shader.Module, source string, specs []uint32) ([]byte, error) {
	if d.language == shader.DXBC {
		return m.DXBC, nil
	}
	info := m.Target(d.language)
	var macros []Macro
	for i, name := range info.SpecNames {
		macros = append(macros, Macro{name, fmt.Sprintf("%du", specs[i])})
	}
	if !d.is12 && !strings.Contains(info.Profile, "_5_") {
		return nil, fmt.Errorf("Direct3D 11 has no profile %s", info.Profile)
	}
	code, err := d.compilers.cached(source, info.Profile, macros...)
	if err == nil && strings.Contains(info.Profile, "_6_") {
		return d.compilers.copyPhis(code)
	}
	return code, err
}
