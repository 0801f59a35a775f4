package refused

import "sync"

var (
	kept, raced, early, unasked, rival, twice [2]int32

	hook     func()
	snapshot = early[0] // ERROR A package variable that can change: by init, which runs after this initializer

	unaskedOnce, rivalOnce, firstOnce, secondOnce sync.Once
)

func init() {
	hook = func() { kept[0] = 1 }
	go func() { raced[0] = 1 }()
}

func init() { early[0] = 1 }

func Ask()       { unaskedOnce.Do(func() { unasked[0] = 1 }) }
func Preempt()   { rivalOnce.Do(func() {}) }
func countOnce() { twice[0]++ }
func Again()     { secondOnce.Do(countOnce) }

//shader:compute 1
func Startup(d *Data) {
	d.Out[0] = kept[0]  // ERROR A package variable that can change: package variable kept can change
	d.Out[1] = raced[0] // ERROR A package variable that can change: package variable raced can change
	d.Out[2] = snapshot
	d.Out[3] = unasked[0] // ERROR A package variable that can change: under a sync.Once, which may not have run yet; call Do before this
	rivalOnce.Do(func() { rival[0] = 1 })
	d.Out[4] = rival[0] // ERROR A package variable that can change: package variable rival can change
	firstOnce.Do(countOnce)
	d.Out[5] = twice[0] // ERROR A package variable that can change: package variable twice can change
}
