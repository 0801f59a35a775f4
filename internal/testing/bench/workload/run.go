package workload

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/device"
)

// A Trial is a workload whose variants were seen to agree on a device.
type Trial struct {
	device job.Runtime
	jobs   []*job.Dispatch
}

// Verify runs each variant of w from the same start, and fails unless all write the same.
func (w Workload) Verify(dev device.Device, all Modules, size Size) (*Trial, error) {
	modules, err := all.Of(w)
	if err != nil {
		return nil, err
	}
	d := job.Runtime{Device: dev}
	in, trial := w.input(w.sizes[size]), &Trial{device: d}
	var baseline [][]byte
	for i, m := range modules {
		j, err := job.NewDispatch(m, in.resources, in.x, in.y, 1)
		if err != nil {
			return nil, err
		}
		got, err := outputs(d, *j)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.Variants[i], err)
		}
		if i == 0 {
			baseline = got
		}
		for k, want := range baseline {
			if err := w.match.compare(got[k], want); err != nil {
				return nil, fmt.Errorf("%s differs from %s in %s: %w", w.Variants[i], w.Variants[0], m.Bindings[k].Field, err)
			}
		}
		trial.jobs = append(trial.jobs, j)
	}
	return trial, nil
}

// outputs runs j on copies of its writable buffers, and returns those by binding.
func outputs(d job.Runtime, j job.Dispatch) ([][]byte, error) {
	start := j.Resources
	j.Resources = slices.Clone(start)
	written := make([][]byte, len(start))
	for i, b := range j.Module.Bindings {
		if b.Writable() {
			written[i] = bytes.Clone(start[i].Bytes)
			j.Resources[i].Bytes = written[i]
		}
	}
	if err := d.Dispatch(&j); err != nil {
		return nil, err
	}
	for i, b := range j.Module.Bindings {
		if b.Writable() && bytes.Equal(written[i], start[i].Bytes) {
			return nil, fmt.Errorf("nothing was written to %s", b.Field)
		}
	}
	return written, nil
}

// A tolerance says how far two buffers may differ. The zero value wants the
// same bits, and any other takes the words as floats.
type tolerance struct {
	relative float64 // absolute below 1
	outliers float64 // the fraction of words that may differ by more
}

func (t tolerance) compare(got, want []byte) error {
	words, wrong, first := len(want)/4, 0, ""
	for i := range words {
		g, w := binary.NativeEndian.Uint32(got[4*i:]), binary.NativeEndian.Uint32(want[4*i:])
		x, y := float64(math.Float32frombits(g)), float64(math.Float32frombits(w))
		if t == exact && g == w || t != exact && math.Abs(x-y) <= t.relative*max(1, math.Abs(y)) {
			continue
		}
		if wrong++; wrong == 1 {
			first = fmt.Sprintf("word %d is %#x (%g), not %#x (%g)", i, g, x, w, y)
		}
	}
	if float64(wrong) > t.outliers*float64(words) {
		return fmt.Errorf("%d of %d words are wrong; %s", wrong, words, first)
	}
	return nil
}

// Time returns rounds samples for each variant, of the time of one dispatch by
// the device's clock. A sample is the mean over enough dispatches to last for
// span. The variants take turns, and another leads in each round, so that drift
// and heat fall on all alike.
func (t *Trial) Time(rounds int, span time.Duration) ([][]time.Duration, error) {
	once, err := t.device.Time(t.jobs[0], 1)
	if err != nil {
		return nil, err
	}
	const mostRepeats = 1000
	repeats := int(min(span/max(once, 1)+1, mostRepeats))
	samples := make([][]time.Duration, len(t.jobs))
	for round := range rounds {
		for turn := range t.jobs {
			i := (round + turn) % len(t.jobs)
			sample, err := t.device.Time(t.jobs[i], repeats)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	return samples, nil
}
