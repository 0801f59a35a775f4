package randprog

// libraryUses are expressions on complex numbers, package math and atomics. Each
// $ is a uint32, and each result is exact, because the operands are small whole numbers.
var libraryUses = []struct{ feature, word string }{
	{"complex64", "uint32(int32(real(complex(float32($&15), float32($&7))*complex(3, float32($&15)) - 2i)))"},
	{"math on float32", "uint32(int32(math.Round(float64(float32($&255)/4-9))) + int32(math.Max(float64(float32($&15)), math.Floor(float64(float32($&63)/8)))))"},
	{"atomics", "func(n uint32) uint32 { atomic.AddUint32(&n, $); return atomic.OrUint32(&n, $) + atomic.SwapUint32(&r.Words[i*4], n^$) }(i)"},
}

// useLibraries returns a statement for each of libraryUses.
func (g *generator) useLibraries() (list []*node) {
	for _, use := range libraryUses {
		input := func() *node { return src("r.In[i+$]", g.rand.IntN(elements-invocations)) }
		list = append(list, g.record(src(use.word, input(), input(), input())).with(use.feature))
	}
	return list
}
