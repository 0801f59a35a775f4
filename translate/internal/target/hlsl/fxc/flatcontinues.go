package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
)

// FlatContinues removes the continues of each loop that holds a barrier, which FXC would refuse (X3663),
// or that writes an array or shared memory, since FXC can silently drop a store that a continue follows.
var FlatContinues = legalize.FlatContinues(func(effects ir.Effects, in *ir.Instr) bool {
	return writesMemory(effects, in) || effects.Syncs(in)
})
