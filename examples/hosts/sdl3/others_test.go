package main

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

// declared lists where SDL_gpu.h says that the back ends which cannot run here put each resource.
var declared = map[*shader.Module][]string{
	&mesh.TransformShaderSDL.Module: {"Camera_buffer : register(b0, space1)", "Camera [[buffer(0)]]"},
	&mesh.ShadeShaderSDL.Module: {
		"Albedo : register(t0, space2)", "Sampler : register(s0, space2)", "Lights_buffer : register(b1, space3)", "Camera_buffer : register(b0, space3)",
		"Albedo [[texture(0)]]", "Sampler [[sampler(0)]]", "Camera [[buffer(0)]]", "Lights [[buffer(1)]]",
	},
	&PlaceShader.Module: {
		"Local : register(t0)", "World : register(u0, space1)", "Pose_buffer : register(b0, space2)",
		"Pose [[buffer(0)]]", "host [[buffer(1)]]", "Local_bound [[buffer(2)]]", "World [[buffer(3)]]",
	},
}

func TestOtherBackEnds(t *testing.T) {
	var msl []string
	for m, all := range declared {
		msl = append(msl, m.MSL)
		for _, want := range all {
			if !strings.Contains(m.HLSL+m.MSL, want) {
				t.Errorf("%s does not declare %s", m.Name, want)
			}
		}
	}
	t.Run("msl", func(t *testing.T) {
		for _, err := range metal.CheckAll(t.Context(), msl) {
			toolchain.Check(t, err)
		}
	})
	t.Run("hlsl", func(t *testing.T) {
		host := toolchain.Need(t, d3d.Start)
		defer host.Close()
		for m := range declared {
			_, err := host.DXC(m.HLSL, m.Target(shader.HLSL).Profile, 2021)
			toolchain.Check(t, err)
		}
	})
}
