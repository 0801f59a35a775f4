package dense

import (
	"math/rand/v2"
	"strings"
)

const recordsHead = `package p

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var _ atomic.Int32

type Part$ struct {
	Half  int16
	Bytes [2]uint8
	Word  int32
}

type Record$ struct {
	Pair        gpu.IVec2
	Left, Right Part$
	Row         [5]int32
	Count       int32
}

type R$ struct {
	In  [][2]int32
	Out [][2]Record$ "shader:\"readwrite\""
	Sum []int32      "shader:\"readwrite\""
}

func (r *R$) Init() {
	r.In, r.Out, r.Sum = nil, make([][2]Record$, 16), make([]int32, 16)
	for i := range int32(16) {
		r.In = append(r.In, [2]int32{i, i*i - 40})
		r.Out[i][0].Row[1], r.Out[i][1].Left.Word = 77, 99
	}
}

func helper$(a, b int32, o, p *Record$) (c int32) {
%s	return c
}

//shader:compute 16
func Shader$(r *R$, id gpu.Invocation) {
	a, b, c := r.In[id.Global.X][0], r.In[id.Global.X][1], int32(0)
	o, p := &r.Out[id.Global.X][0], &r.Out[id.Global.X][1]
	_, _, _, _ = a, b, o, p
%s	r.Sum[id.Global.X] = c
}
`

// Records returns a program that does little but write, read and overwrite two structs in a buffer, atomically too.
func Records(seed uint64) Program {
	r := rand.New(rand.NewPCG(seed, 3))
	reads := r.IntN(2) == 0
	helper, entry := recordGenerator{&generator{Rand: r, isHelper: true}, reads}, recordGenerator{&generator{Rand: r}, reads}
	return Program{recordsHead, helper.block(1, 4), entry.block(1, 4) + entry.block(1, 6)}
}

type recordGenerator struct {
	*generator
	reads bool // a buffer that is never read is compiled differently
}

// read returns text, or if the program does not read, the other.
func (g recordGenerator) read(text, other string) string {
	if g.reads {
		return text
	}
	return other
}

func (g recordGenerator) record() string { return g.pick("o", "o", "o", "p") }

func (g recordGenerator) part() string { return g.record() + g.pick(".Left", ".Right") }

// word returns a place that an atomic can change.
func (g recordGenerator) word() string {
	return g.pick(g.part()+".Word", g.record()+g.pick(".Pair.X", ".Pair.Y", ".Row[0]", ".Row[1]", ".Row[4]", ".Row[a&3]", ".Count"))
}

func (g recordGenerator) value() string {
	return g.pick("0", "0", "1", "5", "a", "b", "c", g.read(g.word(), "7"))
}

func (g recordGenerator) block(depth, most int) string {
	var b strings.Builder
	for range 1 + g.IntN(most) {
		b.WriteString(strings.Repeat("\t", depth) + g.statement(depth) + "\n")
	}
	return b.String()
}

func (g recordGenerator) statement(depth int) string {
	x, y, kinds := g.value(), g.value(), 16
	if depth > 2 {
		kinds = 13
	}
	body := func() string { return " {\n" + g.block(depth+1, 3) + strings.Repeat("\t", depth) + "}" }
	switch g.IntN(kinds) {
	case 0, 1, 2:
		return g.word() + g.pick(" = ", " = ", g.read(" += ", " = ")) + x
	case 3, 4:
		return g.part() + g.pick(".Half = int16(", ".Bytes[0] = uint8(", ".Bytes[b&1] = uint8(") + x + ")"
	case 5:
		return g.record() + g.pick(".Pair = gpu.IVec2{X: "+x+", Y: "+y+"}", ".Row = [5]int32{1: "+x+", "+y+"}")
	case 6:
		return g.part() + " = " + g.pick(g.read(g.part(), "Part${Word: 3}"), "Part${}", "Part${Half: 1, Word: "+x+"}")
	case 7, 8:
		return "*" + g.record() + " = " + g.pick(g.read("*"+g.record(), "Record${Count: 3}"), "Record${}", "Record${Pair: gpu.IVec2{Y: "+x+"}, Count: "+y+"}")
	case 9:
		return g.read("c = 31*c + "+g.pick(g.word(), "int32("+g.part()+".Half)"), g.word()+" = "+x)
	case 10:
		return "{ k := " + g.pick("atomic.Add", "atomic.Or", "gpu.AtomicXor") + "Int32(&" + g.word() + ", " + x + "); " + g.pick("_ = k", "c += k") + " }"
	case 11:
		if g.isHelper {
			return "if a > 9 { return " + x + " }"
		}
		return "{ k := helper$(" + x + ", b, " + g.pick("o, p", "p, o", "o, o") + "); c += k }"
	case 12:
		return "if " + g.test() + " { " + g.word() + " = " + x + " }"
	case 13:
		return "if " + g.test() + body()
	case 14:
		return "if " + g.test() + body() + " else" + body()
	}
	return "for range " + g.pick("2", "a & 3") + body()
}

func (g recordGenerator) test() string {
	return g.pick("a&1 != 0", "b > 2", "c&2 == 0", g.read(g.word(), "a")+" > 1")
}
