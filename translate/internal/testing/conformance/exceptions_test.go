package conformance

import (
	"errors"
	"regexp"
	"runtime"

	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

// An exception is a case that an executor cannot judge, through a fault or a lack of its own.
// All but Why are regular expressions.
type exception struct {
	Executor, Case string
	Fields         string // all that may differ, or
	Message        string // a part of the error; with neither, the case would end the process and is not run
	Why            string
}

// wine matches Direct3D where it is not Microsoft's.
var wine = map[bool]string{true: "d3d11", false: "none"}[runtime.GOOS != "windows"]

var exceptions = []exception{
	{Executor: wine, Case: `corpus\.Position`, Fields: `Color[01]\.W`,
		Why: "Wine gives OpenGL's 1/w as SV_Position.w, where Direct3D gives w, so our reciprocal is 2"},
	{Executor: wine, Case: `corpus\.SampleMask`, Fields: `Color0\.Y`,
		Why: "Wine does not give the shader SV_Coverage"},
	{Executor: wine, Case: `corpus\.FloatComparisons`, Fields: `Pairs\.Out\[8\]`,
		Why: "Mesa's OpenGL finds a NaN less than a constant infinity; FXC's bytecode has a plain lt"},
	{Executor: wine, Case: `corpus\.Float64.*`, Message: `Unrecognized opcode`,
		Why: "Wine lacks the instructions for doubles"},
	{Executor: wine, Case: `corpus\.InterpolateAt`, Message: `Unrecognized opcode 0xc[bd]`,
		Why: "Wine lacks eval_snapped and eval_centroid"},
	{Executor: wine, Case: `corpus\.(Centroid|SampleInterpolation)`, Message: `Unhandled interpolation mode`,
		Why: "Wine lacks interpolation at the centroid and at samples"},
	{Executor: wine, Case: `corpus\.SignedExtrema`, Message: `Unhandled opcode \w+ for unsigned integers`,
		Why: "Wine lacks signed atomic min and max on raw memory"},
	{Executor: wine, Case: `textures\.\w*Rare`, Message: `wined3d_debug_callback.*no matching function for call to .texture`,
		Why: "Wine writes invalid GLSL for a bias with an offset, and for gradients and comparisons in cube arrays"},

	{Executor: "lavapipe", Case: `corpus\.SubgroupExchange`,
		Why: `Mesa 22 aborts with "LLVM ERROR: Cannot select" on this valid module, which Mesa 26 runs`},

	{Executor: "swiftshader", Case: `corpus\.InterpolateAt`, Fields: `Color0\.X`,
		Why: "SwiftShader's centroid of a covered pixel varies with the sample, where both lavapipes give the centre"},
	{Executor: "swiftshader", Case: `textures\.Texture(2D|2DArray|3D)`, Fields: `Out\.SampleLevelOffset`,
		Why: "with an offset and a blend of two levels, SwiftShader gives other values than Go and both lavapipes"},

	{Executor: "metal", Case: `corpus\.SubgroupBeforeBreak`, Fields: `Out\[0\]`,
		Why: "the stand-in for Metal runs the earliest line first, so lanes that leave a loop on different laps meet"},

	{Executor: "spirv-cross", Case: `corpus\..*`, Message: `invalid use of non-static data member`,
		Why: "spirv-cross lets an embedded field hide the name of its type, which is not C++"},
	{Executor: "spirv-cross", Case: `corpus\.Identifiers`, Message: `does not support register`,
		Why: "spirv-cross keeps the keyword register as a name"},
	{Executor: "spirv-cross", Case: `corpus\.NeighbourComponents`, Message: `volatile metal::float2x2`,
		Why: "spirv-cross makes a coherent buffer volatile, and a volatile matrix has no operators"},
	{Executor: "spirv-cross", Case: `corpus\.NarrowFields`, Message: `no viable conversion from 'vec<bool`,
		Why: "spirv-cross converts bool3 to short3 without a cast, which Metal allows between no vectors"},
}

func matches(pattern, s string) bool { return regexp.MustCompile("^(" + pattern + ")$").MatchString(s) }

func reason(e *rig.Executor, c *rig.Case, applies func(exception) bool) string {
	for _, x := range exceptions {
		if matches(x.Executor, e.Name) && matches(x.Case, c.Name) && applies(x) {
			return x.Why
		}
	}
	return ""
}

// crashes returns the reason why c must not be run on e, or "".
func crashes(e *rig.Executor, c *rig.Case) string {
	return reason(e, c, func(x exception) bool { return x.Fields == "" && x.Message == "" })
}

// excuse returns the reason why err is to be expected, or "".
func excuse(e *rig.Executor, c *rig.Case, err error) string {
	return reason(e, c, func(x exception) bool {
		mismatch, ok := errors.AsType[*rig.Mismatch](err)
		if !ok {
			return err != nil && x.Message != "" && regexp.MustCompile(x.Message).MatchString(err.Error())
		}
		for field := range mismatch.Fields {
			if !matches(x.Fields, field) {
				return false
			}
		}
		return true
	})
}
