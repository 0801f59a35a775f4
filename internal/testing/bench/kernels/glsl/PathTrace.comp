#version 450
#extension GL_GOOGLE_include_directive : require
#include "camera.glsl"
layout(local_size_x = 8, local_size_y = 8) in;
struct Paint { vec3 color; uint kind; };
struct Shape { vec4 form; Paint paint; }; // a centre and a radius, or a normal and an offset
layout(push_constant) uniform Push { int samples, bounces; };
layout(binding = 1) restrict readonly buffer Spheres { Shape spheres[]; };
layout(binding = 2) restrict readonly buffer Planes { Shape planes[]; };
layout(binding = 3) restrict writeonly buffer Out { vec4 dst[]; };
const uint Metal = 1, Glass = 2;
const float Near = 1e-2, Missed = 1e9, Pi = 3.14159265359;

uint state;

float random() {
	state = state * 747796405u + 2891336453u;
	uint word = (state >> ((state >> 28) + 4) ^ state) * 277803737u;
	return float((word >> 22 ^ word) >> 8) * (1.0 / 16777216.0);
}

vec3 onSphere() {
	float z = 2.0 * random() - 1.0, angle = 2.0 * Pi * random();
	float r = sqrt(1.0 - z * z);
	return vec3(r * cos(angle), r * sin(angle), z);
}

float sphereDistance(vec4 s, vec3 from, vec3 dir) {
	vec3 oc = from - s.xyz;
	float b = dot(oc, dir), disc = b * b - dot(oc, oc) + s.w * s.w;
	if (disc < 0.0) return 0.0;
	float root = sqrt(disc);
	return -b - root > Near ? -b - root : root - b;
}

vec3 scatter(uint kind, vec3 dir, vec3 normal) {
	if (kind == Metal) return reflect(dir, normal) + onSphere() * 0.1;
	if (kind != Glass) return normal + onSphere() * 0.999;
	float c = -dot(dir, normal), eta = 1.0 / 1.5;
	if (c < 0.0) {
		c = -c;
		eta = 1.5;
		normal = -normal;
	}
	float grazing = pow(clamp(1.0 - c, 0.0, 1.0), 5.0);
	if (random() < 0.04 + 0.96 * grazing || eta * eta * (1.0 - c * c) > 1.0) return reflect(dir, normal);
	return refract(dir, normal, eta);
}

vec3 radiance(vec3 from, vec3 dir) {
	vec3 through = vec3(1.0);
	for (int bounce = 0; bounce < bounces; bounce++) {
		float nearest = Missed;
		vec3 normal;
		Paint paint;
		int best = -1;
		for (int i = 0, n = spheres.length(); i < n; i++) {
			float t = sphereDistance(spheres[i].form, from, dir);
			if (t > Near && t < nearest) { nearest = t; best = i; }
		}
		if (best >= 0) {
			normal = normalize(from + dir * nearest - spheres[best].form.xyz);
			paint = spheres[best].paint;
		}
		best = -1;
		for (int i = 0, n = planes.length(); i < n; i++) {
			vec4 p = planes[i].form;
			float t = (p.w - dot(p.xyz, from)) / dot(p.xyz, dir);
			if (t > Near && t < nearest) { nearest = t; best = i; }
		}
		if (best >= 0) {
			normal = planes[best].form.xyz;
			paint = planes[best].paint;
		}
		if (nearest == Missed) return through * mix(vec3(1.0), vec3(0.5, 0.7, 1.0), 0.5 + 0.5 * dir.y);
		through *= paint.color;
		from += dir * nearest;
		dir = normalize(scatter(paint.kind, dir, normal));
	}
	return vec3(0.0);
}

void main() {
	uint pixel = gl_GlobalInvocationID.y * side + gl_GlobalInvocationID.x;
	state = pixel * 9781;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < samples; i++)
		sum += radiance(eye, direction(vec2(gl_GlobalInvocationID.xy) + vec2(random(), random())));
	dst[pixel] = vec4(sum * (1.0 / float(samples)), 1.0);
}
