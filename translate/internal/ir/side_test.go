package ir

import (
	"math/rand/v2"
	"testing"
)

// Copies and shared constants bring numbers that clash, or that lie beyond the table.
func TestSideActsAsAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	funcs := []*Func{{}, {}}
	sides := []*Side[int]{NewSide[int](funcs[0]), NewSide[int](funcs[0]), NewSide[int](funcs[1])}
	want := []map[*Instr]int{{}, {}, {}}
	instrs := []*Instr{{}}
	for step := range 20000 {
		in, i := instrs[r.IntN(len(instrs))], r.IntN(len(sides))
		switch r.IntN(8) {
		case 0:
			instrs = append(instrs, &Instr{})
		case 1:
			twin := *in
			instrs = append(instrs, &twin)
		case 2, 3, 4:
			sides[i].Set(in, step)
			want[i][in] = step
		default:
			if got := sides[i].Get(in); got != want[i][in] {
				t.Fatalf("step %d: got %d, want %d", step, got, want[i][in])
			}
		}
	}
}
