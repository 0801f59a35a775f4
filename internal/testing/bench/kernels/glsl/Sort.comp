#version 450
const uint Group = 256, Block = 2 * Group;
layout(local_size_x = Group) in;
layout(binding = 0) restrict readonly buffer In { uint src[]; };
layout(binding = 1) restrict writeonly buffer Out { uint dst[]; };
shared uint keys[Block];

void main() {
	uint t = gl_LocalInvocationID.x, at = gl_WorkGroupID.x * Block + t;
	keys[t] = src[at];
	keys[t + Group] = src[at + Group];
	for (uint run = 2; run <= Block; run <<= 1) {
		for (uint gap = run >> 1; gap > 0; gap >>= 1) {
			barrier();
			uint i = 2 * t - (t & (gap - 1));
			uint a = keys[i], b = keys[i + gap];
			if ((a > b) == ((i & run) == 0)) {
				keys[i] = b;
				keys[i + gap] = a;
			}
		}
	}
	barrier();
	dst[at] = keys[t];
	dst[at + Group] = keys[t + Group];
}
