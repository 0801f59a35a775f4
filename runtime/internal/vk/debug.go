package vk

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
)

// A debugCallback is a PFN_vkDebugUtilsMessengerCallbackEXT.
type debugCallback func(severity, types uintptr, message *debugMessage, user uintptr) uintptr

// C code cannot keep a Go pointer and a callback is never freed, so there is
// one callback, which finds a device's log by number.
var (
	logs    sync.Map // uintptr to *debugLog
	lastLog atomic.Uintptr

	logCallback = sync.OnceValue(func() uintptr {
		return newCallback(func(_, _ uintptr, message *debugMessage, user uintptr) uintptr {
			if log, ok := logs.Load(user); ok {
				log.(*debugLog).add(goString(message.text))
			}
			return 0
		})
	})
)

// A debugLog collects the validation layer's messages, which may come from any thread.
type debugLog struct {
	mu       sync.Mutex
	messages []string
}

func (l *debugLog) add(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.messages = append(l.messages, message)
}

// take empties the log into an error, or returns nil if there was nothing in it.
func (l *debugLog) take() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.messages) == 0 {
		return nil
	}
	text := strings.Join(l.messages, "\n")
	l.messages = nil
	return errors.New("the validation layer says: " + text)
}

// listen sends warnings and errors of every type to d.log.
func (d *Device) listen() {
	const warningsAndErrors, allTypes = 0x1100, 7
	id := lastLog.Add(1)
	logs.Store(id, &d.log)
	d.root.onRelease(func() { logs.Delete(id) })

	var messenger handle
	info := &messengerInfo{header: isMessenger, severities: warningsAndErrors, types: allTypes, callback: logCallback(), user: id}
	d.check("creating the debug messenger", d.CreateDebugUtilsMessengerEXT(d.instance, info, 0, &messenger))
	d.root.onRelease(func() { d.DestroyDebugUtilsMessengerEXT(d.instance, messenger, 0) })
}
