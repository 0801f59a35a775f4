package spirv

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

func compile(t *testing.T, m *ir.Module, opt backend.Options) ([]uint32, shader.TargetInfo) {
	t.Helper()
	info := target(m.Info)
	code, refusals := Compile(passtest.Unchecked(m), &info, opt)
	if refusals != nil {
		t.Fatal(refusals)
	}
	return code.Words, info
}

// validate checks m under the oldest Vulkan that has its version.
func validate(t *testing.T, m *ir.Module, opt backend.Options) []uint32 {
	t.Helper()
	toolchain.Need(t, toolchain.SPIRVVal)
	words, info := compile(t, m, opt)
	if err := toolchain.Validate(words, "vulkan1."+"0111223"[slices.Index(versions, info.Profile):][:1]); err != nil {
		t.Fatalf("%v\n%v", err, m)
	}
	return words
}

// find returns the operands of each instruction op.
func find(words []uint32, op opcode) (found [][]uint32) {
	for words = words[5:]; len(words) > 0; words = words[words[0]>>16:] {
		if opcode(words[0]&0xffff) == op {
			found = append(found, words[1:words[0]>>16])
		}
	}
	return found
}

func TestValidInEveryVersion(t *testing.T) {
	for seed := range 70 {
		opt := backend.Options{SPIRVVersion: versions[seed%len(versions)]}
		if seed >= 2*len(versions) {
			opt.SPIRVVersion = "" // whose layout rules are the strictest
		}
		for _, p := range []*passtest.Program{passtest.RandomFlow(seed), passtest.RandomData(seed)} {
			words := validate(t, p.Module, opt)
			if again, _ := compile(t, p.Module, opt); !slices.Equal(words, again) {
				t.Fatalf("seed %d compiles differently the second time", seed)
			}
		}
	}
}

func TestSubgroups(t *testing.T) {
	p := passtest.New(64)
	lane := p.Load(p.BuiltinInput(ir.SubgroupLane))
	vote := p.Apply(intrinsic.SubgroupElect, ir.Bool)
	p.Apply(intrinsic.SubgroupAny, ir.Bool, vote)
	p.Apply(intrinsic.SubgroupBallot, ir.Vector(ir.Uint, 4), vote)
	p.Apply(intrinsic.SubgroupShuffleXor, ir.Uint, lane, lane)
	p.Apply(intrinsic.SubgroupMin, ir.Uint, lane)
	p.Apply(intrinsic.SubgroupPrefixSum, ir.Float, p.Real(ir.Float, 1))
	if words := validate(t, p.Module, backend.Options{}); words[1] != 0x10300 {
		t.Errorf("the version is %#x", words[1])
	}
	for version, want := range map[string]string{"1.2": "1.3 or later", "2": "no SPIR-V version"} {
		_, refusals := Compile(passtest.Unchecked(p.Module), new(shader.TargetInfo), backend.Options{SPIRVVersion: version})
		if len(refusals) != 1 || !strings.Contains(refusals[0].Message, want) {
			t.Errorf("version %s: %v", version, refusals)
		}
	}
}

func TestTableLongerThanAnInstruction(t *testing.T) {
	p := passtest.New(1)
	members := make([]*ir.Instr, 70_000)
	for i := range members {
		members[i] = p.Uint(uint32(i % 7))
	}
	table := &ir.Var{Name: "table", Space: ir.Table, Type: p.Array(ir.Uint, len(members))}
	table.Init, p.Globals = p.Composite(table.Type, members), append(p.Globals, table)
	p.Store(p.Slice("out", ir.Uint, passtest.Word, nil), p.Load(table, p.Invocation()), p.Int(0))
	validate(t, p.Module, backend.Options{})
}

func TestDebugLines(t *testing.T) {
	p := passtest.New(1)
	p.Fset = token.NewFileSet()
	file := p.Fset.AddFile("/home/someone/blur.go", -1, 100)
	file.SetLines([]int{0, 10, 20})
	p.Pos = file.Pos(25)
	p.Store(p.Slice("out", ir.Uint, passtest.Word, nil), p.Invocation(), p.Int(0))
	words := validate(t, p.Module, backend.Options{DebugInfo: true})
	if lines := find(words, opLine); len(lines) != 1 || lines[0][1] != 3 || !slices.Equal(find(words, opString)[0][1:], withString("blur.go")) {
		t.Errorf("the lines are %v, in %v", lines, find(words, opString))
	}
}

func TestBarrierOrdersStorageOnlyIfItMust(t *testing.T) {
	for order, want := range map[string]struct{ ordered, coherent bool }{
		"b r w": {}, "r b w": {true, false}, "w b r": {true, true},
	} {
		p := passtest.New(2)
		out, x := p.Slice("out", ir.Uint, passtest.Word, nil), p.Invocation()
		for _, step := range order {
			switch step {
			case 'b':
				p.Append(&ir.Instr{Op: ir.OpBarrier})
			case 'r':
				x = p.Load(out, p.Invocation())
			case 'w':
				p.Store(out, x, p.Int(0))
			}
		}
		if o := findOrdering(p.Module); o.coherent[out] != want.coherent || (o.semantics&semanticsUniformMemory != 0) != want.ordered {
			t.Errorf("%s: got %+v, want %+v", order, o, want)
		}
	}
}

func TestTextures(t *testing.T) {
	p := passtest.New(1)
	p.Info.Stage = shader.FragmentStage
	bind := func(b shader.Binding) ir.Handle {
		v := &ir.Var{Name: fmt.Sprint(b.Kind), Space: ir.HandleSpace, Index: len(p.Info.Bindings), Writable: b.Access == shader.ReadWrite}
		p.Info.Bindings, p.Globals = append(p.Info.Bindings, b), append(p.Globals, v)
		return ir.Handle{Var: v, Element: int(b.Count / 2)}
	}
	sampler, vec4, keep := bind(shader.Binding{Kind: shader.Sampler}), ir.Vector(ir.Float, 4), p.Func.NewLocal
	for dim, s := range shapes {
		n := s.sizes + int(bit(s.dim == 3))
		use := func(image ir.Handle, op ir.TextureOp, result *ir.Type, roles ...ir.Role) {
			tex, number := &ir.Texture{Op: op, Image: image}, ir.Int
			if op <= ir.TexGather {
				tex.Sampler, number = sampler, ir.Float
			}
			if op < ir.TexSize {
				tex.Roles = []ir.Role{ir.RoleCoord, ir.RoleLayer}[:1+bit(s.arrayed)]
			}
			tex.Roles = append(tex.Roles, roles...)
			in := &ir.Instr{Op: ir.OpTexture, Type: result, Texture: tex}
			for _, r := range tex.Roles {
				in.Args = append(in.Args, p.Const([]*ir.Type{
					ir.RoleCoord: ir.Vector(number, n), ir.RoleLayer: ir.Int, ir.RoleRef: ir.Float, ir.RoleLevel: number, ir.RoleBias: ir.Float,
					ir.RoleDdx: ir.Vector(number, n), ir.RoleDdy: ir.Vector(number, n), ir.RoleSample: ir.Int, ir.RoleComponent: ir.Int,
					ir.RoleOffset: ir.Vector(ir.Int, n), ir.RoleValue: vec4,
				}[r], 1))
			}
			if p.Append(in); result != nil {
				p.Store(keep("", result), in)
			}
		}
		color := bind(shader.Binding{Kind: shader.SampledTexture, Dimension: dim, Count: 3})
		use(color, ir.TexSample, vec4, ir.RoleBias)
		use(color, ir.TexSample, vec4, ir.RoleDdx, ir.RoleDdy)
		use(color, ir.TexSize, ir.Vector(ir.Int, s.sizes), ir.RoleLevel)
		use(color, ir.TexLevels, ir.Int)
		if s.arrayed {
			use(color, ir.TexLayers, ir.Int)
		}
		if s.sizes == 2 {
			depth := bind(shader.Binding{Kind: shader.SampledTexture, Dimension: dim, SampleType: shader.SampleDepth})
			use(color, ir.TexGather, vec4, ir.RoleComponent)
			use(depth, ir.TexGather, vec4)
			use(depth, ir.TexGather, vec4, ir.RoleRef)
			use(depth, ir.TexSample, ir.Float)
			use(depth, ir.TexSample, ir.Float, ir.RoleRef)
			use(depth, ir.TexSample, ir.Float, ir.RoleRef, ir.RoleLevel)
		}
		if s.dim != 3 {
			storage := bind(shader.Binding{Kind: shader.StorageTexture, Dimension: dim, Access: shader.ReadWrite, Format: gpu.RG16Float})
			use(color, ir.TexSample, vec4, ir.RoleLevel, ir.RoleOffset)
			use(color, ir.TexLoad, vec4, ir.RoleLevel)
			use(storage, ir.TexLoad, vec4)
			use(storage, ir.TexStore, nil, ir.RoleValue)
			use(storage, ir.TexSize, ir.Vector(ir.Int, s.sizes))
		}
		if dim == shader.Dim2D {
			multi := bind(shader.Binding{Kind: shader.SampledTexture, Dimension: dim, Multisampled: true, SampleType: shader.SampleUint})
			use(multi, ir.TexLoad, ir.Vector(ir.Uint, 4), ir.RoleSample)
			use(multi, ir.TexSize, ir.Vector(ir.Int, 2))
			use(multi, ir.TexSamples, ir.Int)
		}
	}
	validate(t, p.Module, backend.Options{})
}

func TestStageVariables(t *testing.T) {
	vec4 := ir.Vector(ir.Float, 4)
	for _, stage := range []shader.Stage{shader.VertexStage, shader.FragmentStage} {
		p := passtest.New(1)
		p.Info.Stage = stage
		add := func(space ir.Space, typ *ir.Type, builtin ir.Builtin, io shader.Variable) *ir.Var {
			v := &ir.Var{Space: space, Type: typ, Builtin: builtin, IO: &io}
			if p.Globals = append(p.Globals, v); space == ir.Output {
				p.Store(v, p.Zero(typ))
			}
			return v
		}
		read := func(x *ir.Instr) { p.Store(p.Func.NewLocal("", x.Type), x) }
		smooth := add(ir.Input, vec4, 0, shader.Variable{Sampling: shader.AtSample, Interpolation: shader.NoPerspective})
		add(ir.Input, ir.Int, 0, shader.Variable{Location: 1})
		add(ir.Output, vec4, 0, shader.Variable{Sampling: shader.AtCentroid})
		inputs := []ir.Builtin{ir.VertexIndex, ir.InstanceIndex}
		if stage == shader.VertexStage {
			add(ir.Output, vec4, ir.Position, shader.Variable{Invariant: true})
			add(ir.Output, ir.Float, ir.PointSize, shader.Variable{})
			add(ir.Output, p.Array(ir.Float, 2), ir.ClipDistance, shader.Variable{})
		} else {
			inputs = []ir.Builtin{ir.FragCoord, ir.FrontFacing, ir.SampleIndex, ir.SampleMask, ir.PointCoord}
			add(ir.Input, ir.Float, ir.PointSize, shader.Variable{})
			add(ir.Output, vec4, 0, shader.Variable{BlendSource: 1})
			add(ir.Output, ir.Float, ir.Depth, shader.Variable{Builtin: shader.DepthLess})
			add(ir.Output, ir.Uint, ir.SampleMask, shader.Variable{})
			read(p.Append(&ir.Instr{Op: ir.OpIntrinsic, Intrinsic: intrinsic.AtSample, Type: vec4, Var: smooth, Args: []*ir.Instr{p.Uint(1)}}))
			read(p.Apply(intrinsic.DdxFine, vec4, p.Load(smooth)))
			p.If(p.Load(p.BuiltinInput(ir.FrontFacing)), func() { p.Append(&ir.Instr{Op: ir.OpKill}) }, nil)
		}
		for _, b := range inputs {
			read(p.Load(p.BuiltinInput(b)))
		}
		validate(t, p.Module, backend.Options{})
	}
}
