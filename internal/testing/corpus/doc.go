// Package corpus holds the conformance cases: plain Go shaders, which the tests
// in translate/internal/testing/conformance run as Go and on every target.
//
// To add a case, add an exported compute shader. Its resources can be [Ints] or
// [Floats], which pair the edge values, or any struct of its own, which is
// filled from a seed. Compute from those inputs, so that the compiler cannot
// fold the answer. Package translate/internal/testing/rig describes the //case: lines.
//
// A file's name is the feature that its cases prove, unless they name others.
// Calls of each function of runtime/gpu, math and math/bits are not written
// here: the tests generate them.
package corpus
