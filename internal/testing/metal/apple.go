package metal

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// checkWithApple compiles source with the real compiler.
func checkWithApple(ctx context.Context, source string) error {
	xcrun, err := toolchain.Metal()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, xcrun, "-sdk", "macosx", "metal", "-x", "metal", "-fsyntax-only", "-")
	cmd.Stdin = strings.NewReader(source)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("xcrun metal: %w\n%s", err, out)
	}
	return nil
}
