package ir

// A Side holds a value for each instruction of one function, as a map would, at a fraction of the cost.
// It numbers an instruction when it first meets it, and all tables of the function share the number.
type Side[T any] struct {
	f      *Func
	rows   []sideRow[T]
	others map[*Instr]T // those whose number is taken: copies, and constants that another function numbered
}

type sideRow[T any] struct {
	in    *Instr
	value T
}

// NewSide returns an empty table for the instructions of f.
func NewSide[T any](f *Func) *Side[T] { return &Side[T]{f: f} }

// Get returns the value for in, or the zero value.
func (s *Side[T]) Get(in *Instr) T {
	if int(in.number) < len(s.rows) && s.rows[in.number].in == in {
		return s.rows[in.number].value
	}
	return s.others[in]
}

// Set gives in a value.
func (s *Side[T]) Set(in *Instr, value T) {
	if in.number == 0 {
		s.f.numbered++
		in.number = s.f.numbered
	}
	if in.number <= s.f.numbered && int(in.number) >= len(s.rows) {
		s.grow()
	}
	if int(in.number) < len(s.rows) {
		if row := &s.rows[in.number]; row.in == in || row.in == nil {
			row.in, row.value = in, value
			return
		}
	}
	if s.others == nil {
		s.others = map[*Instr]T{}
	}
	s.others[in] = value
}

func (s *Side[T]) grow() {
	const spare = 16
	rows := make([]sideRow[T], max(int(s.f.numbered)+spare, 2*len(s.rows)))
	copy(rows, s.rows)
	s.rows = rows
}
