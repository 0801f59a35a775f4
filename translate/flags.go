package translate

import (
	"strings"

	"github.com/shadergen/shadergen/typesys"
)

// flags returns the flags of the command that give c's code, in one spelling and without the defaults.
// A generated file records them, so that shadervet and shadertest can tell whether it is out of date.
func (c Config) flags() (words []string) {
	add := func(given bool, word string) {
		if given {
			words = append(words, word)
		}
	}
	targets := list(c.targets())
	add(targets != list(Config{}.targets()), "-targets="+strings.ReplaceAll(targets, " ", ""))
	add(c.Bindings != "" && c.Bindings != typesys.Default, "-bindings="+string(c.Bindings))
	add(c.Unchecked, "-unchecked")
	add(c.Float64As32, "-float64=32")
	add(c.IntFits32, "-int=32")
	add(c.Debug, "-debug")
	add(c.DebugInfo, "-g")
	add(c.Strip, "-strip")
	add(c.FlipY, "-flip-y")
	add(c.GLDepth, "-gl-depth")
	add(c.SPIRVVersion != "", "-spirv="+c.SPIRVVersion)
	return words
}
