package lower

import (
	"math"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// The standard library's sorts are recursive, but each falls back on a loop for
// some inputs. That loop is called in its place, where it must give the same order.

const (
	maxPlainSort     = 12 // up to here Go's unstable sorts are an insertion sort, so even ties come out alike
	maxInsertionSort = 32 // beyond it, a heap sort is quicker
)

// callSort lowers a call of one of the recursive functions within packages slices and sort.
func (l *lowerer) callSort(fn *ssa.Function, args []value) (value, bool) {
	instead := "insertionSort"
	switch localName(fn, ".") {
	case "stable", "stableCmpFunc": // (data, n, ...): there is only one stable order
		args = append([]value{args[0], data(l.m.Zero(ir.Int64))}, args[1:]...)
	case "pdqsortOrdered": // (data, a, b, limit): ties cannot be told apart
		if args = args[:3]; l.maxLen(args[0]) > maxInsertionSort {
			instead = "heapSort"
		}
	case "pdqsortCmpFunc": // (data, a, b, limit, cmp)
		if l.maxLen(args[0]) > maxPlainSort {
			l.mustBeInlined()
			l.errorf("beyond %d elements the order of ties comes from a recursion, and a GPU has no call stack; "+
				"use slices.SortStableFunc, or sort a slice of an array of at most %[1]d", maxPlainSort)
			return value{}, true
		}
		args = append(args[:3:3], args[4])
	case "pdqsort":
		l.errorf("the order of ties comes from a recursion, and a GPU has no call stack; use sort.Stable, slices.Sort or slices.SortStableFunc")
		return value{}, true
	default:
		return value{}, false
	}
	// Only go/ssa can instantiate it, and has done so for the call within fn.
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ssa.Call); ok {
				if callee := call.Call.StaticCallee(); callee != nil && strings.HasPrefix(callee.Name(), instead) {
					return l.callStatic(callee, args), true
				}
			}
		}
	}
	return value{}, false
}

// maxLen returns a length that the slice cannot exceed.
func (l *lowerer) maxLen(slice value) (most int) {
	for _, a := range slice.alts {
		if a.kind != sliceHead {
			continue
		}
		s, n := viewOf(a), math.MaxInt
		if s.array.cell != nil {
			n = numMembers(s.array.cell.typ)
		} else if v, path := l.place(s.array); v != nil && l.declared[v] == nil && v.Type.At(path).Len > 0 {
			n = v.Type.At(path).Len
		}
		for _, limit := range []*ir.Instr{s.len, s.cap} {
			if limit.IsConst() {
				n = min(n, int(limit.Int64()))
			}
		}
		most = max(most, n)
	}
	return most
}
