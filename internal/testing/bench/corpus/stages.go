package corpus

// In these templates $1 is the shader's number. The GLSL is valid for both
// Vulkan and OpenGL, as glslang takes many unrelated files only for the latter.

// frame is a whole shader, with the helpers $2 and $3 and the stage $4.
var frame = pair{`type Params$1 struct {
	Transform gpu.Mat4
	Direction gpu.Vec3
	Time      float32
}

$2$3$4
`, `#version 450
const float gain = 1.0;
layout(std140, binding = 0) uniform Params$1 { mat4 transform; vec3 direction; float time; };

$2$3$4`}

var callInner = pair{"\ta = inner$1(b, a, t)\n$2", "\ta = inner$1(b, a, t);\n$2"}

// stages holds an entry point of each kind, around the statements $2.
var stages = []struct {
	extension string
	pair
}{
	{"comp", pair{`type Resources$1 struct {
	Params Params$1
	Points []gpu.Vec4 ` + "`shader:\"readwrite\"`" + `
}

//shader:compute 64
func Compute$1(r *Resources$1, id gpu.Invocation) {
	n := int(id.Global.X)
	if n >= len(r.Points) {
		return
	}
	a, b, t := r.Points[n].XYZ(), r.Params.Direction, r.Params.Time*gain
$2	r.Points[n] = r.Params.Transform.MulVec(outer$1(a, b, t).Extend(1))
}
`, `layout(local_size_x = 64) in;
layout(std430, binding = 1) buffer Points { vec4 points[]; };

void main() {
	int n = int(gl_GlobalInvocationID.x);
	if (n >= points.length()) return;
	vec3 a = points[n].xyz, b = direction;
	float t = time * gain;
$2	points[n] = transform * vec4(outer$1(a, b, t), 1.0);
}
`}},
	{"vert", pair{`type Resources$1 struct{ Params Params$1 }

type Vertex$1 struct{ Pos, Normal gpu.Vec3 }

type Varyings$1 struct {
	Clip   gpu.Vec4 ` + "`shader:\"position\"`" + `
	Normal gpu.Vec3
}

//shader:vertex
func Transform$1(r *Resources$1, v Vertex$1) Varyings$1 {
	a, b, t := v.Pos, v.Normal, r.Params.Time*gain
$2	return Varyings$1{r.Params.Transform.MulVec(outer$1(a, b, t).Extend(1)), b}
}
`, `layout(location = 0) in vec3 pos;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 outNormal;

void main() {
	vec3 a = pos, b = normal;
	float t = time * gain;
$2	gl_Position = transform * vec4(outer$1(a, b, t), 1.0);
	outNormal = b;
}
`}},
	{"frag", pair{`type Resources$1 struct {
	Params  Params$1
	Albedo  gpu.Texture2D
	Sampler gpu.Sampler
}

type Varyings$1 struct {
	Clip   gpu.Vec4 ` + "`shader:\"position\"`" + `
	Normal gpu.Vec3
	UV     gpu.Vec2
}

//shader:fragment
func Shade$1(r *Resources$1, in Varyings$1, f gpu.Fragment) gpu.Vec4 {
	a, b, t := r.Albedo.Sample(f, r.Sampler, in.UV).XYZ(), in.Normal, r.Params.Time*gain
$2	return outer$1(a, b, t).Extend(1)
}
`, `layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
	vec3 a = texture(albedo, uv).xyz, b = normal;
	float t = time * gain;
$2	color = vec4(outer$1(a, b, t), 1.0);
}
`}},
}
