package mutation

import (
	"go/types"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/tools/go/types/typeutil"
)

// printers matches the functions and methods, as "path.Name", that only read their arguments of type any,
// and call those that are functions. They use reflection, so the analysis cannot see that for itself.
var printers = anyOf(
	`(fmt|log|log/slog|testing)\.(Print|Sprint|Fprint|Append|Error|Fatal|Panic|Log|Skip|Info|Warn|Debug)(f|ln|Context)?`,
	`testing\.(Run|Cleanup)`,
	`reflect\.(DeepEqual|TypeOf)`,
	`runtime\.KeepAlive`,
	`encoding/(binary\.(Write|Append|Encode|Size)|(json|xml|gob)\.(Marshal|MarshalIndent|Encode))`,
	`github\.com/google/go-cmp/cmp\.(Diff|Equal)`,
	`github\.com/stretchr/testify/(assert|require)\.(Not)?(Equal|EqualValues|ElementsMatch|Contains|Len|Empty|Nil|Zero|InDelta(Slice)?|InEpsilon(Slice)?)f?`,
)

// scanners matches those that only read all their arguments, by way of assembly, unsafe or a system call.
var scanners = anyOf(
	`errors\.Is`,
	`internal/bytealg\.(Index|LastIndex|Count|Compare|Equal)\w*`,
	`(io|os|net/http)\.Write(File)?`,
	`crypto/(md5|sha1|sha256|sha512)\.Sum\w*|hash/crc32\.Checksum\w*`,
	`slices\.(overlaps|startIdx)`,
	`github\.com/shadergen/shadergen/runtime/shader\.Vertices`,
)

// ReaderMethods are the methods that printing, encoding or comparing a value may call.
var ReaderMethods = []string{
	"String", "GoString", "Error", "Format", "LogValue", "Equal", "Is", "Unwrap", "IsZero",
	"MarshalJSON", "MarshalText", "MarshalBinary", "MarshalXML", "MarshalXMLAttr", "GobEncode",
}

func anyOf(patterns ...string) func(*types.Func) bool {
	re := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`) })
	return func(fn *types.Func) bool { return fn.Pkg() != nil && re().MatchString(fn.Pkg().Path()+"."+fn.Name()) }
}

func isReader(fn *types.Func) bool { return printers(fn) || scanners(fn) }

// isOpaque matches the functions that lead only to unsafe code, so that following them would be a waste.
var isOpaque = anyOf(`(reflect|internal/reflectlite|runtime|syscall|testing|flag)\.\w+`, `fmt\.\w*[sS]can\w*`, `encoding/(json|xml|gob)\.(Unmarshal|Decode)`)

// read applies a call of a reader. args are without the receiver.
func (p place) read(fn *types.Func, args []value) value {
	nowhere, params := p.unknownFrom(origin{}), fn.Signature().Params()
	out := pointerTo(nowhere)
	for i, arg := range args {
		t, isList := params.At(i).Type(), fn.Signature().Variadic() && i == params.Len()-1
		if isList {
			t, arg = t.(*types.Slice).Elem(), arg.load()
		}
		switch u := t.Underlying().(type) {
		case *types.Signature:
			p.callValue(arg, []value{pointerTo(nowhere)})
			continue
		case *types.Interface:
			if u.Empty() || scanners(fn) {
				(&inspection{place: p}).value(t, arg)
				if fn.FullName() == "fmt.Errorf" { // %w keeps its operand
					out.add(errorsIn(arg).within(field(0)))
				}
				continue
			}
		}
		if !scanners(fn) {
			p.lose(arg, "is passed to "+describe(fn))
		}
	}
	return out
}

func errorsIn(v value) value {
	out, errorType := value{}, types.Universe.Lookup("error").Type()
	for e := range v {
		if e.to.typ != nil && types.AssignableTo(e.to.typ, errorType) {
			out[e] = true
		}
	}
	return out
}

// An inspection walks a value as reflection would, and calls the [ReaderMethods] of all that is in it.
type inspection struct {
	place
	seen typeutil.Map // of the set of pointers to each type
}

func (in *inspection) value(t types.Type, v value) {
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		in.memory(u.Elem(), v)
	case *types.Slice:
		in.memory(u.Elem(), v)
	case *types.Map:
		in.memory(u.Key(), v.offset(mapKey, false))
		in.memory(u.Elem(), v.offset(mapElem, false))
	case *types.Interface:
		for e := range v {
			if e.to.typ != nil {
				in.memory(e.to.typ, value{e: true})
			}
		}
	}
}

func (in *inspection) memory(t types.Type, addr value) {
	if in.seen.At(t) == nil {
		in.seen.Set(t, value{})
	}
	if !in.seen.At(t).(value).add(addr) {
		return
	}
	for _, name := range ReaderMethods {
		if fn := in.method(types.NewPointer(t), nil, name); fn != nil {
			in.callFunc(fn, []value{addr}, nil)
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		in.memory(u.Elem(), addr)
	case *types.Struct:
		for i := range u.NumFields() {
			in.memory(u.Field(i).Type(), addr.offset(field(i), false))
		}
	default:
		in.value(t, addr.load())
	}
}
