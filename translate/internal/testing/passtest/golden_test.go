package passtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var passLiteral = regexp.MustCompile(`pass\.Pass\{\s*Name:\s*"([^"]+)"`)

// FXC's passes are exempt, since only FXC can tell whether one has done its job.
func TestEveryPassHasCases(t *testing.T) {
	passes := 0
	err := filepath.WalkDir("../..", func(file string, d fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") || filepath.Base(filepath.Dir(file)) == "fxc" {
			return err
		}
		source, err := os.ReadFile(file)
		for _, match := range passLiteral.FindAllSubmatch(source, -1) {
			passes++
			for _, needed := range []string{filepath.Join(goldenDir, string(match[1])+".txtar"), "passes_test.go"} {
				if _, err := os.Stat(filepath.Join(filepath.Dir(file), needed)); err != nil {
					t.Errorf("pass %s needs cases, and a test that gives it to Golden: %v", match[1], err)
				}
			}
		}
		return err
	})
	if err != nil || passes == 0 {
		t.Errorf("found %d passes: %v", passes, err)
	}
}
