#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Push { ivec2 size; };
layout(binding = 0) restrict readonly buffer In { vec4 src[]; };
layout(binding = 1) restrict writeonly buffer Out { vec4 dst[]; };
const int Radius = 3;
const float gaussian[7] = {1. / 64, 6. / 64, 15. / 64, 20. / 64, 15. / 64, 6. / 64, 1. / 64};

void main() {
	ivec2 p = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(p, size))) return;
	vec4 sum = vec4(0.0);
	for (int j = 0; j <= 2 * Radius; j++) {
		int row = clamp(p.y + j - Radius, 0, size.y - 1) * size.x;
		for (int i = 0; i <= 2 * Radius; i++)
			sum += src[row + clamp(p.x + i - Radius, 0, size.x - 1)] * (gaussian[i] * gaussian[j]);
	}
	dst[p.y * size.x + p.x] = sum;
}
