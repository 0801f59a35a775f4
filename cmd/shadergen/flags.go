package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/flags"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

const usage = `usage: shadergen [flags] [packages]
       shadergen preview [flags] [package]   show fragment shaders live in a browser

Shadergen compiles the functions marked //shader:vertex, //shader:fragment or
//shader:compute X [Y [Z]] in the packages (default "."), and writes the code and
its reflection beside each source: mesh.go gets mesh_shadergen.go.

It is silent on success, but for naming what -debug has to leave alone.
The exit status is 1 for errors in the source or a failed -check, and 2 for bad usage.

Flags:
`

// options is what the command line asks for.
type options struct {
	translate.Config
	patterns              []string
	check, version, watch bool
}

// flagSet returns the flags, bound to opt.
func (opt *options) flagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("shadergen", flag.ContinueOnError)
	flags.Bind(fs, &opt.Config)
	flags.BindFlavor(fs, &opt.Config)
	fs.StringVar(&opt.OutDir, "dir", "", "also write each entry point's code and JSON reflection to files in this `directory`")
	fs.BoolVar(&opt.Costs, "m", false, "print what has stayed costly, and how to avoid it")
	fs.BoolVar(&opt.watch, "watch", false, "generate again whenever the source changes, until interrupted")
	fs.BoolVar(&opt.check, "check", false, "write nothing, and fail if any file is out of date")
	fs.BoolVar(&opt.version, "version", false, "print the version and exit")
	return fs
}

// parseFlags parses the command line. If that asks for help, it prints it and returns flag.ErrHelp.
func parseFlags(args []string, help io.Writer) (opt options, err error) {
	fs := opt.flagSet()
	fs.SetOutput(io.Discard)
	if err = fs.Parse(args); errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(help, usage)
		fs.SetOutput(help)
		fs.PrintDefaults()
	}
	if err != nil {
		return opt, err
	}
	opt.patterns = fs.Args()
	if n := len(args) - fs.NArg(); n > 0 && fs.NArg() > 0 && slices.Contains([]string{"-flip-y", "-gl-depth"}, args[n-1]) {
		if first, _, _ := strings.Cut(fs.Arg(0), ","); slices.Contains(translate.Targets(), shader.Target(first)) {
			return opt, fmt.Errorf("the list of %s follows an equals sign: write %[1]s=%s", args[n-1], fs.Arg(0))
		}
	}
	for _, p := range opt.patterns {
		if strings.HasPrefix(p, "-") {
			return opt, fmt.Errorf("flag %s must come before the packages", p)
		}
	}
	if opt.watch && opt.check {
		return opt, errors.New("-watch writes files and -check writes none; give one of them")
	}
	return opt, opt.Validate()
}
