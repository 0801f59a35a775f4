#version 450
const uint Group = 256;
layout(local_size_x = Group) in;
layout(push_constant) uniform Push { float softening; };
layout(binding = 0) restrict readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 1) restrict writeonly buffer Accel { vec4 accels[]; };
shared vec4 cache[Group];

void main() {
	vec3 pos = bodies[gl_GlobalInvocationID.x].xyz;
	vec3 accel = vec3(0.0);
	uint n = bodies.length();
	for (uint base = 0; base < n; base += Group) {
		cache[gl_LocalInvocationID.x] = bodies[base + gl_LocalInvocationID.x];
		barrier();
		for (uint j = 0; j < Group; j++) {
			vec4 b = cache[j];
			vec3 d = b.xyz - pos;
			float inv = inversesqrt(dot(d, d) + softening);
			accel += d * (b.w * inv * inv * inv);
		}
		barrier();
	}
	accels[gl_GlobalInvocationID.x] = vec4(accel, 0.0);
}
