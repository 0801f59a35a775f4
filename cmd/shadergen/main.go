// Shadergen compiles shaders that are written as Go functions.
//
// Usage:
//
//	shadergen [flags] [packages]
//	shadergen preview [flags] [package]
//
// Each source file with a //shader:vertex, //shader:fragment or //shader:compute
// function gets a sibling, such as mesh_shadergen.go for mesh.go, that holds the
// compiled code and its reflection. The usual way to run it is a line in the package:
//
//	//go:generate go tool shadergen
//
// Run shadergen -h for the flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// The exit statuses.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

func main() {
	tuneHeap()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) > 0 && args[0] == "preview" {
		return runPreview(args[1:], stdout, stderr)
	}
	if len(args) == 1 && (args[0] == "help" || args[0] == "version") { // as the go command has them
		args = []string{"-" + args[0]}
	}
	opt, err := parseFlags(args, stderr)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return succeeded
	case err != nil:
		fmt.Fprintf(stderr, "shadergen: %v\nRun shadergen -h for usage.\n", err)
		return misused
	case opt.version:
		fmt.Fprintln(stdout, version())
		return succeeded
	}
	if opt.watch {
		err = keepGenerating(opt, stderr)
	} else {
		err = generate(opt, stderr)
	}
	if err != nil {
		report(stderr, err)
		return failed
	}
	return succeeded
}

func report(stderr io.Writer, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			report(stderr, err)
		}
		return
	}
	if _, positioned := errors.AsType[translate.Diagnostics](err); !positioned {
		err = fmt.Errorf("shadergen: %w", err)
	}
	fmt.Fprintln(stderr, relative(err.Error()))
}

// generate does what it can for the packages that have no error.
func generate(opt options, stderr io.Writer) error {
	result, err := translate.Compile(context.Background(), opt.Config, opt.patterns...)
	if result == nil {
		return err
	}
	printCosts(stderr, result)
	if opt.check {
		return errors.Join(err, check(result))
	}
	if clash := checkOtherLines(result); clash != nil {
		return errors.Join(err, clash)
	}
	result.Obsolete = append(result.Obsolete, abandonedFiles(opt, result)...)
	nameUninstrumented(stderr, result)
	return errors.Join(err, write(result))
}

// nameUninstrumented says which entry points have no checks on a target, despite -debug.
func nameUninstrumented(stderr io.Writer, r *translate.Result) {
	for _, t := range translate.Targets() {
		var names []string
		for _, e := range r.Entries {
			if info := e.Module.Target(t); info != nil && info.Uninstrumented {
				names = append(names, e.Module.Name)
			}
		}
		if names != nil {
			fmt.Fprintf(stderr, "shadergen: %s cannot take the checks of -debug in %s, so there they are left out\n", t, strings.Join(names, ", "))
		}
	}
}

func printCosts(stderr io.Writer, result *translate.Result) {
	for _, note := range result.Costs {
		fmt.Fprintln(stderr, relative(note.String()))
	}
}

// relative shortens the paths in text that lie within the current directory.
func relative(text string) string {
	wd, err := os.Getwd()
	if err != nil {
		return text
	}
	prefix, err := regexp.Compile(`(^|\s)` + regexp.QuoteMeta(wd+string(filepath.Separator)))
	if err != nil { // the path is not UTF-8
		return text
	}
	return prefix.ReplaceAllString(text, "$1")
}

func version() string {
	v := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		v = info.Main.Version
	}
	return fmt.Sprintf("shadergen %s %s %s/%s, reflection version %d", v, runtime.Version(), runtime.GOOS, runtime.GOARCH, shader.ReflectionVersion)
}
