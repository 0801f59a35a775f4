// Package corpus writes the sources that the compiler is timed on.
//
// Every Go source here belongs to a package named shaders, and uses the
// constant that [Edit] declares, so that an edit changes the compiled code.
package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Files holds sources by name.
type Files map[string]string

const goHeader = `package shaders

import "github.com/shadergen/shadergen/runtime/gpu"

`

// Edit returns the one file that differs between revisions of a package.
func Edit(revision int) Files {
	return Files{"gain.go": fmt.Sprintf("package shaders\n\nconst gain = 1 + %d.0/1024\n", revision)}
}

// A pair is the same text in both languages.
type pair struct{ inGo, inGLSL string }

// fill replaces $1, $2 and so on.
func (p pair) fill(args ...pair) pair {
	var inGo, inGLSL []string
	for i, a := range args {
		hole := fmt.Sprintf("$%d", i+1)
		inGo, inGLSL = append(inGo, hole, a.inGo), append(inGLSL, hole, a.inGLSL)
	}
	return pair{strings.NewReplacer(inGo...).Replace(p.inGo), strings.NewReplacer(inGLSL...).Replace(p.inGLSL)}
}

func both(format string, args ...any) pair {
	s := fmt.Sprintf(format, args...)
	return pair{s, s}
}

// steps each change one of the vectors a and b, or the scalar t, with a constant $1.
var steps = []pair{
	{"a = a.Add(b.Scale(t * $1))", "a += b * (t * $1);"},
	{"b = b.Cross(a).Add(gpu.Splat3($1)).Normalize()", "b = normalize(cross(b, a) + $1);"},
	{"t = gpu.Clamp(a.Dot(b)+t, -$1, $1)", "t = clamp(dot(a, b) + t, -$1, $1);"},
	{"a = a.Mix(b.Abs(), gpu.Fract(t*$1))", "a = mix(a, abs(b), fract(t * $1));"},
	{"t += gpu.Sin(a.X*$1) * gpu.Cos(b.Y)", "t += sin(a.x * $1) * cos(b.y);"},
	{"b = gpu.V3(b.Z, b.X, b.Y).Max(a.Scale($1))", "b = max(b.zxy, a * $1);"},
	{"if t > $1 {\n\t\ta = a.Reflect(b)\n\t} else {\n\t\tt += b.Len()\n\t}", "if (t > $1) a = reflect(a, b); else t += length(b);"},
	{
		"for i := range 4 {\n\t\ta = a.Add(b.Scale(float32(i) + $1).Sin())\n\t}",
		"for (int i = 0; i < 4; i++) a += sin(b * (float(i) + $1));",
	},
}

func statements(r *rand.Rand, n int) pair {
	var inGo, inGLSL strings.Builder
	for range n {
		s := steps[r.IntN(len(steps))].fill(both("%.3f", 0.1+2*r.Float64()))
		fmt.Fprintf(&inGo, "\t%s\n", s.inGo)
		fmt.Fprintf(&inGLSL, "\t%s\n", s.inGLSL)
	}
	return pair{inGo.String(), inGLSL.String()}
}

// helper is a function named $1 whose statements are $2.
var helper = pair{
	"func $1(a, b gpu.Vec3, t float32) gpu.Vec3 {\n$2\treturn a.Add(b.Scale(t))\n}\n\n",
	"vec3 $1(vec3 a, vec3 b, float t) {\n$2\treturn a + b * t;\n}\n\n",
}

// Shaders returns n shaders in each language. They take the three stages in
// turn, and each has its own types, two helpers and twenty random statements.
// A Go file holds a hundred of them, and a GLSL file one.
func Shaders(n int) (inGo, inGLSL Files) {
	inGo, inGLSL = Files{}, Files{}
	r := rand.New(rand.NewPCG(1, 2))
	for first := 0; first < n; first += 100 {
		var file strings.Builder
		file.WriteString(goHeader)
		for i := first; i < min(first+100, n); i++ {
			stage := stages[i%len(stages)]
			s := frame.fill(
				both("%d", i),
				helper.fill(both("inner%d", i), statements(r, 6)),
				helper.fill(both("outer%d", i), callInner.fill(both("%d", i), statements(r, 6))),
				stage.fill(both("%d", i), statements(r, 8)),
			)
			file.WriteString(s.inGo)
			inGLSL[fmt.Sprintf("shader%d.%s", i, stage.extension)] = s.inGLSL
		}
		inGo[fmt.Sprintf("shaders%d.go", first)] = file.String()
	}
	return inGo, inGLSL
}

// kernel is a file of declarations, and a compute shader that calls the one named f0.
func kernel(declarations string) Files {
	return Files{"kernel.go": goHeader + declarations + `type Data struct {
	Values []gpu.Vec4 ` + "`shader:\"readwrite\"`" + `
}

//shader:compute 64
func Kernel(d *Data, id gpu.Invocation) {
	v := &d.Values[id.Global.X]
	*v = f0(v.XYZ(), id.Global.Vec(), v.W).Extend(gain)
}
`}
}

// LongFunction returns a shader with a function of n statements, of which a quarter are branches or loops.
func LongFunction(n int) Files {
	return kernel(helper.fill(both("f0"), statements(rand.New(rand.NewPCG(3, 4)), n)).inGo)
}

// CallChain returns a shader with n functions, each of which calls the next.
func CallChain(n int) Files {
	r := rand.New(rand.NewPCG(5, 6))
	var b strings.Builder
	for i := range n {
		body := statements(r, 2)
		if i+1 < n {
			body.inGo += fmt.Sprintf("\ta = f%d(b, a, t)\n", i+1)
		}
		b.WriteString(helper.fill(both("f%d", i), body).inGo)
	}
	return kernel(b.String())
}

// Table returns a shader that indexes a constant table of n numbers.
func Table(n int) Files {
	r := rand.New(rand.NewPCG(7, 8))
	var b strings.Builder
	b.WriteString("var table = [...]float32{\n")
	for range n {
		fmt.Fprintf(&b, "\t%.6f,\n", r.Float64())
	}
	b.WriteString("}\n\n")
	b.WriteString(helper.fill(both("f0"), both("\tt = table[int(t)]\n")).inGo)
	return kernel(b.String())
}
