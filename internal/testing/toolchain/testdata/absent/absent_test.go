package absent

import (
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

func TestWine(t *testing.T) {
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			toolchain.Need(t, toolchain.WinePrefix)
			t.Error("went on without the tool")
		})
	}
}
