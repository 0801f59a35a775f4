package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// A table prints Markdown a row at a time, since rows are slow to come.
type table struct{ widths []int }

func newTable(title string, columns ...string) *table {
	t := &table{}
	var rules []string
	for i, c := range columns {
		width := max(len(c), 10)
		if i == 0 {
			width = 36
		}
		t.widths = append(t.widths, width)
		rules = append(rules, strings.Repeat("-", width))
	}
	fmt.Printf("%s\n\n", title)
	t.row(columns...)
	t.row(rules...)
	return t
}

func (t *table) row(cells ...string) {
	for i, c := range cells {
		fmt.Printf("| %-*s ", t.widths[i], c)
	}
	fmt.Println("|")
}

func (t *table) end() { fmt.Println() }

func millis(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }

func ratio(x float64) string { return fmt.Sprintf("%.3f", x) }

func median[T ~int64 | ~float64](samples []T) T {
	s := slices.Sorted(slices.Values(samples))
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}

// relative returns the median of the ratios of samples from the same round,
// which a slow spell of the machine disturbs less than a ratio of medians.
func relative(samples, baseline []time.Duration) float64 {
	ratios := make([]float64, len(samples))
	for i := range ratios {
		ratios[i] = float64(samples[i]) / float64(baseline[i])
	}
	return median(ratios)
}

// spread returns the median distance of samples from their median, as a percentage of it.
func spread(samples []time.Duration) string {
	mid := median(samples)
	distances := make([]time.Duration, len(samples))
	for i, s := range samples {
		distances[i] = (s - mid).Abs()
	}
	return fmt.Sprintf("%.1f%%", 100*float64(median(distances))/float64(mid))
}

func geometricMean(xs []float64) float64 {
	var sum float64
	for _, x := range xs {
		sum += math.Log(x)
	}
	return math.Exp(sum / float64(len(xs)))
}
