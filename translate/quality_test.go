package translate_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// The opcodes that the tests look for, from the SPIR-V specification.
const (
	opTypeVector        = 23
	opTypePointer       = 32
	opLoad              = 61
	opStore             = 62
	opAccessChain       = 65
	opFAdd              = 129
	opFMul              = 133
	opVectorTimesScalar = 142
	opMatrixTimesVector = 145
	opMatrixTimesMatrix = 146
	opDot               = 148
	opControlBarrier    = 224
	opLoopMerge         = 246

	classUniform   = 2 // which in SPIR-V 1.0 holds storage buffers too
	classWorkgroup = 4
)

// A listing holds the operands of a module's instructions, by opcode.
type listing map[uint32][][]uint32

// moduleOf compiles a body that has r, id, and its index i.
func moduleOf(t *testing.T, body string, targets ...shader.Target) *shader.Module {
	t.Helper()
	const source = `package double
import "github.com/shadergen/shadergen/runtime/gpu"
type Particle struct{ Pos, Vel gpu.Vec4 }
type Rig struct {
	Bones [64]gpu.Vec4
	Tint  gpu.Vec4
}
type Actor struct {
	Rig  Rig
	Size gpu.Vec4
}
func (r Rig) tint() gpu.Vec4   { return r.Tint.Scale(2) }
func (r Rig) bone(i uint32) gpu.Vec4 { return r.Bones[i] }
func (a Actor) bone(i uint32) gpu.Vec4 { if i > 9 { i-- }; return a.Rig.bone(i) }
func (a Actor) tint() gpu.Vec4 { return a.Rig.tint() }
type R struct {
	M, N      gpu.Mat4
	In        []gpu.Vec4
	Particles []Particle
	Actors    []Actor
	Out       []gpu.Vec4   "shader:\"readwrite\""
	Tile      [64]gpu.Vec4 "shader:\"workgroup\""
}
//shader:compute 64
func F(r *R, id gpu.Invocation) { i := id.LocalIndex; %s }
`
	path, err := filepath.Abs("testdata/double/double.go")
	if err != nil {
		t.Fatal(err)
	}
	cfg := translate.Config{Targets: targets, Overlay: map[string][]byte{path: fmt.Appendf(nil, source, body)}}
	result, err := translate.Compile(t.Context(), cfg, "./testdata/double")
	if err != nil {
		t.Fatal(err)
	}
	return result.Entries[0].Module
}

func spirvOf(t *testing.T, body string) listing {
	t.Helper()
	l := listing{}
	for words := moduleOf(t, body, shader.SPIRV).SPIRV[5:]; len(words) > 0; words = words[words[0]>>16:] {
		l[words[0]&0xffff] = append(l[words[0]&0xffff], words[1:words[0]>>16])
	}
	return l
}

// find returns the instruction op whose operand i is id, or nil.
func (l listing) find(op uint32, i int, id uint32) []uint32 {
	if at := slices.IndexFunc(l[op], func(operands []uint32) bool { return operands[i] == id }); at >= 0 {
		return l[op][at]
	}
	return nil
}

func (l listing) isVec4(typ uint32) bool {
	vector := l.find(opTypeVector, 0, typ)
	return vector != nil && vector[2] == 4
}

// pointsInto reports whether pointer leads to a part of a variable in the storage class.
func (l listing) pointsInto(class, pointer uint32) bool {
	chain := l.find(opAccessChain, 1, pointer)
	return chain != nil && l.find(opTypePointer, 0, chain[0])[1] == class
}

func TestVectorsAndMatricesAreInstructions(t *testing.T) {
	l := spirvOf(t, "v := r.In[i]; r.Out[i] = r.M.Mul(r.N).MulVec(v).Add(v.Mul(v)).Scale(v.Dot(v))")
	for _, op := range []uint32{opMatrixTimesMatrix, opMatrixTimesVector, opFMul, opFAdd, opDot, opVectorTimesScalar} {
		if len(l[op]) != 1 {
			t.Errorf("opcode %d occurs %d times, want once", op, len(l[op]))
		} else if (op == opFMul || op == opFAdd) && !l.isVec4(l[op][0][0]) {
			t.Errorf("opcode %d does not work on a whole vector", op)
		}
	}
}

// Each of these needs one Vec4 from the buffers, so it is to read that at once, and nothing else.
func TestOneWideLoad(t *testing.T) {
	for name, body := range map[string]string{
		"element":               "r.Out[i] = r.In[i]",
		"field":                 "r.Out[i] = r.Particles[i].Vel",
		"field of a copy":       "a := r.Actors[i]; r.Out[i] = a.Size",
		"element of a copy":     "a := r.Actors[i]; r.Out[i] = a.Rig.Bones[i]",
		"field in a range":      "for _, a := range r.Actors { r.Out[i] = a.Size }",
		"field of a receiver":   "r.Out[i] = r.Actors[i].Rig.tint()",
		"element of a receiver": "r.Out[i] = r.Actors[i].bone(i)",
		"through two of those":  "r.Out[i] = r.Actors[i].tint()",
	} {
		l := spirvOf(t, body)
		loads := slices.DeleteFunc(l[opLoad], func(load []uint32) bool { return !l.pointsInto(classUniform, load[2]) })
		if len(loads) != 1 || !l.isVec4(loads[0][0]) {
			t.Errorf("%s: %d loads from buffers, want one, of a Vec4", name, len(loads))
		}
		if len(l[opLoopMerge]) != strings.Count(body, "for ") {
			t.Errorf("%s: a loop copies an array", name)
		}
	}
}

func TestWorkgroupMemoryIsZeroedOnlyIfItShows(t *testing.T) {
	const read = "; id.Barrier(); r.Out[i] = r.Tile[63-i]"
	for body, want := range map[string]int{ // stores, and barriers: zeroing takes one of each
		"r.Tile[i] = r.In[i]" + read:               1,
		"r.Tile[i^5] = r.In[i]" + read:             1,
		"if i < 63 { r.Tile[i] = r.In[i] }" + read: 2,
		"r.Tile[i] = r.In[i]; for n := uint32(32); n > 0; n /= 2 { id.Barrier(); r.Out[i+n] = r.Tile[n] }": 1,
		"r.Tile[i] = r.In[i]; for n := id.Group.X; n > 0; n /= 2 { id.Barrier() }; r.Out[i] = r.Tile[0]":   2,
	} {
		l := spirvOf(t, body)
		stores := slices.DeleteFunc(l[opStore], func(store []uint32) bool { return !l.pointsInto(classWorkgroup, store[0]) })
		if len(stores) != want || len(l[opControlBarrier]) != want {
			t.Errorf("%s: %d stores and %d barriers, want %d of each", body, len(stores), len(l[opControlBarrier]), want)
		}
	}
}
