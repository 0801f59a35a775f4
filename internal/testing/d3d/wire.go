package d3d

import (
	"encoding/binary"
	"io"
)

// The requests, in the order of host/wire.h.
const (
	requestPing = iota
	requestFXC
	requestDXC
	requestInspect
	requestDisassembleDXIL
	requestAssembleDXIL
	requestScript
)

// A message is a request in the format of host/wire.h.
type message struct{ data []byte }

func (m *message) words(words ...uint32) {
	for _, w := range words {
		m.data = binary.LittleEndian.AppendUint32(m.data, w)
	}
}

func (m *message) blob(b []byte) {
	m.words(uint32(len(b)))
	m.data = append(append(m.data, b...), make([]byte, -len(b)&3)...)
}

func (m *message) strings(texts ...string) {
	for _, s := range texts {
		m.blob([]byte(s))
	}
}

// A reply is what remains to be read of an answer. Past its end are zeros.
type reply struct{ data []byte }

func (r *reply) take(n int) []byte {
	n = min(n, len(r.data))
	head := r.data[:n]
	r.data = r.data[n:]
	return head
}

func (r *reply) word() uint32 {
	var w [4]byte
	copy(w[:], r.take(4))
	return binary.LittleEndian.Uint32(w[:])
}

func (r *reply) blob() []byte {
	b := r.take(int(r.word()))
	r.take(-len(b) & 3)
	return b
}

// exchange sends a request and reads its answer. Each travels as one blob.
func exchange(w io.Writer, r io.Reader, request *message) (*reply, error) {
	var framed message
	framed.blob(request.data)
	if _, err := w.Write(framed.data); err != nil {
		return nil, err
	}
	var size uint32
	if err := binary.Read(r, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return &reply{data}, err
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
