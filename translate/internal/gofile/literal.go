package gofile

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/shadergen/shadergen/runtime/shader"
)

// data returns the literal for a part of the reflection, on a line that has one tab before it.
func (w *writer) data(v reflect.Value) *jen.Statement {
	return w.verbatim(w.literal(v, true, "\n\t"))
}

// verbatim returns Go that is formatted already.
func (w *writer) verbatim(text string) *jen.Statement {
	if !strings.Contains(text, "\n") {
		return jen.Id(text)
	}
	return jen.Id(w.placeholder(heldText{text: text}))
}

// An item is an element or a field of a composite literal.
type item struct{ key, value string }

// literal spells v without its zero fields. The elements of a slice may leave out
// their type. margin is the line break and the tabs before the line where it starts.
func (w *writer) literal(v reflect.Value, withType bool, margin string) string {
	tall, inner := isTall(v), margin
	if tall {
		inner += "\t"
	}
	var items []item
	switch v.Kind() {
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Bool:
		return w.predeclared(strconv.FormatBool(v.Bool()))
	case reflect.Pointer:
		if t, ok := reflect.TypeAssert[*shader.Type](v); ok {
			return "&" + w.typeVar(t)
		}
		return "&" + w.literal(v.Elem(), true, margin)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			items = append(items, item{value: w.literal(v.Index(i), false, inner)})
		}
	case reflect.Struct:
		items = w.fields(v, inner)
	default:
		return fmt.Sprint(v)
	}
	typ := ""
	if withType {
		typ = w.reflectType(v.Type())
	}
	if tall {
		return typ + "{" + column(items, inner) + margin + "}"
	}
	row := make([]string, len(items))
	for i, it := range items {
		row[i] = it.key + it.value
	}
	return typ + "{" + strings.Join(row, ", ") + "}"
}

// longestAligned is the length beyond which gofmt treats a line as if it were several.
const longestAligned = 1_000_000

// column puts each item on a line of its own, and aligns the values of each run that takes one line each.
func column(items []item, margin string) string {
	var b strings.Builder
	for len(items) > 0 {
		run := slices.IndexFunc(items, func(it item) bool {
			return len(it.key)+len(it.value) > longestAligned || strings.Contains(it.value, "\n")
		})
		if run < 0 {
			run = len(items)
		}
		run = max(run, 1)
		width := len(slices.MaxFunc(items[:run], func(a, b item) int { return len(a.key) - len(b.key) }).key)
		for _, it := range items[:run] {
			b.WriteString(margin + it.key + strings.Repeat(" ", width-len(it.key)))
			b.WriteString(it.value)
			b.WriteByte(',')
		}
		items = items[run:]
	}
	return b.String()
}

// fields spells the fields of a struct, with a module's code last, as it is the longest.
func (w *writer) fields(v reflect.Value, margin string) []item {
	var items, code []item
	for i := range v.NumField() {
		value := v.Field(i)
		if value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			continue
		}
		field := v.Type().Field(i)
		it := item{field.Name + ": ", w.shared.variableFor(w, v.Type(), i, value)}
		if it.value == "" {
			it.value = w.fieldValue(field, value, margin)
		}
		if isCode(field) {
			code = append(code, it)
		} else {
			items = append(items, it)
		}
	}
	return slices.Concat(items, code)
}

// isCode reports whether a field is one of those in which a module holds its code.
func isCode(f reflect.StructField) bool { return f.Tag.Get("json") == "-" }

// fieldValue spells binary code as one string, which is one line of a diff and costs the Go compiler next to nothing.
func (w *writer) fieldValue(field reflect.StructField, v reflect.Value, margin string) string {
	if !isCode(field) {
		return w.literal(v, true, margin)
	}
	switch code := v.Interface().(type) {
	case []byte:
		return w.support("Bytes") + `("` + base64.RawStdEncoding.EncodeToString(code) + `")`
	case []uint32:
		var packed []byte
		for _, word := range code {
			packed = binary.AppendUvarint(packed, uint64(word))
		}
		return w.support("Words") + `("` + base64.RawStdEncoding.EncodeToString(packed) + `")`
	}
	return w.sourceCode(v.String())
}

// isTall reports whether v has a list of structs in it. A list of slots is short enough for one line.
func isTall(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice:
		return v.Len() > 0 && v.Type().Elem().Kind() == reflect.Struct && v.Type() != reflect.TypeFor[[]shader.Slot]()
	case reflect.Struct:
		if v.Type() == moduleType { // whose lists may all be in shared variables
			return true
		}
		for i := range v.NumField() {
			if isTall(v.Field(i)) {
				return true
			}
		}
	}
	return false
}

// reflectType spells a type that is predeclared, or of package shader.
func (w *writer) reflectType(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return w.names["import "+shaderPath] + "." + t.Name()
	case t.Kind() == reflect.Slice:
		return "[]" + w.reflectType(t.Elem())
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.reflectType(t.Elem()))
	}
	return w.predeclared(t.Name())
}

// typeVar returns the variable that holds t, which all its uses in the file share.
func (w *writer) typeVar(t *shader.Type) string {
	if name := w.namedTypes[t]; name != "" {
		return name
	}
	key := fmt.Sprint(t.Name, " ", t.Kind, t.Size, t.Len)
	if t.Elem != nil {
		key += " " + w.typeVar(t.Elem)
	}
	for _, m := range t.Members {
		key += fmt.Sprint(" ", m.Name, " ", m.Offset, " ", w.typeVar(m.Type))
	}
	if w.typeVars[key] == "" {
		value := w.data(reflect.ValueOf(*t))
		w.typeVars[key] = w.fresh(w.prefix + cmp.Or(t.Name, string(t.Kind)))
		w.typeDecls = append(w.typeDecls, jen.Id(w.typeVars[key]).Op("=").Add(value))
	}
	w.namedTypes[t] = w.typeVars[key]
	return w.typeVars[key]
}
