package d3d

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

//go:embed host
var hostSource embed.FS

// build returns the program of some units of host, which it compiles unless the cache has this version.
func build(findCompiler func() (string, error), units []string, flags ...string) (string, error) {
	args := slices.Concat(units, []string{"-std=c++17", "-Wall", "-o", "host.exe"}, flags)
	names, err := fs.Glob(hostSource, "host/*")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	fmt.Fprintln(hash, args)
	for _, name := range names {
		text, err := hostSource.ReadFile(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%s %q\n", name, text)
	}
	compiler, err := findCompiler()
	if err != nil {
		return "", err
	}
	cache, err := toolchain.CacheDir("d3d")
	if err != nil {
		return "", err
	}
	exe := filepath.Join(cache, fmt.Sprintf("host-%x.exe", hash.Sum(nil)[:8]))
	if _, err := os.Stat(exe); err == nil {
		return exe, nil
	}

	// Other test processes may be building too, so the program appears by a rename.
	work, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	if err := os.CopyFS(work, hostSource); err != nil {
		return "", err
	}
	cmd := exec.Command(compiler, args...)
	cmd.Dir = filepath.Join(work, "host")
	if log, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the Direct3D host: %w\n%s", err, log)
	}
	err = os.Rename(filepath.Join(cmd.Dir, "host.exe"), exe)
	if _, lost := os.Stat(exe); lost != nil { // Windows does not replace a running program
		return "", err
	}
	return exe, nil
}
