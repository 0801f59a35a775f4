package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

type stock struct {
	Counts [2]uint32
	Kind   uint32
}

var (
	shelves   = [3]stock{{[2]uint32{1, 2}, 3}, {[2]uint32{4, 5}, 6}, {[2]uint32{7, 8}, 9}}
	warehouse = [80]uint32{3: 10, 79: 11}
)

func takeAll[T any](p *T) (old T) {
	var none T
	old, *p = *p, none
	return old
}

// Stocks has room for what each invocation takes.
type Stocks struct {
	Out [][4]uint32 `shader:"readwrite"`
}

// Snapshots keeps the values of variables, and then empties them. DXC gives the new value for one that is copied whole.
//
//shader:compute 8
func Snapshots(s *Stocks, id gpu.Invocation) {
	i := id.Global.X
	a, b, c := stock{[2]uint32{12, 13}, 14}, shelves[i%3], warehouse
	d := stock{Kind: i}
	d.Counts = [2]uint32{15, 16}
	s.Out[i] = [4]uint32{takeAll(&a).Counts[i%2], takeAll(&b).Kind, takeAll(&c)[3+i%2*76], takeAll(&d).Counts[1]}
}
