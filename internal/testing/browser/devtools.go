package browser

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// A connection speaks the DevTools protocol: JSON messages, each ending in a zero byte.
type connection struct {
	out  io.WriteCloser
	gone chan struct{} // closed when the browser stops answering

	writing sync.Mutex

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
	lines   []string
}

// A message is a reply, which has an ID, or an event.
type message struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }

	Method string
	Params struct {
		Args             []remoteObject
		ExceptionDetails exception
		Entry            struct{ Text string }
	}
}

type remoteObject struct {
	Value       json.RawMessage
	Description string
}

func (o remoteObject) String() string {
	var text string
	if json.Unmarshal(o.Value, &text) != nil {
		text = string(o.Value)
	}
	return cmp.Or(o.Description, text)
}

type exception struct {
	Text      string
	Exception remoteObject
}

func (e exception) String() string { return cmp.Or(e.Exception.String(), e.Text) }

func connect(in io.ReadCloser, out io.WriteCloser) *connection {
	c := &connection{out: out, gone: make(chan struct{}), waiting: map[int]chan message{}}
	go func() {
		defer close(c.gone)
		defer in.Close()
		for r := bufio.NewReader(in); ; {
			data, err := r.ReadBytes(0)
			var m message
			if err != nil || json.Unmarshal(data[:len(data)-1], &m) != nil || m.Method == "Inspector.targetCrashed" {
				return
			}
			c.receive(m)
		}
	}()
	return c
}

func (c *connection) receive(m message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m.Method {
	case "":
		if reply := c.waiting[m.ID]; reply != nil {
			reply <- m
			delete(c.waiting, m.ID)
		}
	case "Runtime.consoleAPICalled":
		var words []string
		for _, arg := range m.Params.Args {
			words = append(words, arg.String())
		}
		c.lines = append(c.lines, strings.Join(words, " "))
	case "Runtime.exceptionThrown":
		c.lines = append(c.lines, m.Params.ExceptionDetails.String())
	case "Log.entryAdded":
		c.lines = append(c.lines, m.Params.Entry.Text)
	}
}

// call sends a command to a session, or with none to the browser, and decodes the reply into result unless that is nil.
func (c *connection) call(ctx context.Context, session, method string, args params, result any) error {
	reply := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	command := params{"id": c.lastID, "method": method, "params": args}
	c.waiting[c.lastID] = reply
	c.mu.Unlock()
	if session != "" {
		command["sessionId"] = session
	}
	data, err := json.Marshal(command)
	if err == nil {
		c.writing.Lock()
		_, err = c.out.Write(append(data, 0))
		c.writing.Unlock()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	case <-c.gone:
		return fmt.Errorf("%s: the browser has exited or crashed", method)
	case m := <-reply:
		if m.Error != nil {
			return fmt.Errorf("%s: %s", method, m.Error.Message)
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

func (c *connection) console() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.lines)
}

// close makes the browser exit.
func (c *connection) close() { c.out.Close() }
