package binding

// Sizes are the most that an API's compilers take, whatever the device. A field is 0 where they set no limit.
type Sizes struct {
	API string

	UniformBytes   uint32 // of one buffer
	WorkgroupBytes uint32
	AlignsVectors  bool // in workgroup memory, where one of three components then takes the room of four

	Buffers           uint32 // the slots among which the host block must find one
	ReadWriteTextures uint32

	Registers          uint32 // of four components, for all of a stage's inputs or outputs
	AttributeLocations uint32
	VaryingComponents  uint32

	Parameters    uint32 // of a function
	Members       uint32 // of a struct
	LocalElements uint32 // of an array that is not in a buffer
	LocalNumbers  uint32 // in a local variable or a table
	StructDepth   uint32
	CallDepth     uint32 // with the entry point

	// BaseWritable is how many writable resources Direct3D's feature level 11.0 has. None is for a vertex shader.
	BaseWritable uint32
}

var (
	spirvSizes  = Sizes{API: "SPIR-V", Parameters: 255, Members: 16383}
	webGPUSizes = Sizes{API: "WebGPU", UniformBytes: 1 << 16, Parameters: 255, Members: 16383, LocalElements: 65535}
	webGLSizes  = Sizes{API: "WebGL", Parameters: 255, LocalNumbers: 16383, StructDepth: 4, CallDepth: 256}

	direct3D12Sizes = direct3DSizes(0)
	direct3D11Sizes = direct3DSizes(d3d11Tables['b'].size)

	metalSizes = Sizes{
		API: "Metal", WorkgroupBytes: 1 << 15, AlignsVectors: true, Buffers: metalBuffers, ReadWriteTextures: 8,
		AttributeLocations: 31, VaryingComponents: 124,
	}
)

func direct3DSizes(buffers uint32) Sizes {
	return Sizes{API: "Direct3D", UniformBytes: 1 << 16, WorkgroupBytes: 1 << 15, Buffers: buffers, Registers: 32, BaseWritable: d3d11BaseWritable}
}
