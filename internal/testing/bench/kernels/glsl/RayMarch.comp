#version 450
#extension GL_GOOGLE_include_directive : require
#include "camera.glsl"
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) restrict writeonly buffer Out { vec4 dst[]; };

float smoothMin(float a, float b, float k) {
	float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
	return mix(b, a, h) - k * h * (1.0 - h);
}

float field(vec3 p) {
	vec3 q = vec3(mod(p.x, 4.0) - 2.0, p.y - 0.6, mod(p.z, 4.0) - 2.0);
	vec3 d = abs(q) - vec3(0.4, 0.6, 0.4);
	float box = length(max(d, 0.0)) + min(max(d.x, max(d.y, d.z)), 0.0) - 0.1;
	float ring = length(vec2(length(q.xz) - 0.9, q.y)) - 0.2;
	return min(p.y, smoothMin(box, ring, 0.3));
}

vec3 gradient(vec3 p) {
	const vec2 k = vec2(1.0, -1.0);
	return normalize(k.xyy * field(p + k.xyy * 0.01) + k.yyx * field(p + k.yyx * 0.01) +
	                 k.yxy * field(p + k.yxy * 0.01) + k.xxx * field(p + k.xxx * 0.01));
}

float softShadow(vec3 p, vec3 toLight) {
	float lit = 1.0, t = 0.05;
	for (int i = 0; i < 24; i++) {
		float d = field(p + toLight * t);
		lit = min(lit, 8.0 * d / t);
		t += clamp(d, 0.02, 0.5);
		if (lit < 0.001) break;
	}
	return max(lit, 0.0);
}

void main() {
	const float far = 30.0;
	vec3 dir = direction(vec2(gl_GlobalInvocationID.xy));
	float t = 0.0;
	for (int i = 0; i < 96; i++) {
		float d = field(eye + dir * t);
		t += d;
		if (d < 0.001 || t > far) break;
	}
	vec3 color = vec3(0.6, 0.7, 0.9);
	if (t < far) {
		const vec3 sun = vec3(0.48, 0.8, 0.36);
		vec3 p = eye + dir * t;
		float light = 0.1 + max(dot(gradient(p), sun), 0.0) * softShadow(p, sun);
		color = mix(color, vec3(0.9, 0.7, 0.5) * light, exp(-0.005 * t * t));
	}
	dst[gl_GlobalInvocationID.y * side + gl_GlobalInvocationID.x] = vec4(color, 1.0);
}
