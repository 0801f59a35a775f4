package dxbc

import (
	"crypto/md5"
	"encoding"
	"encoding/binary"
	"slices"
)

var littleEndian = binary.LittleEndian

// container returns the finished file: a signed header, and the chunks that it lists.
func (p *program) container() []byte {
	type part struct {
		tag      string
		contents []byte
	}
	parts := []part{{"RDEF", p.definitions()}, {"ISGN", p.inputs.chunk(false)}, {"OSGN", p.outputs.chunk(true)}, {"SHEX", p.code()}}
	if needs := p.needs(); needs != 0 {
		parts = append(parts, part{"SFI0", wordBytes([]uint32{needs, 0})})
	}
	parts = append(parts, part{"STAT", p.statistics()})

	const hashAt, hashed, version = 4, 20, 1
	var c chunk
	c.add(fourCC("DXBC"), 0, 0, 0, 0)
	header := c.reserve(3)
	offsets := c.reserve(len(parts))
	for _, part := range parts {
		offsets = c.set(offsets, c.add(fourCC(part.tag), uint32(len(part.contents))))
		c.data = append(c.data, part.contents...)
	}
	c.set(header, version, uint32(len(c.data)), uint32(len(parts)))
	c.set(hashAt, hash(c.data[hashed:])...)
	return c.data
}

// hash is the signature that Direct3D checks, which Microsoft publishes in INF-0004 of its HLSL specifications.
// It is the state of MD5 after a last block of its own, which has the length in bits at both ends.
func hash(data []byte) []uint32 {
	whole := len(data) &^ (md5.BlockSize - 1)
	bits := uint32(8 * len(data))
	rest, length := append(slices.Clone(data[whole:]), 0x80), wordBytes([]uint32{bits})
	padded := func(b []byte, size int) []byte { return append(b, make([]byte, size-len(b))...) }

	h := md5.New()
	h.Write(data[:whole])
	if len(rest) > md5.BlockSize-8 {
		h.Write(padded(rest, md5.BlockSize))
		rest = nil
	}
	h.Write(padded(append(length, rest...), md5.BlockSize-4))
	h.Write(wordBytes([]uint32{bits>>2 | 1}))

	// Sum would pad again. A saved hash opens with a tag and then its state, in a format that Go keeps stable.
	saved, _ := h.(encoding.BinaryMarshaler).MarshalBinary() // which cannot fail
	state := make([]uint32, 4)
	for i := range state {
		state[i] = binary.BigEndian.Uint32(saved[4+4*i:])
	}
	return state
}

func fourCC(tag string) uint32 { return littleEndian.Uint32([]byte(tag)) }

func wordBytes(words []uint32) (data []byte) {
	for _, w := range words {
		data = littleEndian.AppendUint32(data, w)
	}
	return data
}

// A chunk is records of words that refer to each other, and to strings, by their offsets.
type chunk struct {
	data  []byte
	texts map[string]uint32
}

// bytes returns the contents, padded to a word as FXC pads them.
func (c *chunk) bytes() []byte {
	for len(c.data)%4 != 0 {
		c.data = append(c.data, 0xab)
	}
	return c.data
}

// add appends words, and returns their offset.
func (c *chunk) add(words ...uint32) uint32 {
	at := len(c.bytes())
	c.data = append(c.data, wordBytes(words)...)
	return uint32(at)
}

// reserve adds n words, for set to fill in.
func (c *chunk) reserve(n int) uint32 { return c.add(make([]uint32, n)...) }

// set writes words at an offset, and returns the one after them.
func (c *chunk) set(at uint32, words ...uint32) uint32 {
	return at + uint32(copy(c.data[at:], wordBytes(words)))
}

// text returns the offset of a string, which it adds if it is new.
func (c *chunk) text(s string) uint32 {
	if c.texts[s] == 0 {
		if c.texts == nil {
			c.texts = map[string]uint32{}
		}
		c.texts[s], c.data = uint32(len(c.data)), append(append(c.data, s...), 0)
	}
	return c.texts[s]
}
