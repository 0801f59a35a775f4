package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shadergen/shadergen/internal/testing/bench/proc"
	"github.com/shadergen/shadergen/internal/testing/devicetest"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
)

const side = devicetest.Side

// newPlate returns a plate with a pattern of heat.
func newPlate() devicetest.Plate {
	p := devicetest.Plate{Now: make([]float32, side*side), Next: make([]float32, side*side)}
	for i := range p.Now {
		p.Now[i] = float32(1 + i*i%101)
	}
	return p
}

// inGoroutines is the plain Go that the CPU runtime is measured against: some steps, each with a goroutine for each core's share of the rows.
func inGoroutines(p *devicetest.Plate, steps int, row func(next, now []float32, y int)) {
	for range steps {
		var wg sync.WaitGroup
		for w, workers := 0, runtime.GOMAXPROCS(0); w < workers; w++ {
			wg.Go(func() {
				for y := w * side / workers; y < (w+1)*side/workers; y++ {
					row(p.Next, p.Now, y)
				}
			})
		}
		wg.Wait()
		p.Now, p.Next = p.Next, p.Now
	}
}

func heatRow(next, now []float32, y int) {
	for x := range side {
		i := y*side + x
		v := now[i]
		if x > 0 && x < side-1 && y > 0 && y < side-1 {
			v += 0.2 * (now[i-1] + now[i+1] + now[i-side] + now[i+side] - 4*v)
		}
		next[i] = v
	}
}

func smoothRow(next, now []float32, y int) {
	var tile [64]float32
	for first := y * side; first < (y+1)*side; first += len(tile) {
		for i := range tile {
			tile[i] = now[first+i]
		}
		for i := range tile {
			next[first+i] = 0.5 * (tile[i] + tile[(i+1)%len(tile)])
		}
	}
}

func heatStep(q device.Queue, p *devicetest.Plate) {
	device.Dispatch(q, devicetest.HeatShader, p, device.Elements(side, side))
}

func smoothStep(q device.Queue, p *devicetest.Plate) {
	device.Dispatch(q, devicetest.SmoothShader, &devicetest.Tiled{Plate: *p}, device.Elements(side, side))
}

// A solution is some steps on a device, from the upload to the read-back.
type solution struct {
	cells         []float32
	wall, kernels time.Duration
	moved         int
}

func solve(ctx context.Context, dev device.Device, steps int, step func(device.Queue, *devicetest.Plate)) (s solution, err error) {
	s.cells = newPlate().Now
	start, b := time.Now(), device.NewBatch(dev)
	p := devicetest.Plate{Now: device.Temp[float32](b, len(s.cells)), Next: device.Temp[float32](b, len(s.cells))}
	device.Copy(b, p.Now, s.cells)
	timer := b.Time(func() {
		for range steps {
			step(b, &p)
			p.Now, p.Next = p.Next, p.Now
		}
	})
	device.Copy(b, s.cells, p.Now)
	submission, err := b.Submit()
	if err != nil {
		return s, err
	}
	err = submission.Wait(ctx)
	up, down := submission.Moved()
	s.wall, s.kernels, s.moved = time.Since(start), timer.Elapsed(), up+down
	return s, err
}

func (s solution) check(want []float32) error {
	if !slices.EqualFunc(s.cells, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-2 }) {
		return errors.New("a runtime and plain Go disagree")
	}
	return nil
}

func (b *bench) runtimes(ctx context.Context) error {
	d, err := b.open()
	if err != nil {
		return err
	}
	defer d.Close()
	t := newTable(fmt.Sprintf("The runtimes, on %s and %d cores, median of %d runs:", d.Name(), runtime.GOMAXPROCS(0), b.runs), "Measure", "Ours", "Peer", "Ratio")
	defer t.end()
	row := func(name string, ours, peer []time.Duration) {
		t.row(name, millis(median(ours)), millis(median(peer)), ratio(relative(ours, peer)))
	}

	const steps = 500
	want := newPlate()
	inGoroutines(&want, steps, heatRow)
	var walls, kernels []time.Duration
	var s solution
	for run := range 1 + b.runs { // the first compiles the pipeline
		if s, err = solve(ctx, d, steps, heatStep); err != nil {
			return err
		}
		if err := s.check(want.Now); err != nil {
			return err
		}
		if run > 0 {
			walls, kernels = append(walls, s.wall), append(kernels, s.kernels)
		}
	}
	t.row("500 steps of heat: bytes moved", fmt.Sprintf("%.2f MiB", float64(s.moved)/(1<<20)), "", "")
	row("their time, over the kernels' own", walls, kernels)
	if err := b.smallDispatch(ctx, t); err != nil {
		return err
	}

	for _, c := range []struct {
		name  string
		steps int
		step  func(device.Queue, *devicetest.Plate)
		plain func(next, now []float32, y int)
	}{{"CPU time of heat, over goroutines", 100, heatStep, heatRow}, {"and with one barrier", 10, smoothStep, smoothRow}} {
		var ours, peer []time.Duration
		for range b.runs {
			p := newPlate()
			start := proc.Used()
			inGoroutines(&p, c.steps, c.plain)
			between := proc.Used()
			s, err := solve(ctx, new(cpu.Device), c.steps, c.step)
			if err := errors.Join(err, s.check(p.Now)); err != nil {
				return err
			}
			ours, peer = append(ours, proc.Used()-between), append(peer, between-start)
		}
		row(c.name, ours, peer)
	}
	return nil
}

// smallDispatch runs the benchmark that lies inside the Vulkan runtime, where it can make the bare calls.
func (b *bench) smallDispatch(ctx context.Context, t *table) error {
	out, err := exec.CommandContext(ctx, "go", "test", "-run=^$", "-bench=SmallDispatch", "github.com/shadergen/shadergen/runtime/internal/vk",
		"-args", "-device="+b.device, "-icd="+b.icd).CombinedOutput()
	if err != nil {
		return fmt.Errorf("go test: %w\n%s", err, out)
	}
	fields := strings.Fields(string(out))
	metric := func(unit string) string { return fields[max(slices.Index(fields, unit)-1, 0)] }
	t.row("CPU time of a small dispatch", metric("batch-ns")+" ns", metric("bare-ns")+" ns", metric("ratio"))
	t.row("its recording alone", metric("batch-recording-ns")+" ns", metric("bare-recording-ns")+" ns", metric("recording-ratio"))
	return nil
}
