package legalize_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

// The helpers have too many paths for a case of text, so each operation meets operands of every length.
func TestSplitWordsKeepsEachOperation(t *testing.T) {
	const pairs = 400
	random := rand.New(rand.NewPCG(1, 2))
	number := func() uint64 {
		x := []uint64{random.Uint64(), math.MaxUint64, 1 << 63}[random.IntN(3)] >> random.IntN(65)
		return []uint64{x, -x, x + 1}[random.IntN(3)]
	}
	operations := []string{
		"%z T = add %x, %y", "%z T = sub %x, %y", "%z T = mul %x, %y", "%z T = div %x, %y", "%z T = rem %x, %y",
		"%z T = shl %x, %n", "%z T = shr %x, %n", "%z T = shr %x, 32u", "%z T = shl %x, 45u",
		"%c bool = le %x, %y\n%z T = select %c, 1T, 0T",
		"%f f32 = convert %x\n%b u32 = bitcast %f\n%z T = convert %b", "%f f64 = convert %x\n%z T = bitcast %f",
		"%f f32 = convert %y\n%g f32 = mul %f, -1.5f\n%z T = convert %g", "%f f64 = convert %y\n%g f64 = mul %f, 1.25d\n%z T = convert %g",
	}
	for _, typ := range []*ir.Type{ir.Int64, ir.Uint64} {
		all := operations
		for range 20 {
			divisor := fmt.Sprint(number())
			if typ.IsSigned() {
				divisor = fmt.Sprint(int64(number()))
			}
			all = append(all, "%z T = div %x, "+divisor+"T", "%z T = rem %x, "+divisor+"T")
		}
		for _, operation := range all {
			m, err := ir.Parse(strings.ReplaceAll(fmt.Sprintf(`stage compute %d 1 1
				storage $data [][2]T writable
				input $id u32 builtin=local_index
				func Main() {
					%%i u32 = load $id
					%%x T = load $data[%%i][0]
					%%y T = load $data[%%i][1]
					%%low u32 = convert %%y
					%%n u32 = and %%low, 127u
					%s
					store $data[%%i][0] %%z
				}`, pairs, operation), "T", typ.String()))
			if err != nil {
				t.Fatal(err)
			}
			var data []byte
			for range 2 * pairs {
				data = binary.LittleEndian.AppendUint64(data, number())
			}
			m.Phase = legalize.SplitWords(false).Needs
			for _, uncast := range slices.Compact([]bool{false, strings.Contains(operation, "f32")}) {
				p, split := &passtest.Program{Builder: ir.NewBuilder(m, m.Entry()), Data: [][]byte{data}}, m.Clone()
				pass.Run(split, legalize.SplitWords(uncast))
				p.Check(t, split, p.Interpret(t, split))
			}
		}
	}
}
