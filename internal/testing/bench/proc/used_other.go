//go:build !unix

package proc

import "time"

var started = time.Now()

// Used is as in used_unix.go, but goes by the clock.
func Used() time.Duration { return time.Since(started) }
