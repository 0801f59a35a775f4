// Package parallel spreads numbered jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job with each number from 0 to n-1, and returns when all are done.
// A goroutine does many, as a new one would have to grow a deep stack again.
func For(n int, job func(i int)) {
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
			job(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
