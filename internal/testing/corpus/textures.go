package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Atlas has an array of textures, and samplers of every mode.
type Atlas struct {
	Pages          [3]gpu.Texture2D
	Exact          gpu.Texture2D `shader:"unfilterable"`
	Smooth, Blocky gpu.Sampler
	In             []gpu.Vec2
	Out            [][5]gpu.Vec4 `shader:"readwrite"`
}

// Init sets the samplers.
func (r *Atlas) Init() {
	r.Smooth = gpu.Sampler{WrapU: gpu.MirrorRepeat, WrapV: gpu.ClampToEdge}
	r.Blocky = gpu.Sampler{Mag: gpu.Nearest, Min: gpu.Nearest, Mip: gpu.Nearest}
}

func lookUp(t gpu.Texture2D, s gpu.Sampler, uv gpu.Vec2) gpu.Vec4 { return t.SampleLevel(s, uv, 0) }

// TextureArrays chooses among textures and samplers at run time.
//
//shader:compute 64
//case:feature texture-arrays
//case:tolerance 0.02 0
func TextureArrays(r *Atlas, id gpu.Invocation) {
	i := id.Global.X
	uv, o := r.In[i].Add(gpu.Splat2(1.0/64)), &r.Out[i]
	o[0], o[1] = lookUp(r.Pages[1], r.Smooth, uv), lookUp(r.Pages[i%3], r.Blocky, uv)
	o[2] = gpu.Vec4{}
	for _, page := range r.Pages {
		o[2] = o[2].Add(page.Load(gpu.IV2(int32(i&15), int32(i>>4)), 0))
	}
	s := r.Smooth
	if i&1 == 0 {
		s = r.Blocky
	}
	o[3], o[4] = lookUp(r.Pages[2], s, uv), r.Exact.Load(gpu.IV2(int32(i&7), 1), 1)
}

// Formats has storage textures of several formats and each kind of access.
type Formats struct {
	Source gpu.StorageTexture2D  `shader:"format=r32float"`
	Unorm  gpu.StorageTexture2D  `shader:"writeonly,format=rgba8unorm"`
	Snorm  gpu.StorageTexture2D  `shader:"writeonly,format=rgba8snorm"`
	Half   gpu.StorageTexture2D  `shader:"writeonly,format=rgba16float"`
	Two    gpu.StorageTexture2D  `shader:"writeonly,format=rg32float"`
	Bytes  gpu.UStorageTexture2D `shader:"writeonly,format=rgba8uint"`
	Shorts gpu.IStorageTexture2D `shader:"writeonly,format=rgba16sint"`
}

//shader:compute 16 4
//case:feature storage-textures
func StorageFormats(r *Formats, id gpu.Invocation) {
	at := id.Global.XY().IVec()
	x := r.Source.Load(at).X
	v := gpu.V4(x, -x, 2*x, 0.3)
	r.Unorm.Store(at, v)
	r.Snorm.Store(at, v)
	r.Half.Store(at, v)
	r.Two.Store(at, v)
	r.Bytes.Store(at, v.Abs().Scale(100).UVec())
	r.Shorts.Store(at, v.Scale(1024).IVec())
}

// Edges has textures to run past.
type Edges struct {
	Texture gpu.UTexture2D
	Storage gpu.UStorageTexture2D `shader:"readwrite,format=r32uint"`
	Sink    []uint32              `shader:"readwrite"`
}

// TexelsOutOfRange loads zeros and drops stores, whatever -unchecked does to indices.
//
//shader:compute 32
//case:feature bounds-checks
//case:flags -unchecked
func TexelsOutOfRange(r *Edges, id gpu.Invocation) {
	at := gpu.IV2(int32(id.Global.X)-8, 3)
	x := r.Texture.Load(at, 0).X + r.Storage.Load(at).X
	r.Storage.Store(at, gpu.USplat4(x))
	r.Sink[id.Global.X] = x + r.Texture.Load(at.Scale(1<<20), at.X).Y
}
