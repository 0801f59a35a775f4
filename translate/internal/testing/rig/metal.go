package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

func metalExecutors() []*Executor {
	return []*Executor{
		{Name: "metal", Target: shader.MSL, Executes: true, Batches: true, open: needs(toolchain.Clang), run: runMetal},
		{Name: "spirv-cross", Target: shader.SPIRV, Batches: true, open: needs(toolchain.Clang, toolchain.SPIRVCross), run: checkCrossed},
	}
}

func runMetal(ctx context.Context, cases []*Case) []error {
	errs := make([]error, len(cases))
	var dispatches batch[*job.Dispatch]
	var invocations batch[*metal.Invocation]
	for i, c := range cases {
		if c.isDraw() {
			errs[i] = c.invocations(func(call *metal.Invocation, check func() error) { invocations.add(i, call, check) })
			continue
		}
		var d *job.Dispatch
		if d, errs[i] = c.dispatch(c.record.Before); errs[i] == nil {
			dispatches.add(i, d, func() error { return c.checkDispatch(d) })
		}
	}
	dispatches.finish(ctx, metal.Run, errs)
	invocations.finish(ctx, metal.Invoke, errs)
	return errs
}

// checkCrossed holds the stand-in for Metal to accepting another compiler's MSL, which Apple's is known to accept.
func checkCrossed(ctx context.Context, cases []*Case) []error {
	errs := make([]error, len(cases))
	var sources batch[string]
	for i, c := range cases {
		for _, m := range c.Modules {
			if c.Modules[0].Target(shader.MSL) == nil {
				errs[i] = notApplicable("it is not for Metal")
			} else if source, err := cross(ctx, m); err != nil {
				errs[i] = err
			} else {
				sources.add(i, source, nil)
			}
		}
	}
	sources.finish(ctx, metal.CheckAll, errs)
	return errs
}

func cross(ctx context.Context, m *shader.Module) (string, error) {
	tool, err := toolchain.SPIRVCross()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, tool, "--msl", "--msl-version", "20300", "-")
	cmd.Stdin = bytes.NewReader(toolchain.SPIRVBytes(m.SPIRV))
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("spirv-cross: %w\n%s", err, exit.Stderr)
	}
	return string(out), err
}
