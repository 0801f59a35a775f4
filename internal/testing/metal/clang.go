package metal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// The sanitizer leaves out unsigned wrapping and float division by zero, which Metal defines.
var sanitizerFlags = []string{"-fsanitize=undefined,float-cast-overflow", "-fno-sanitize=vptr,function", "-fno-sanitize-recover=all"}

var shaderFlags = slices.Concat(sanitizerFlags, []string{
	"-std=c++14", "-O0", "-nostdinc", "-fdeclspec", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics",
	"-ffp-contract=off", "-ftrivial-auto-var-init=pattern", "-ferror-limit=0", "-fno-caret-diagnostics", "-fshow-overloads=best",
	"-Wno-duplicate-decl-specifier", "-Wno-pragma-once-outside-header",
	// Besides what Metal refuses, these catch "T(x);" and "T x = x + 1".
	"-Werror=global-constructors", "-Werror=missing-declarations", "-Werror=vla", "-Werror=zero-length-array",
	"-Werror=redundant-parens", "-Werror=vexing-parse", "-Werror=uninitialized", "-Wno-sometimes-uninitialized", "-Werror=unsequenced",
})

// A compiler is clang, with the stand-in built.
type compiler struct {
	clang string
	dir   string          // holds metal.pch and the host's objects
	names map[string]bool // all that namespace metal declares
}

var newCompiler = sync.OnceValues(func() (*compiler, error) {
	if runtime.GOOS != "linux" {
		return nil, errNoStandIn
	}
	clang, err := toolchain.Clang()
	if err != nil {
		return nil, err
	}
	c := &compiler{clang: clang, names: map[string]bool{}}
	if err := c.prepare(context.Background()); err != nil {
		return nil, fmt.Errorf("building the Metal stand-in: %w", err)
	}
	listing, err := os.ReadFile(filepath.Join(c.dir, namesFile))
	for name := range strings.FieldsSeq(string(listing)) {
		c.names[name] = true
	}
	return c, err
})

// check compiles a batch of units and keeps nothing.
func (c *compiler) check(ctx context.Context, units []*unit, batch []int) error {
	return c.compile(ctx, c.dir, c.join(units, batch), "-fsyntax-only")
}

// link builds a program whose kernels are a batch of units, and lends it to use.
func (c *compiler) link(ctx context.Context, units []*unit, batch []int, use func(program string)) error {
	dir, err := os.MkdirTemp("", "metal")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	source := c.join(units, batch) + "#line 1 \"kernels\"\nconst __standin::Kernel __standin::kernels[] = {"
	for _, i := range batch {
		source += fmt.Sprintf("__unit%d::__run,", i)
	}
	program := filepath.Join(dir, "host")
	args := []string{"-o", program, "-s", "-x", "none"}
	sources, _ := fs.Glob(standIn, "host/*.cpp")
	for _, name := range sources {
		args = append(args, strings.TrimSuffix(filepath.Base(name), ".cpp")+".o")
	}
	if err := c.compile(ctx, c.dir, source+"};\n", args...); err != nil {
		return err
	}
	use(program)
	return nil
}

// join puts each unit of a batch in a namespace of its own.
func (c *compiler) join(units []*unit, batch []int) string {
	var b strings.Builder
	for _, i := range batch {
		u := units[i]
		fmt.Fprintf(&b, "#line 1 %q\nnamespace __unit%d {", fileName(i), i)
		// In a namespace these names would hide Metal's, where at file scope they overload or clash.
		for _, name := range u.names {
			if c.names[name] {
				fmt.Fprintf(&b, " using ::metal::%s;", name)
			}
		}
		fmt.Fprintf(&b, "\n#line 1\n%s\n}\n", u.code)
	}
	return b.String()
}

func fileName(unit int) string { return fmt.Sprintf("shader%d.metal", unit) }

func (c *compiler) compile(ctx context.Context, dir, source string, args ...string) error {
	input := []string{"-include-pch", "metal.pch", "-Xclang", "-fno-validate-pch", "-x", "c++", "-"}
	_, err := c.run(ctx, dir, source, slices.Concat(shaderFlags, input, args)...)
	return err
}

func (c *compiler) run(ctx context.Context, dir, stdin string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, c.clang, args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.As(err, &exit):
		return "", &compileError{exit, string(out)}
	}
	return string(out), err
}

// A compileError is clang's refusal.
type compileError struct {
	exit   *exec.ExitError
	output string
}

func (e *compileError) Error() string {
	const most = 12
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(e.output), "\n"), func(line string) bool {
		return strings.Contains(line, "note: ") && !strings.HasPrefix(line, "shader") || strings.HasPrefix(line, "In file included")
	})
	return fmt.Sprintf("clang: %v\n%s", e.exit, strings.Join(lines[:min(len(lines), most)], "\n"))
}

// mentions reports whether an error, or a note on one, lies in a unit.
func (e *compileError) mentions(unit int) bool {
	for line := range strings.Lines(e.output) {
		if strings.HasPrefix(line, fileName(unit)) && !strings.Contains(line, "warning: ") {
			return true
		}
	}
	return false
}
