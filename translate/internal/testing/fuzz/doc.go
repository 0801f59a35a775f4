// Package fuzz holds only tests. They run the random programs of
// internal/testing/randprog as Go and on the rig's executors, and shrink any that differ.
//
// A short fixed batch runs by default. For a long one, give -programs:
//
//	go test ./translate/internal/testing/fuzz -run Long -v -timeout 0 -programs 10000 -first 1000 -executors interp-optimized,llvmpipe
//
// With -run Dense, Arrays, Records, Formulas, Bitfields or Idioms, the same flags run
// the short programs of internal/testing/randprog/dense.
// An executor is one of the rig's, or else part of the name of a Vulkan device.
package fuzz
