package sizes

import (
	"fmt"
	"go/types"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomType(r *rand.Rand, depth int) types.Type {
	switch n := r.IntN(4); {
	case depth == 0 || n == 0:
		return types.Typ[types.Bool+types.BasicKind(r.IntN(int(types.String)))]
	case n == 1:
		return types.NewArray(randomType(r, depth-1), r.Int64N(4))
	}
	fields := make([]*types.Var, r.IntN(4))
	for i := range fields {
		fields[i] = types.NewField(0, nil, fmt.Sprint("F", i), randomType(r, depth-1), false)
	}
	return types.NewStruct(fields, nil)
}

func TestAgreesWithGoTypes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		typ := randomType(r, 4)
		fields := []*types.Var{types.NewField(0, nil, "A", randomType(r, 1), false), types.NewField(0, nil, "B", typ, false)}
		for _, got := range []types.Sizes{Host64, Host32} {
			want := got.(machine).leaves
			if got.Sizeof(typ) != want.Sizeof(typ) || got.Alignof(typ) != want.Alignof(typ) || !slices.Equal(got.Offsetsof(fields), want.Offsetsof(fields)) {
				t.Fatalf("%v has size %d and alignment %d, want %d and %d", typ, got.Sizeof(typ), got.Alignof(typ), want.Sizeof(typ), want.Alignof(typ))
			}
		}
	}
	if huge := types.NewArray(types.NewArray(types.Typ[types.Int64], 1<<40), 1<<40); Host64.Sizeof(huge) >= 0 {
		t.Errorf("%v has size %d", huge, Host64.Sizeof(huge))
	}
}
