package ir

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

const everyForm = `stage fragment
phase appends-proven rounding-kept simple-jumps switches-formed
type @Pair {a i8, "b c" f32x3}
type @Pair.1 synthetic {r0 u64, r1 [2]@Pair}
storage $out []@Pair writable
uniform $u f32 index=3 layout={"kind":"float64","size":8}
table $t [2]f32 = [2]f32{-1.5e+10f, f32(0x7fc00001)}
spec $0 bool index=0
input $"a b" f32x4 builtin=frag_coord
handle $tex index=1 binding={"kind":"sampledTexture","access":"read","count":2,"dimension":"2d"}
func θ(%x i64, &$p @Pair.1) i64 {
  %x.1 i64 = add! %x, -9223372036854775808i64
  store $p[1] [2]@Pair{}
  store $p[0] 18446744073709551615u64
  return %x.1
}
func Main() {
  var $p.1 @Pair.1
  %0 i64 = call θ 1i64, &$p.1
  %1 f32x4 = load $"a b"
  %2 f32x2 = swizzle.zx %1
  %3 f32 = extract.1 %2
  %4 f32 = precise add %3, -0f
  %5 f32 = fn.sqrt %4
  %6 f16 = add 0.5f16, 1f16
  %7 f32x4 = texture.load $tex[1] coord=i32x2{1, 2} level=0
  %n i32 = length $out
  loop %8 {
    loop %body {
      if true {
        break %body
      } else {
        continue %body
      }
    }
    store $out[%n?][0] -3i8
  } continuing {
  }
  switch %n case 1, 2 {
    discard
  } else {
    kill "panic"
  }
}
`

func TestTextParsesBack(t *testing.T) {
	m, err := Parse(everyForm)
	if err != nil {
		t.Fatal(err)
	}
	if err := m.Verify(); err != nil {
		t.Error(err)
	}
	if got := m.String(); got != everyForm {
		t.Errorf("got\n%s\nwant\n%s", got, everyForm)
	}
}

func TestParseSaysWhereTheTextIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"func f() {\n  return %x\n}":                          "line 2: %x is not declared",
		"func f() {\n  %0 i32 = plus 1, 2\n}":                 `line 2: unknown word "plus"`,
		"func f() {\n  %0 i8 = add 1i8, 200i8\n}":             "line 2: strconv.ParseInt",
		"func f(%0 i32) {\n  %0 i32 = neg 1\n}":               "line 2: %0 is defined twice",
		"func f() {\n  return":                                "line 2: a block does not end",
		"table $t [2]i32 = [2]i32{1}":                         "line 1: [2]i32 has 2 members, not 1",
		"// a comment\nstorage $s []u32 writeable // another": "line 2: unknown attribute",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestIntrinsicsHaveDistinctWordsForNames(t *testing.T) {
	seen := map[string]bool{}
	for _, row := range intrinsic.Rows() {
		if seen[row.Name] || wordPattern.FindString(row.Name) != row.Name {
			t.Errorf("the text form cannot name %q", row.Name)
		}
		seen[row.Name] = true
	}
}
