// Package kage has a shader whose reflection has the fields that only Kage's does.
package kage

import "github.com/shadergen/shadergen/runtime/gpu"

type Palette struct{ Colors [4]gpu.Vec4 }

//shader:fragment
func Stripes(p *Palette, f gpu.Fragment) gpu.Vec4 { return p.Colors[int(f.Coord.X)&3] }
