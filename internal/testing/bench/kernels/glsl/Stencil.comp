#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform Grid { int width, height; };
layout(binding = 1) restrict readonly buffer In { float src[]; };
layout(binding = 2) restrict writeonly buffer Out { float dst[]; };

void main() {
	ivec2 p = ivec2(gl_GlobalInvocationID.xy);
	if (p.x >= width || p.y >= height) return;
	float sum = 0.0;
	for (int dy = -1; dy <= 1; dy++) {
		int row = clamp(p.y + dy, 0, height - 1) * width;
		for (int dx = -1; dx <= 1; dx++)
			sum += src[row + (p.x + dx + width) % width];
	}
	dst[p.y * width + p.x] = sum / 9.0;
}
