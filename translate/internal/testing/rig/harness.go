package rig

// This file builds and runs the program that runs cases as Go.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/gofile"
)

const (
	modulePath = "github.com/shadergen/shadergen"

	// ScratchModule is the import path under which Config.Files lie. It is one that may import the oracle.
	ScratchModule = modulePath + "/translate/scratch"
)

func goEnv() []string { return append(os.Environ(), "GOWORK=off") }

func output(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, goEnv()
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, exit.Stderr)
	}
	return out, err
}

func writeFile(dir, name string, data []byte) error {
	name = filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}

// writeModule makes dir a module that holds files and depends on this one.
func writeModule(ctx context.Context, dir string, files map[string]string) error {
	out, err := output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", modulePath)
	if err != nil {
		return err
	}
	root := strings.TrimSpace(string(out))
	mod, modErr := os.ReadFile(filepath.Join(root, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(root, "go.sum"))
	mod = bytes.Replace(mod, []byte(modulePath), []byte(ScratchModule), 1)
	mod = fmt.Appendf(mod, "\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", modulePath, root)
	err = errors.Join(modErr, sumErr, writeFile(dir, "go.mod", mod), writeFile(dir, "go.sum", sum))
	for name, source := range files {
		err = errors.Join(err, writeFile(dir, name, []byte(source)))
	}
	return err
}

// runAsGo gives each plan its record.
func runAsGo(ctx context.Context, dir string, prog *load.Program, plans []*plan) error {
	if len(plans) == 0 {
		return nil
	}
	if err := errors.Join(writeOverlay(dir, prog, plans), writeFile(dir, "main.go", mainSource(plans))); err != nil {
		return err
	}
	program := filepath.Join(dir, "oracle.exe")
	// Go's optimizer has faults of its own, which random programs find.
	unoptimized := "-gcflags=" + ScratchModule + "/...=-N"
	if _, err := output(ctx, dir, "go", "build", unoptimized, "-overlay=overlay.json", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "."); err != nil {
		return err
	}
	out, err := output(ctx, dir, program)
	if err != nil {
		return err
	}
	records := json.NewDecoder(bytes.NewReader(out))
	for _, p := range plans {
		if err := records.Decode(&p.record); err != nil {
			return fmt.Errorf("reading the result of %s: %w", p.Name, err)
		}
		if p.record.Err != "" {
			p.Err = &OracleError{p.record.Err}
		}
	}
	return nil
}

// writeOverlay writes the files that shadergen would put beside the sources, without the code, which Go does not need.
func writeOverlay(dir string, prog *load.Program, plans []*plan) error {
	bySource := map[string][]gofile.Shader{}
	for _, p := range plans {
		for _, s := range p.shaders {
			bare := *s.Module
			bare.SPIRV, bare.DXBC, bare.HLSL, bare.MSL, bare.Targets = nil, nil, "", "", nil
			s.Module = &bare
			if !slices.ContainsFunc(bySource[s.File], func(other gofile.Shader) bool { return other.Entry == s.Entry }) {
				bySource[s.File] = append(bySource[s.File], s)
			}
		}
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for source, shaders := range bySource {
		data, diags := gofile.Render(prog.Workspace, shaders, stamp.Flavor{})
		name := fmt.Sprintf("generated%d.txt", len(overlay.Replace))
		if err := errors.Join(diags.Err(), writeFile(dir, name, data)); err != nil {
			return err
		}
		overlay.Replace[stamp.OutputFor(source, "")] = filepath.Join(dir, name)
	}
	data, err := json.Marshal(overlay)
	return errors.Join(err, writeFile(dir, "overlay.json", data))
}

func mainSource(plans []*plan) []byte {
	var imports, cases strings.Builder
	aliases := map[string]string{}
	for _, p := range plans {
		pkg := p.entries[0].Pkg.Path()
		if aliases[pkg] == "" {
			aliases[pkg] = fmt.Sprint("p", len(aliases))
			fmt.Fprintf(&imports, "import %s %q\n", aliases[pkg], pkg)
		}
		in := aliases[pkg] + "."
		first := in + gofile.ValueName(p.entries[0], stamp.Flavor{})
		if p.want != "" {
			fmt.Fprintf(&cases, "oracle.Dispatch(oracle.Instead(%s, %s), %#v),\n", first, in+p.want, p.Inputs)
		} else if p.isDraw() {
			fmt.Fprintf(&cases, "oracle.Draw(%s, %s, %s, %#v),\n", first, in+gofile.ValueName(p.entries[1], stamp.Flavor{}), in+p.call, p.Inputs)
		} else {
			fmt.Fprintf(&cases, "oracle.Dispatch(%s, %#v),\n", first, p.Inputs)
		}
	}
	return fmt.Appendf(nil, "package main\nimport %q\n%s\nfunc main() { oracle.Main([]oracle.Case{\n%s}) }\n",
		modulePath+"/translate/internal/testing/rig/oracle", &imports, &cases)
}
