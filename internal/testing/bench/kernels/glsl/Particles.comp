#version 450
layout(local_size_x = 256) in;
struct Particle { float px, py, pz, vx, vy, vz, age; };
layout(binding = 0) uniform Forces { vec3 gravity; float dt; };
layout(binding = 1) restrict buffer Particles { Particle particles[]; };

void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= particles.length()) return;
	Particle p = particles[i];
	vec3 vel = vec3(p.vx, p.vy, p.vz) + gravity * dt;
	vec3 pos = vec3(p.px, p.py, p.pz) + vel * dt;
	if (pos.y < 0.0) {
		pos.y = -pos.y;
		vel.y = -vel.y;
	}
	particles[i] = Particle(pos.x, pos.y, pos.z, vel.x, vel.y, vel.z, p.age + dt);
}
