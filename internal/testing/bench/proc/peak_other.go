//go:build !unix

package proc

import "os"

func peak(*os.ProcessState) int64 { return 0 }
