package main

import (
	"math"
	"testing"
	"time"
)

func TestStatistics(t *testing.T) {
	type times = []time.Duration
	for name, c := range map[string]struct{ got, want float64 }{
		"odd median":     {median([]float64{9, 1, 2}), 2},
		"even median":    {median([]float64{9, 1, 2, 4}), 3},
		"geometric mean": {geometricMean([]float64{0.5, 8}), 2},
		"paired ratios":  {relative(times{20, 600, 10}, times{10, 300, 400}), 2},
	} {
		if math.Abs(c.got-c.want) > 1e-9 {
			t.Errorf("%s: got %g, want %g", name, c.got, c.want)
		}
	}
	if got := growth(cost{walls: times{50}}, cost{walls: times{60}}, cost{walls: times{150}}); got != "10.0" {
		t.Errorf("linear growth over a fixed cost is %s, want 10.0", got)
	}
}
