package intrinsic

// The fences yield their operand, and keep an optimizer from merging the operation
// that made it with the one that uses it. They are not rows, as no function of Go's is one.
var (
	// Rounded is a float that has been rounded to its type, and so is not fused into a sum.
	// Lowering makes one for each explicit conversion.
	Rounded = &Intrinsic{Name: "rounded", Eval: identity}

	// Grouped is a float whose operands are not regrouped with those of its user.
	Grouped = &Intrinsic{Name: "grouped", Eval: identity}
)

// IsFence reports whether in is one of those.
func (in *Intrinsic) IsFence() bool { return in == Rounded || in == Grouped }

func identity(args [][]uint64, _ int) []uint64 { return args[0] }
