#version 450
layout(local_size_x = 256) in;
struct Surface { vec3 pos; float roughness; vec3 normal; uint albedo; };
struct Light { vec3 pos; float range; vec3 color; float intensity; };
layout(binding = 0) uniform Stage { mat4 model; vec3 eye; int count; Light lights[64]; };
layout(binding = 1) restrict readonly buffer Surfaces { Surface surfaces[]; };
layout(binding = 2) restrict writeonly buffer Out { vec4 dst[]; };
const float Pi = 3.14159265359;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

vec3 reflected(vec3 diffuse, vec3 f0, float a2, vec3 n, vec3 v, vec3 l) {
	vec3 h = normalize(v + l);
	float nl = saturate(dot(n, l)), nv = abs(dot(n, v)) + 1e-4, nh = saturate(dot(n, h));
	float d = nh * nh * (a2 - 1.0) + 1.0;
	float visibility = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
	vec3 fresnel = mix(f0, vec3(1.0), pow(saturate(1.0 - dot(v, h)), 5.0));
	return mix(diffuse, vec3(a2 / (Pi * d * d) * visibility), fresnel) * nl;
}

void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= surfaces.length()) return;
	Surface s = surfaces[i];
	vec3 p = (model * vec4(s.pos, 1.0)).xyz;
	vec3 n = normalize((model * vec4(s.normal, 0.0)).xyz);
	vec3 v = normalize(eye - p);
	vec4 albedo = unpackUnorm4x8(s.albedo);
	float alpha = s.roughness * s.roughness;
	vec3 diffuse = albedo.rgb * ((1.0 - albedo.a) / Pi), f0 = mix(vec3(0.04), albedo.rgb, albedo.a);
	vec3 color = albedo.rgb * 0.03;
	for (int j = 0; j < count; j++) {
		Light light = lights[j];
		vec3 d = light.pos - p;
		float dist2 = dot(d, d);
		float window = saturate(1.0 - dist2 / (light.range * light.range));
		vec3 radiance = light.color * (light.intensity * window * window / (dist2 + 0.01));
		color += reflected(diffuse, f0, alpha * alpha, n, v, d * inversesqrt(dist2)) * radiance;
	}
	dst[i] = vec4(pow(color / (color + 1.0), vec3(1.0 / 2.2)), 1.0);
}
