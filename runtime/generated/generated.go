// Package generated serves the files that shadergen writes. Other code has no use for it.
package generated

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Bytes decodes binary code from base64 without padding.
func Bytes(text string) []byte {
	code, err := base64.RawStdEncoding.DecodeString(text)
	if err != nil {
		panic(damaged)
	}
	return code
}

// Words decodes SPIR-V, whose words are unsigned varints, as [Bytes] does.
func Words(text string) []uint32 {
	packed := Bytes(text)
	words := make([]uint32, 0, len(packed))
	for len(packed) > 0 {
		word, n := binary.Uvarint(packed)
		if n <= 0 {
			panic(damaged)
		}
		words, packed = append(words, uint32(word)), packed[n:]
	}
	return words[:len(words):len(words)]
}

const damaged = "shader: a generated file has been damaged: run go generate"

// The predeclared constants, for a package that gives their names another meaning.
const (
	True  = true
	False = false
)

// The predeclared types, likewise.
type (
	Bool      = bool
	Int       = int
	Int8      = int8
	Int16     = int16
	Int32     = int32
	Int64     = int64
	Uint      = uint
	Uint8     = uint8
	Uint16    = uint16
	Uint32    = uint32
	Uint64    = uint64
	Float32   = float32
	Float64   = float64
	Complex64 = complex64
	String    = string
)

// MustMatch panics unless the outline of T has the given CRC-32. It guards the types
// that have another package's unexported fields, which no declaration can name.
func MustMatch[T any](checksum uint32) {
	var text strings.Builder
	outline(&text, reflect.TypeFor[T]())
	if crc32.ChecksumIEEE([]byte(text.String())) != checksum {
		panic(fmt.Sprintf("shader: %v has changed since its shaders were compiled: run go generate", reflect.TypeFor[T]()))
	}
}

var gpuPath = reflect.TypeFor[gpu.Vec2]().PkgPath()

// outline writes all of t that a shader depends on. The compiler writes the same from go/types.
func outline(text *strings.Builder, t reflect.Type) {
	if t.PkgPath() == gpuPath {
		name, _, _ := strings.Cut(t.Name(), "[")
		text.WriteString(name)
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		text.WriteString("*")
		outline(text, t.Elem())
	case reflect.Slice:
		text.WriteString("[]")
		outline(text, t.Elem())
	case reflect.Array:
		if fmt.Fprintf(text, "[%d]", t.Len()); t.Len() > 0 {
			outline(text, t.Elem())
		}
	case reflect.Struct:
		text.WriteString("{")
		for f := range t.Fields() {
			tag := f.Tag.Get("shader")
			if fmt.Fprintf(text, "%s %q ", f.Name, tag); f.Name != "_" && strings.Trim(tag, " ,") != "-" {
				outline(text, f.Type)
			}
			text.WriteString(";")
		}
		text.WriteString("}")
	default:
		text.WriteString(t.Kind().String())
	}
}
