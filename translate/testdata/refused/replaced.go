package refused

import (
	"hash/maphash"
	_ "unsafe"
)

//go:linkname nanotime runtime.nanotime
func nanotime() int64

//shader:compute 1
func Linked(d *Data) {
	d.Out[0] = int32(nanotime()) // ERROR `fmt`, `os`, `sync` and other users of the Go runtime: nanotime has no body in Go (it is in assembly, or the runtime or //go:linkname supplies it)
}

//shader:compute 1
func Hashed(d *Data) {
	d.Out[0] = int32(maphash.Comparable(maphash.Seed{}, d.In[0])) // ERROR `fmt`, `os`, `sync` and other users of the Go runtime: hashing a value by its type needs the Go runtime
}
