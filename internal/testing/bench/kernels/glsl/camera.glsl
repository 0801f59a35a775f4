layout(binding = 0) uniform Camera { mat4 basis; vec3 eye; uint side; };

vec3 direction(vec2 pixel) {
	vec2 uv = pixel * (2.0 / float(side)) - 1.0;
	return normalize((basis * vec4(uv.x, -uv.y, -1.5, 0.0)).xyz);
}
