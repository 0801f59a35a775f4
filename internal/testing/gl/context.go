package gl

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A thread has a context current. It calls EGL and OpenGL by name, with integers and addresses, and keeps the first error.
type thread struct {
	display
	pins runtime.Pinner
	err  error
}

type display struct {
	getProcAddress uintptr
	handle         int
}

const (
	eglSurfaceless, eglOpenGL, eglNone          = 0x31DD, 0x30A2, 0x3038
	eglMajor, eglMinor, eglProfileMask, eglCore = 0x3098, 0x30FB, 0x30FD, 1
)

// openDisplay opens the display that needs no window system. It lasts as long as the process,
// and so does one context on it, which keeps Mesa from building its compiler for each job.
var openDisplay = sync.OnceValues(func() (display, error) {
	_, err := toolchain.MesaEGL()
	c := new(thread)
	if err == nil {
		c.getProcAddress, err = openEGL()
	}
	if err != nil {
		return display{}, err
	}
	c.handle = c.call("eglGetPlatformDisplay", eglSurfaceless, 0, 0)
	if int32(c.call("eglInitialize", c.handle, 0, 0)) == 0 {
		return display{}, errors.New("EGL has no surfaceless display")
	}
	_, err = c.enter(func() { c.link(Shader{Kind: shaderKinds[shader.VertexStage], Source: coverSource}) })
	return c.display, err
})

// enter runs work in a new context of OpenGL 4.5, and returns that.
func (c *thread) enter(work func()) (handle int, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer c.pins.Unpin()
	c.call("eglBindAPI", eglOpenGL)
	handle = c.call("eglCreateContext", c.handle, 0, 0, address(c, []int32{eglMajor, 4, eglMinor, 5, eglProfileMask, eglCore, eglNone}))
	if handle == 0 || int32(c.call("eglMakeCurrent", c.handle, 0, 0, handle)) == 0 {
		return 0, fmt.Errorf("EGL has no context of OpenGL 4.5: error %#x", int32(c.call("eglGetError")))
	}
	defer c.call("eglMakeCurrent", c.handle, 0, 0, 0)
	work()
	return handle, c.err
}

// run runs work in a context that is then destroyed, with all that was made in it.
func (d display) run(work func(*thread)) error {
	c := &thread{display: d}
	handle, err := c.enter(func() { work(c) })
	if handle != 0 {
		c.call("eglDestroyContext", c.handle, handle)
	}
	return err
}

// call calls a function. After an error, OpenGL's do nothing.
func (c *thread) call(name string, args ...int) int {
	isGL := strings.HasPrefix(name, "gl")
	if isGL && c.err != nil {
		return 0
	}
	words := make([]uintptr, len(args))
	for i, a := range args {
		words[i] = uintptr(a)
	}
	result := callC(c.find(name), words...)
	if isGL {
		if code := uint32(callC(c.find("glGetError"))); code != 0 {
			c.err = fmt.Errorf("%s: error %#x", name, code)
		}
		return int(int32(result))
	}
	return int(result)
}

var functions sync.Map // addresses by name

func (c *thread) find(name string) uintptr {
	if fn, ok := functions.Load(name); ok {
		return fn.(uintptr)
	}
	var pin runtime.Pinner
	defer pin.Unpin()
	text := &[]byte(name + "\x00")[0]
	pin.Pin(text)
	fn := callC(c.getProcAddress, uintptr(unsafe.Pointer(text)))
	functions.Store(name, fn)
	return fn
}

// address returns where s lies, and keeps it there.
func address[T any](c *thread, s []T) int {
	if len(s) == 0 {
		return 0
	}
	c.pins.Pin(&s[0])
	return int(uintptr(unsafe.Pointer(&s[0])))
}

func (c *thread) text(s string) int { return address(c, []byte(s+"\x00")) }

// get calls a function whose last argument receives an integer.
func (c *thread) get(name string, args ...int) int {
	result := make([]int32, 1)
	c.call(name, append(args, address(c, result))...)
	return int(result[0])
}

// link returns a program of the shaders, and makes it current.
func (c *thread) link(shaders ...Shader) int {
	program, log := c.call("glCreateProgram"), ""
	read := func(function string, object int) {
		text := make([]byte, 4096)
		c.call(function, object, len(text), 0, address(c, text))
		log += strings.TrimRight(string(text), "\x00")
	}
	for _, s := range shaders {
		object := c.call("glCreateShader", s.Kind)
		c.call("glShaderSource", object, 1, address(c, []int{c.text(s.Source)}), 0)
		c.call("glCompileShader", object)
		c.call("glAttachShader", program, object)
		read("glGetShaderInfoLog", object)
	}
	c.call("glLinkProgram", program)
	if c.get("glGetProgramiv", program, linkStatus) == 0 && c.err == nil {
		read("glGetProgramInfoLog", program)
		c.err = errors.New(strings.TrimSpace(log))
	}
	c.call("glUseProgram", program)
	return program
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
