#version 450
const uint Tile = 16;
layout(local_size_x = Tile, local_size_y = Tile) in;
layout(push_constant) uniform Push { uint n; };
layout(binding = 0) restrict readonly buffer A { float a[]; };
layout(binding = 1) restrict readonly buffer B { float b[]; };
layout(binding = 2) restrict writeonly buffer C { float c[]; };
shared float ta[Tile][Tile], tb[Tile][Tile];

void main() {
	uint row = gl_GlobalInvocationID.y, col = gl_GlobalInvocationID.x;
	uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
	float sum = 0.0;
	for (uint t = 0; t < n; t += Tile) {
		ta[y][x] = a[row * n + t + x];
		tb[y][x] = b[(t + y) * n + col];
		barrier();
		for (uint k = 0; k < Tile; k++) sum += ta[y][k] * tb[k][x];
		barrier();
	}
	c[row * n + col] = sum;
}
