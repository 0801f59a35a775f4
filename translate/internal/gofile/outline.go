package gofile

import (
	"fmt"
	"go/types"
	"hash/crc32"
	"reflect"
	"strings"

	"github.com/shadergen/shadergen/internal/gputype"
)

// checksum returns what generated.MustMatch computes for t by reflection.
func checksum(t types.Type) uint32 {
	var text strings.Builder
	outline(&text, t)
	return crc32.ChecksumIEEE([]byte(text.String()))
}

func outline(text *strings.Builder, t types.Type) {
	if name := gputype.Name(t); name != "" {
		text.WriteString(name)
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		text.WriteString("*")
		outline(text, u.Elem())
	case *types.Slice:
		text.WriteString("[]")
		outline(text, u.Elem())
	case *types.Array:
		if fmt.Fprintf(text, "[%d]", u.Len()); u.Len() > 0 {
			outline(text, u.Elem())
		}
	case *types.Struct:
		text.WriteString("{")
		for i := range u.NumFields() {
			if fmt.Fprintf(text, "%s %q ", u.Field(i).Name(), reflect.StructTag(u.Tag(i)).Get("shader")); isShared(u, i) {
				outline(text, u.Field(i).Type())
			}
			text.WriteString(";")
		}
		text.WriteString("}")
	case *types.Basic:
		text.WriteString(types.Typ[u.Kind()].Name()) // uint8 for byte
	}
}
