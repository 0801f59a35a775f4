#version 450
const uint Group = 256;
layout(local_size_x = Group) in;
layout(binding = 0) restrict readonly buffer In { uvec4 src[]; };
layout(binding = 1) restrict writeonly buffer Out { uvec4 dst[]; };
layout(binding = 2) restrict writeonly buffer Totals { uint totals[]; };
shared uint tree[Group];

void main() {
	uint t = gl_LocalInvocationID.x;
	uvec4 v = src[gl_GlobalInvocationID.x];
	tree[t] = v.x + v.y + v.z + v.w;
	for (uint s = 1; s < Group; s <<= 1) {
		barrier();
		uint i = (t + 1) * 2 * s - 1;
		if (i < Group) tree[i] += tree[i - s];
	}
	if (t == 0) {
		totals[gl_WorkGroupID.x] = tree[Group - 1];
		tree[Group - 1] = 0;
	}
	for (uint s = Group / 2; s > 0; s >>= 1) {
		barrier();
		uint i = (t + 1) * 2 * s - 1;
		if (i < Group) {
			uint left = tree[i - s], right = tree[i];
			tree[i - s] = right;
			tree[i] = left + right;
		}
	}
	barrier();
	dst[gl_GlobalInvocationID.x] = tree[t] + uvec4(0, v.x, v.x + v.y, v.x + v.y + v.z);
}
