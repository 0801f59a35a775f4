package typesys

import (
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxCombinations bounds the variants of one entry point, each of which is compiled for every target.
const maxCombinations = 1024

// spec adds a specialization constant.
func (d *describer) spec(r resource) {
	c := shader.SpecConstant{Name: r.name(), Path: r.path, ID: uint32(len(d.Module.Specs))}
	c.Kind, _ = gputype.Scalar(r.typ)
	text, ok := r.tag["default"], true
	switch {
	case c.Kind != shader.Bool && !is32Bit(c.Kind):
		d.errorf(r.v.Pos(), "%s has type %s, and a specialization constant is a bool, int32, uint32 or float32", r.v.Name(), typeString(r.typ))
	case text == "":
	case c.Kind == shader.Bool:
		c.Default, ok = choose[uint32](text == "true", 1, 0), text == "true" || text == "false"
	case c.Kind == shader.Float32:
		x, err := strconv.ParseFloat(text, 32)
		c.Default, ok = math.Float32bits(float32(x)), err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
	default:
		var n int64
		n, ok = parseInteger(text, r.typ)
		c.Default = uint32(n)
	}
	if !ok {
		d.errorf(r.v.Pos(), "default=%s is not a constant that %s, of type %s, can hold; write it as a literal", text, r.v.Name(), typeString(r.typ))
	}
	d.Module.Specs = append(d.Module.Specs, c)
}

// parseInteger parses a literal that fits both the integer type t and 32 bits.
func parseInteger(text string, t types.Type) (_ int64, ok bool) {
	bits := 8 * int(min(hostSizes.Sizeof(t), 4))
	if t.Underlying().(*types.Basic).Info()&types.IsUnsigned != 0 {
		n, err := strconv.ParseUint(text, 0, bits)
		return int64(n), err == nil
	}
	n, err := strconv.ParseInt(text, 0, bits)
	return n, err == nil
}

// variant adds a field for each of whose values the entry point is compiled.
func (d *describer) variant(r resource) {
	f, list := shader.VariantField{Name: r.selector, Path: r.path}, r.tag["variant"]
	switch kind, _ := gputype.Scalar(r.typ); {
	case kind == shader.Bool && list == "":
		f.Bool, f.Values = true, []int64{0, 1}
	case kind == shader.Bool:
		d.errorf(r.v.Pos(), `%s is a bool, whose variants are false and true; write "variant" without a list`, r.v.Name())
	case !isInteger(r.typ):
		d.errorf(r.v.Pos(), "%s has type %s, and a variant is a bool or an integer; choose among other values with one of those", r.v.Name(), typeString(r.typ))
	case list == "":
		d.errorf(r.v.Pos(), "%s is an integer, so its tag lists the values to compile for, as in variant=1|2|4", r.v.Name())
	default:
		for text := range strings.SplitSeq(list, "|") {
			n, ok := parseInteger(strings.TrimSpace(text), r.typ)
			if !ok {
				d.errorf(r.v.Pos(), "the variant %s of %s is not an integer literal that fits in %s, and in 32 bits", strings.TrimSpace(text), r.v.Name(), typeString(r.typ))
			} else if slices.Contains(f.Values, n) {
				d.errorf(r.v.Pos(), "the variants of %s have %d twice; remove one", r.v.Name(), n)
			}
			f.Values = append(f.Values, n)
		}
	}
	before := 1
	for _, other := range d.Variants {
		before = min(before*len(other.Values), maxCombinations+1)
	}
	if before <= maxCombinations && before*len(f.Values) > maxCombinations {
		d.errorf(r.v.Pos(), "with %s, %s has %d combinations of variants, and the most is %d; make some of the fields uniforms, or tag them spec",
			r.v.Name(), d.entry.Name, before*len(f.Values), maxCombinations)
	}
	d.Variants = append(d.Variants, f)
}
