package translate

import (
	"slices"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/target"
)

// Targets returns every target that the compiler can write, in the order in which a module holds them.
func Targets() []shader.Target { return target.Names() }

// targets returns the wanted targets, each once, so that their order changes no output.
func (c Config) targets() []shader.Target {
	if len(c.Targets) == 0 {
		return []shader.Target{shader.SPIRV, shader.HLSL, shader.MSL}
	}
	return allOr(false, c.Targets)
}

// allOr returns every target, or else some, in the order of Targets.
func allOr(all bool, some []shader.Target) []shader.Target {
	return slices.DeleteFunc(Targets(), func(t shader.Target) bool { return !all && !slices.Contains(some, t) })
}

func list[S ~string](names []S) string {
	var b strings.Builder
	for _, name := range names {
		b.WriteString(", " + string(name))
	}
	return strings.TrimPrefix(b.String(), ", ")
}
