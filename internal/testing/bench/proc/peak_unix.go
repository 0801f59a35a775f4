//go:build unix

package proc

import (
	"os"
	"runtime"
	"syscall"
)

func peak(p *os.ProcessState) int64 {
	size := int64(p.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return size
	}
	return size << 10
}
