package metal

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

//go:embed include host
var standIn embed.FS

// prepare builds the stand-in, unless the cache has it for this clang.
func (c *compiler) prepare(ctx context.Context) error {
	version, err := c.run(ctx, "", "", "--version")
	if err != nil {
		return err
	}
	runtimeDir, err := c.run(ctx, "", "", "-print-runtime-dir")
	if err != nil {
		return err
	}
	if found, _ := filepath.Glob(filepath.Join(strings.TrimSpace(runtimeDir), "*ubsan_standalone*")); found == nil {
		return &toolchain.MissingError{Tool: "clang's sanitizer runtime (libclang-rt)"}
	}
	cache, err := toolchain.CacheDir("metal")
	if err != nil {
		return err
	}
	key := sha256.New()
	fmt.Fprintln(key, version, shaderFlags, namesFile)
	files, _ := fs.Glob(standIn, "*/*")
	for _, name := range files {
		text, _ := standIn.ReadFile(name)
		fmt.Fprintf(key, "%s %d %s", name, len(text), text)
	}
	c.dir = filepath.Join(cache, fmt.Sprintf("%.8x", key.Sum(nil)))
	if _, err := os.Stat(c.dir); err == nil {
		return nil
	}

	// Other test binaries may be doing the same, so the folder appears whole or not at all.
	work, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := c.build(ctx, work); err != nil {
		return err
	}
	if err := os.Rename(work, c.dir); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// namesFile lists what namespace metal declares.
const namesFile = "declared"

func (c *compiler) build(ctx context.Context, dir string) error {
	if err := os.CopyFS(dir, standIn); err != nil {
		return err
	}
	// With its sources inside it, the precompiled header can be moved.
	header := slices.Concat(shaderFlags, []string{"-x", "c++-header", "include/metal_stdlib"})
	_, err := c.run(ctx, dir, "", append(header, "-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files", "-o", "metal.pch")...)
	if err != nil {
		return err
	}
	sources, _ := fs.Glob(standIn, "host/*.cpp")
	if _, err := c.run(ctx, dir, "", append(sources, "-std=c++17", "-O1", "-ffp-contract=off", "-fno-exceptions", "-c")...); err != nil {
		return err
	}
	listing, err := c.run(ctx, dir, "", append(header, "-fsyntax-only", "-Xclang", "-ast-list")...)
	if err != nil {
		return err
	}
	names, err := c.declared(ctx, dir, listing)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, namesFile), []byte(strings.Join(names, "\n")), 0o666)
}

var (
	listedName = regexp.MustCompile(`(?m)^metal::([A-Za-z]\w*)$`)
	noMember   = regexp.MustCompile(`error: no member named '(\w+)'`)
)

// declared returns the names in clang's listing that are members of namespace metal.
// The listing spells the parameters of templates in the same way, so clang is asked about each.
func (c *compiler) declared(ctx context.Context, dir, listing string) ([]string, error) {
	names := set{}
	for _, m := range listedName.FindAllStringSubmatch(listing, -1) {
		names[m[1]] = true
	}
	var probe strings.Builder
	for name := range names {
		fmt.Fprintf(&probe, "namespace __probe { using ::metal::%s; }\n", name)
	}
	err := c.compile(ctx, dir, probe.String(), "-fsyntax-only")
	if refused, ok := errors.AsType[*compileError](err); ok {
		for _, m := range noMember.FindAllStringSubmatch(refused.output, -1) {
			delete(names, m[1])
		}
		err = nil
	}
	return slices.Sorted(maps.Keys(names)), err
}
