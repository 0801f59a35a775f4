// Package backend holds what the compiler and each of its back ends agree on.
package backend

import (
	"fmt"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/binding"
)

// Options are the choices that reach a back end.
type Options struct {
	SPIRVVersion string // "" for the least that the code needs
	DebugInfo    bool   // mark the code with the Go source's lines
	Strip        bool   // leave out the names that only a debugger reads
	FlipY        bool   // the pipeline's positions have been flipped, where the target needs that

	// Model is how the host binds resources. It has already chosen the slots.
	Model binding.Model

	// Source, if not nil, gives the text of a Go file for DebugInfo to embed.
	Source func(path string) string
}

// Code is a back end's output: Words for SPIR-V, Bytes for DXBC, and Text for the rest.
type Code struct {
	Words []uint32
	Bytes []byte
	Text  string
}

// A Func raises m, a clone that it may change, to one target and writes it out.
// info comes with its slots and with every host value that the target could
// need. The Func fills in the rest, and clears a Host block that the code does not read.
type Func func(m *ir.Module, info *shader.TargetInfo, opt Options) (Code, []Refusal)

// A Refusal is something that a target cannot do.
type Refusal struct {
	At      *ir.Instr // nil for the entry point as a whole
	Message string    // names the target and the feature, and says what to do
}

// Refuse returns a refusal of in.
func Refuse(in *ir.Instr, format string, args ...any) Refusal {
	return Refusal{in, fmt.Sprintf(format, args...)}
}
