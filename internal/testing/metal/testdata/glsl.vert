#version 450
layout(location = 0) in vec3 pos;
layout(location = 1) in uvec4 joints;
layout(location = 2) in mat4 model;
layout(binding = 0) uniform Camera { mat4 viewProj; mat4x3 bones[4]; };
layout(push_constant) uniform Push { vec4 plane; };
layout(location = 0) out vec3 world;
layout(location = 1) flat out int id;
out gl_PerVertex { invariant vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[1]; };

void main() {
  world = bones[joints.x] * (model * vec4(pos, 1));
  id = gl_VertexIndex + gl_InstanceIndex;
  gl_Position = viewProj * vec4(normalize(mat3(model) * world), 1);
  gl_PointSize = 2;
  gl_ClipDistance[0] = dot(plane, gl_Position);
}
