package cpu

import (
	"iter"
	"runtime"
	"runtime/debug"
	"unsafe"
)

// A team runs invocations that may wait for each other: a workgroup or a quad.
//
// One coroutine runs lane after lane, and another is needed only when a lane
// waits. So a shader that never synchronizes costs little more than its calls.
type team struct {
	lanes []lane

	// work runs lanes on a coroutine: each that take gives it, or would.
	work func(*runner)

	next, limit int // the lanes that are yet to start
	runners     []*runner
	idle        []*runner
	current     *runner

	waiting, exchanging int  // lanes that wait, and of those the ones at an exchange
	faulted             bool // some lane has panicked since the last reset
	eventful            bool // some lane has waited or panicked since then

	stack    [maxDepth]uintptr
	sites    map[string]*site // by their return addresses
	lastSite *site
}

// maxDepth is the most calls by which two places in a shader are told apart.
const maxDepth = 128

// A lane is one invocation of a team. It stays zero unless that waits or panics.
type lane struct {
	state  state
	runner *runner
	fault  *PanicError

	site, last *site    // where it waits, and where it waited before
	progress   progress // known only while lanes wait in different places
}

type state uint8

const (
	notWaiting state = iota
	atBarrier
	atExchange
)

// A runner is a coroutine.
type runner struct {
	resume func() (idle, ok bool)
	yield  func(idle bool) bool
	stop   func()
	lane   int // the one that it is running
}

// abandoned unwinds a lane that still waits when its team closes.
type abandoned struct{}

func newTeam(size int, work func(*runner)) *team {
	return &team{lanes: make([]lane, size), work: work, sites: map[string]*site{}}
}

// reset readies the team for another workgroup or quad. No lane may be waiting.
func (t *team) reset() {
	if t.eventful {
		clear(t.lanes)
		t.faulted, t.eventful = false, false
	}
}

// noteEvent records that a lane waits or has panicked, and so that those up to it have started.
func (t *team) noteEvent(lane int) { t.eventful, t.next = true, max(t.next, lane+1) }

// take gives r the next lane to start, if there is one.
func (t *team) take(r *runner) bool {
	if t.next >= t.limit {
		return false
	}
	r.lane = t.next
	t.next++
	return true
}

func (t *team) close() {
	t.limit, t.eventful = 0, true
	for _, r := range t.runners {
		r.stop()
	}
}

// start runs the lanes from first up to limit, until each finishes or waits.
func (t *team) start(first, limit int) {
	for t.next, t.limit = first, limit; t.next < t.limit; {
		if len(t.idle) == 0 {
			t.addRunner()
		}
		r := t.idle[len(t.idle)-1]
		t.idle = t.idle[:len(t.idle)-1]
		t.enter(r)
	}
}

func (t *team) addRunner() {
	r := new(runner)
	r.resume, r.stop = iter.Pull(func(yield func(bool) bool) {
		r.yield = yield
		for ok := true; ok; ok = yield(true) {
			for t.next < t.limit {
				t.call(r)
			}
		}
	})
	t.runners, t.idle = append(t.runners, r), append(t.idle, r)
}

func (t *team) enter(r *runner) {
	t.current = r
	if idle, _ := r.resume(); idle {
		t.idle = append(t.idle, r)
	}
}

// call does r's work, until that ends or a lane panics.
func (t *team) call(r *runner) {
	defer func() {
		if v := recover(); v != nil && v != (abandoned{}) {
			t.lanes[r.lane].fault, t.faulted = newPanicError(v), true
			t.noteEvent(r.lane)
		}
	}()
	t.work(r)
}

// newPanicError must be called while the panic's frames are still on the stack.
func newPanicError(value any) *PanicError {
	var stack [maxDepth]uintptr
	n := runtime.Callers(1, stack[:])
	return &PanicError{Position: newSite(stack[:n]).String(), Value: value, Stack: debug.Stack()}
}

// wait suspends lane i, which must be the caller, until it is resumed.
func (t *team) wait(i int, why state) {
	key := unsafe.Slice((*byte)(unsafe.Pointer(&t.stack)), returnAddresses(&t.stack)*int(unsafe.Sizeof(t.stack[0])))
	if t.lastSite == nil || string(key) != t.lastSite.key {
		t.lastSite = t.siteAt(key)
	}
	l, s := &t.lanes[i], t.lastSite
	l.state, l.runner, l.site, l.last = why, t.current, s, l.site
	t.noteEvent(i)
	if t.waiting++; why == atExchange {
		t.exchanging++
	}
	if l.progress != nil {
		l.progress = l.progress.advance(s)
	}
	if !l.runner.yield(false) {
		panic(abandoned{})
	}
}

// siteAt returns the site of the lane that is running, whose return addresses are key.
func (t *team) siteAt(key []byte) *site {
	s := t.sites[string(key)]
	if s == nil {
		var stack [maxDepth]uintptr
		s = newSite(stack[:runtime.Callers(1, stack[:])])
		s.key = string(key)
		t.sites[s.key] = s
	}
	return s
}

func (t *team) resume(i int) {
	l := &t.lanes[i]
	if t.waiting--; l.state == atExchange {
		t.exchanging--
	}
	l.state = notWaiting
	t.enter(l.runner)
}

// nextExchange returns a bit for each of the lanes that make the next exchange
// together: those that have come least far, so that they catch up with the rest.
func nextExchange(lanes []lane) (active uint64) {
	var leader *lane
	diverged := false
	for i := range lanes {
		l := &lanes[i]
		switch {
		case l.state != atExchange:
		case leader == nil:
			leader = l
		case l.site != leader.site:
			diverged = true
			if l.locate().compare(leader.locate()) < 0 {
				leader = l
			}
		}
	}
	var shared progress
	if diverged {
		shared = leader.locate()
	}
	for i := range lanes {
		if l := &lanes[i]; l.state == atExchange && l.site == leader.site {
			active |= 1 << i
			l.progress = shared
		}
	}
	return active
}

// locate returns how far l has come, counting passes from when all lanes were last together.
func (l *lane) locate() progress {
	if l.progress == nil {
		l.progress = l.last.progress().advance(l.site)
	}
	return l.progress
}
