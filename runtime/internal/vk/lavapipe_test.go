package vk

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func onBothLavapipes(t *testing.T, test func(*testing.T, testDevice)) {
	t.Run("conda", func(t *testing.T) { test(t, open(t, toolchain.CondaLavapipe)) })
	t.Run("system", func(t *testing.T) { test(t, open(t, toolchain.SystemLavapipe)) })
}

// glslStage compiles a stage whose nth binding has the nth resource.
func glslStage(t *testing.T, stage shader.Stage, glsl string, bindings []shader.Binding, resources ...job.Resource) job.Stage {
	m := &shader.Module{Name: "Test", Stage: stage, WorkgroupSize: [3]uint32{1, 1, 1}, HLSL: "#version 450\n" + glsl, Bindings: slices.Clone(bindings)}
	m.Targets = []shader.TargetInfo{{Target: shader.SPIRV, Entry: "main"}}
	for i := range m.Bindings {
		m.Bindings[i].Used = true
		m.Targets[0].Slots = append(m.Targets[0].Slots, shader.Slot{Index: uint32(i)})
	}
	if stage == shader.FragmentStage {
		m.Outputs.Variables = []shader.Variable{{Type: &shader.Type{Kind: shader.Float32}}}
	}
	compile(t, m)
	return job.Stage{Module: m, Resources: resources}
}

var wordsBinding = shader.Binding{Field: "Words", Kind: shader.StorageBuffer, Access: shader.ReadWrite, Stride: 4}

const (
	coverPosition = "gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1);"

	// countSquare counts to words[0] squared.
	countSquare = `layout(binding=0) buffer B { uint words[]; };
		uint square() {
			uint n = 0, side = words[0];
			for (uint y = 0; y < side; y++) for (uint x = 0; x < side; x++) n += words[1];
			return n;
		}`
)

func TestCutLoops(t *testing.T) {
	onBothLavapipes(t, func(t *testing.T, d testDevice) {
		for _, side := range []uint32{250, 512} {
			words, target := []uint32{side, 1, 7}, gpu.NewImage(gpu.R32Float, 1, 1)
			counting := func(stage shader.Stage, glsl string) job.Stage {
				return glslStage(t, stage, countSquare+glsl, []shader.Binding{wordsBinding}, job.Resource{Bytes: bytesOf(words)})
			}
			draw := func(vs, fs job.Stage) (uint32, error) {
				target.Set(gpu.Texel{}, gpu.Splat4(7))
				err := d.Draw(&job.Draw{Vertex: vs, Fragment: fs, DrawCall: shader.DrawCall{Count: 3, Instances: 1, Color: []shader.ColorTarget{{Image: target}}}})
				return uint32(target.At(gpu.Texel{}).X), err
			}
			check := func(name string) func(uint32, error) {
				return func(got uint32, err error) {
					t.Helper()
					switch cut := d.oldLavapipe && side*side > 65535; {
					case cut && (err == nil || !strings.Contains(err.Error(), "cut a loop short") || got != 7):
						t.Errorf("%s, side %d: got %d and %v, want the 7 from before and an error", name, side, got, err)
					case !cut && (err != nil || got != side*side):
						t.Errorf("%s, side %d: got %d and %v", name, side, got, err)
					}
				}
			}
			err := d.Dispatch(&job.Dispatch{Groups: [3]uint32{1, 1, 1},
				Stage: counting(shader.ComputeStage, "void main() { words[2] = square(); if (words[2] > 0) return; words[1] = 0; }")})
			check("compute")(words[2], err)
			check("vertex")(draw(
				counting(shader.VertexStage, "layout(location=0) flat out uint n; void main() { n = square(); "+coverPosition+"}"),
				glslStage(t, shader.FragmentStage, "layout(location=0) flat in uint n; layout(location=0) out float c; void main() { c = n; }", nil)))
			check("fragment that is discarded if it miscounts")(draw(
				glslStage(t, shader.VertexStage, "void main() {"+coverPosition+"}", nil),
				counting(shader.FragmentStage, "layout(location=0) out float c; void main() { c = square(); if (c != words[0] * words[0]) discard; }")))
		}
	})
}

// TestLevelsThatDiffer reads level i%4 in invocation i. Each texel holds its level.
func TestLevelsThatDiffer(t *testing.T) {
	im := gpu.NewImage3D(gpu.R32Float, 8, 2, 3)
	im.GenerateMips()
	for level := range im.Levels {
		im.Set(gpu.Texel{Level: level}, gpu.Splat4(float32(level)))
	}
	bindings := []shader.Binding{wordsBinding, {Kind: shader.SampledTexture, Access: shader.ReadOnly, Dimension: shader.Dim2DArray, SampleType: shader.SampleFloat}, {Kind: shader.Sampler}}
	const read = `layout(binding=0) buffer B { uint words[]; };
		layout(binding=1) uniform texture2DArray image;
		layout(binding=2) uniform sampler nearest;
		#define both sampler2DArray(image, nearest)
		void read(int i) {
			ivec3 size = textureSize(both, i % 4);
			words[i] = uint(10000 * size.x + 1000 * size.y + 100 * size.z + 10 * texelFetch(both, ivec3(0), i % 4).x + textureLod(both, vec3(0), i % 4).x);
		}`
	want := slices.Repeat([]uint32{82300, 41311, 21322, 11333}, 2)
	onBothLavapipes(t, func(t *testing.T, d testDevice) {
		words := make([]uint32, 8)
		resources := []job.Resource{{Bytes: bytesOf(words)}, {Images: []*gpu.Image{im}}, {Sampler: gpu.ComparisonSampler{Sampler: nearest}}}
		cs := glslStage(t, shader.ComputeStage, read+"layout(local_size_x=8) in; void main() { read(int(gl_LocalInvocationID.x)); }", bindings, resources...)
		if err := d.Dispatch(&job.Dispatch{Stage: cs, Groups: [3]uint32{1, 1, 1}}); err != nil || !slices.Equal(words, want) {
			t.Errorf("compute: got %v and %v, want %v", words, err, want)
		}
		clear(words)
		err := d.Draw(&job.Draw{
			Vertex:   glslStage(t, shader.VertexStage, "void main() {"+coverPosition+"}", nil),
			Fragment: glslStage(t, shader.FragmentStage, read+"layout(location=0) out float c; void main() { read(int(gl_FragCoord.x)); c = 0; }", bindings, resources...),
			DrawCall: shader.DrawCall{Count: 3, Instances: 1, Color: []shader.ColorTarget{{Image: gpu.NewImage(gpu.R32Float, 8, 1)}}},
		})
		if err != nil || !slices.Equal(words, want) {
			t.Errorf("fragment: got %v and %v, want %v", words, err, want)
		}
	})
}
