// Package docs holds only tests of the pages beside it.
package docs

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestExcerpts checks that each block of code on these pages is in the Go file that was last linked to above it.
func TestExcerpts(t *testing.T) {
	linkOrBlock := regexp.MustCompile("(?s)\\]\\(([^)]+\\.go)\\)|```(?:go|hlsl|metal)\r?\n(.*?)```")
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, page := range []string{"hosts.md", "hosts/vulkan.md", "hosts/direct3d.md", "hosts/metal.md", "hosts/sdl3.md"} {
		link, source, blocks := "", "", 0
		for _, match := range linkOrBlock.FindAllStringSubmatch(read(t, page), -1) {
			if match[1] != "" {
				link, source = match[1], words(read(t, filepath.Join(filepath.Dir(page), match[1])))
			} else if blocks++; !strings.Contains(source, words(match[2])) {
				t.Errorf("%s quotes what is not in %s:\n%s", page, link, match[2])
			}
		}
		if blocks == 0 {
			t.Errorf("%s has no code to check", page)
		}
	}
}
