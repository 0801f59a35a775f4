// Package lower turns the go/ssa form of an entry point into IR.
//
// It is a partial evaluator. Plain data (numbers, and structs and arrays of
// them) becomes IR values. What a GPU lacks (pointers, slices, functions,
// interfaces and texture handles) becomes a choice among alternatives that are
// known at compile time: this variable or that one, this type or that one. At
// run time only a tag and each alternative's plain parts remain, such as the
// indices of a pointer or the data in an interface; with one alternative there
// is no tag. Using such a value branches on the tag.
//
// A variable that holds such values is a cell: one IR variable for each plain
// part, and the set of alternatives ever stored there. If a store adds to a set
// that has already been read, the function is lowered again, until none does.
// A variable that a loop allocates has one cell, or an array of them if references to it are kept.
//
// A call becomes an IR function, specialized for its arguments' alternatives,
// wherever it can, so that the output keeps the shape of the source. Otherwise
// the callee is lowered in place.
//
// Begin with value.go, reference.go and cell.go for the model, then instr.go
// for one instruction, control.go for one function, and call.go.
package lower
