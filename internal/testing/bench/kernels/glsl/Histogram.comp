#version 450
const uint Group = 256;
layout(local_size_x = Group) in;
layout(binding = 0) restrict readonly buffer Pixels { uint pixels[]; };
layout(binding = 1) restrict buffer Bins { uint bins[]; };
shared uint counts[Group];

void main() {
	uint t = gl_LocalInvocationID.x, size = pixels.length();
	counts[t] = 0;
	barrier();
	for (uint i = gl_GlobalInvocationID.x; i < size; i += gl_NumWorkGroups.x * Group) {
		uint p = pixels[i];
		atomicAdd(counts[(54 * (p & 255) + 183 * (p >> 8 & 255) + 19 * (p >> 16 & 255)) >> 8], 1);
	}
	barrier();
	uint n = counts[t];
	if (n != 0) atomicAdd(bins[t], n);
}
