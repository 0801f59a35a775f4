package ir

// IsLarge reports whether a value of type t has too many scalars to be zeroed in one assignment.
func (t *Type) IsLarge() bool { return t.NumScalars() > 64 }
