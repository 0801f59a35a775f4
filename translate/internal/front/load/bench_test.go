package load

import (
	"os/exec"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"
)

// BenchmarkLoad loads one shader from a package that also imports net/http. It
// reports that time as a fraction of loading every dependency from source, and
// as a multiple of go list -deps.
func BenchmarkLoad(b *testing.B) {
	dir := module(b, `
-- a.go --
package a

import (
	"math"
	"net/http"
)

func Serve() error { return http.ListenAndServe("", nil) }

type R struct{ X []float32 `+"`shader:\"readwrite\"`"+` }

//shader:compute 64
func Step(r *R) { r.X[0] = float32(math.Cbrt(float64(r.X[0]))) }
`)
	var lazy, whole, list time.Duration
	measure := func(total *time.Duration, run func() error) {
		start := time.Now()
		if err := run(); err != nil {
			b.Fatal(err)
		}
		*total += time.Since(start)
	}
	for b.Loop() {
		measure(&lazy, func() error {
			_, err := Load(b.Context(), Config{Dir: dir}, ".")
			return err
		})
		b.StopTimer()
		measure(&list, func() error {
			cmd := exec.Command("go", "list", "-deps")
			cmd.Dir = dir
			return cmd.Run()
		})
		measure(&whole, func() error {
			_, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, ".")
			return err
		})
		b.StartTimer()
	}
	b.ReportMetric(float64(lazy)/float64(whole), "x-all-source")
	b.ReportMetric(float64(lazy)/float64(list), "x-go-list")
}
