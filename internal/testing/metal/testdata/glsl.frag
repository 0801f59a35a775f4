#version 450
layout(location = 0) in vec3 world;
layout(location = 1) flat in int id;
layout(location = 2) centroid noperspective in vec2 uv;
layout(location = 3) in vec2 pulled;
layout(binding = 0) uniform sampler2D albedo[2];
layout(binding = 2) uniform sampler2DArrayShadow shadow;
layout(binding = 3) uniform samplerCubeArray sky;
layout(binding = 4) uniform sampler3D volume;
layout(binding = 5) uniform isampler2DMS ids;
layout(binding = 6) uniform sampler1D ramp;
layout(binding = 7) uniform samplerCubeShadow lamp;
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 blend;
layout(depth_greater) out float gl_FragDepth;

void main() {
  if (!gl_FrontFacing) discard;
  colour = texture(albedo[0], uv, 1.0) + textureLodOffset(albedo[1], uv, 2, ivec2(1, -1)) + textureProj(albedo[0], world);
  colour += textureGrad(volume, world, dFdx(world), dFdyFine(world)) + textureGather(albedo[0], fwidth(uv), 2);
  colour += texture(sky, vec4(world, id)) + textureGather(sky, vec4(world, 0), 1) + texture(ramp, uv.x);
  colour *= texture(shadow, vec4(world, 0.5)) * texture(lamp, vec4(world, 0.5));
  blend = textureGather(shadow, world, 0.5) + vec4(texelFetch(ids, ivec2(gl_FragCoord.xy), gl_SampleID));
  blend.xyz += vec3(textureSize(shadow, 0)) * textureQueryLevels(volume) * textureSamples(ids);
  blend.zw += interpolateAtCentroid(pulled) + interpolateAtOffset(pulled, gl_PointCoord) + interpolateAtSample(pulled, 1);
  gl_FragDepth = pow(clamp(gl_FragCoord.z, 0, 1), 2.2);
  gl_SampleMask[0] = gl_SampleMaskIn[0] & id;
}
