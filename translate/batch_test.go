package translate_test

import (
	"go/format"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadergen/shadergen/translate"
)

// Loading rewrites all of these, so each batch has to have them as they were written.
const sharedByBatches = `import "math"
type Common struct{ A, B float32; N int64 }
type Shared struct { C Common; Out []float32 "shader:\"readwrite\""; Host map[string]int "shader:\"-\"" }
const ( zero = iota; one; two )
var weights = func() (w [4]float32) { for i := range w { w[i] = float32(math.Sqrt(float64(i))) }; return }()
func inc(p *int32) int32 { *p++; return *p }
func helper(s *Shared, n int32) {
	for i := range s.Out {
		if n < 0 { panic(n + 1) }
		s.Out[i] = weights[i&3]*s.C.A + float32(n+inc(&n)+two)
	}
}
`

const manyEntries = 70

func entries(n int) string {
	return series(n, "//shader:compute 1\nfunc E%[1]d(s *Shared) { helper(s, int32(s.C.B)+%[2]d) }")
}

func TestBatchesDoNotShow(t *testing.T) {
	compile := func(n int) *translate.Result {
		result, err := translate.Compile(t.Context(), withSource(t, sharedByBatches+entries(n), ""), "./testdata/double")
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	few, many := compile(15), compile(manyEntries)
	if len(many.Entries) != manyEntries+1 {
		t.Fatalf("%d entries", len(many.Entries))
	}
	byName := map[string]translate.Entry{}
	for _, e := range many.Entries {
		byName[e.Module.Name] = e
	}
	for _, e := range few.Entries {
		if diff := cmp.Diff(e, byName[e.Module.Name]); diff != "" {
			t.Fatalf("%s depends on its batch:\n%.2000s", e.Module.Name, diff)
		}
	}
	file := string(many.Files[0].Data)
	if n := strings.Count(file, "Common has changed"); n != 1 {
		t.Errorf("the layout of a shared type is asserted %d times", n)
	}
	if formatted, err := format.Source([]byte(file)); err != nil || string(formatted) != file || strings.Contains(file, "testdata/double\"") {
		t.Errorf("the file imports its own package, or is not as gofmt would write it: %v", err)
	}
}

func TestBatchesReportASharedErrorOnce(t *testing.T) {
	source := strings.Replace(sharedByBatches, "N int64", "N missing", 1) + entries(manyEntries)
	if diags := diagnostics(t, withSource(t, source, ""), "./testdata/double"); len(diags) != 1 || diags[0].Message != "undefined: missing" {
		t.Errorf("got %.700v", diags)
	}
}
