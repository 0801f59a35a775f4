//go:build unix

package proc

import (
	"syscall"
	"time"
)

// Used returns the processor time that this program has taken, which other programs do not disturb as they do the clock.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for wrong arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
