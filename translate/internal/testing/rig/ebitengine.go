package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/ebitengine"
	host "github.com/shadergen/shadergen/runtime/kage"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/target/kage"
)

// ebitengine returns the executor that does a compute shader as a draw with Kage.
func (b *Bench) ebitengine() *Executor {
	open := lazily(b, ebitengine.Start)
	return &Executor{Name: "ebitengine", Target: shader.Kage, Executes: true, FromIR: true, open: needs(open), run: each(func(c *Case) error {
		if c.isDraw() {
			return notApplicable("Ebitengine has its own vertex shader")
		}
		h, _ := open() // Open has succeeded
		err := c.drawOn(h, true)
		if err == errStrayed {
			err = c.drawOn(h, false)
		}
		return err
	})}
}

var errStrayed = errors.New("an invocation went outside its share of a buffer")

// drawOn does the case as planDraw says. The Kage is left in the directory that $SHADERGEN_KAGE names, if any.
func (c *Case) drawOn(h *ebitengine.Host, apart bool) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the compiler panicked: %v", r)
		}
	}()
	before, beforeErr := c.dispatch(c.record.Before)
	after, afterErr := c.dispatch(c.record.After)
	m, compileErr := c.guarded(shader.Kage)
	if err := errors.Join(beforeErr, afterErr, compileErr); err != nil {
		return err
	}
	d, err := planDraw(before, after, apart)
	if err != nil {
		return err
	}
	if d.cooperates(m) {
		return notApplicable("its invocations work together")
	}
	d.convert(m)

	module := *m.Info
	module.Targets = []shader.TargetInfo{{Target: shader.Kage, Slots: make([]shader.Slot, len(module.Bindings))}}
	code, refusals := kage.Compile(m, &module.Targets[0], backend.Options{})
	for _, r := range refusals {
		if !strings.Contains(r.Message, "has no float64") {
			return errors.New(r.Message)
		}
	}
	if refusals != nil {
		return notApplicable("kage has no float64")
	}
	if dir := os.Getenv("SHADERGEN_KAGE"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, c.Name+".kage"), []byte(code.Text), 0o666); err != nil {
			return err
		}
	}

	bound := d.Stage
	bound.Module = &module
	uniforms, err := new(host.Uniforms).Of(&bound)
	if err != nil {
		return err
	}
	draw := &ebitengine.Draw{
		Source: code.Text, Width: d.width, Height: d.height, Image: d.memory, ImageWidth: memoryWidth,
		Floats: map[string][]float32{}, Ints: map[string][]int32{},
	}
	for name, numbers := range uniforms {
		switch numbers := numbers.(type) {
		case []float32:
			draw.Floats[name] = numbers
		case []int32:
			draw.Ints[name] = numbers
		}
	}
	pixels, err := h.Draw(draw)
	if err != nil {
		return err
	}
	if d.gather(pixels) {
		return errStrayed
	}
	return c.checkDispatch(d.Dispatch)
}
