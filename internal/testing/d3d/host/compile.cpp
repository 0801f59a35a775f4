// FXC and DXC. Both answer with a log and the bytecode, which is empty if they
// refused the source. FXC then adds its name and the instruction count.
#include <d3d11shader.h>
#include <d3dcompiler.h>

#include <vector>

#include "host.h"

// The little that is needed of dxcapi.h, which MinGW lacks. A DXC blob begins as an ID3DBlob does.
struct DxcBuffer {
	const void *data;
	SIZE_T size;
	UINT encoding;
};

struct IDxcOperationResult : IUnknown {
	virtual HRESULT WINAPI GetStatus(HRESULT *) = 0;
	virtual HRESULT WINAPI GetResult(ID3DBlob **) = 0;
	virtual HRESULT WINAPI GetErrorBuffer(ID3DBlob **) = 0;
};

struct IDxcCompiler3 : IUnknown {
	virtual HRESULT WINAPI Compile(const DxcBuffer *, LPCWSTR *args, UINT32 count, IUnknown *includes, REFIID, IDxcOperationResult **) = 0;
	virtual HRESULT WINAPI Disassemble(const DxcBuffer *, REFIID, IDxcOperationResult **) = 0;
};

struct IDxcAssembler : IUnknown {
	virtual HRESULT WINAPI AssembleToContainer(ID3DBlob *, IDxcOperationResult **) = 0;
};

struct IDxcValidator : IUnknown {
	virtual HRESULT WINAPI Validate(ID3DBlob *, UINT32 flags, IDxcOperationResult **) = 0;
};

using DxcCreateInstance = HRESULT WINAPI(REFCLSID, REFIID, void **);

static const GUID dxcClass = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID dxcCompilerID = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID dxcResultID = {0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};
static const GUID assemblerClass = {0xd728db68, 0xf903, 0x4f80, {0x94, 0xcd, 0xdc, 0xcf, 0x76, 0xec, 0x71, 0x51}};
static const GUID assemblerID = {0x091f7a26, 0x1c1f, 0x4948, {0x90, 0x4b, 0xe6, 0xe3, 0xa8, 0xa7, 0x71, 0xd5}};
static const GUID validatorClass = {0x8ca3e215, 0xf728, 0x4cf3, {0x8c, 0xdd, 0x88, 0xaf, 0x91, 0x75, 0x87, 0xa1}};
static const GUID validatorID = {0xa6e82bd2, 0x1fd7, 0x4826, {0x98, 0x11, 0x28, 0x57, 0xe7, 0x97, 0xf4, 0x9a}};
static const GUID reflectionID = {0x8d536ca1, 0x0cca, 0x4956, {0xa8, 0x37, 0x78, 0x69, 0x63, 0x75, 0x55, 0x84}};

template <class Function> static Function *load(const std::wstring &dll, const char *name) {
	HMODULE module = LoadLibraryExW(dll.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
	FARPROC address = module ? GetProcAddress(module, name) : nullptr;
	if (!address) throw std::runtime_error(std::string("cannot load ") + name + ": error " + std::to_string(GetLastError()));
	return reinterpret_cast<Function *>(reinterpret_cast<void *>(address));
}

static std::string_view contents(const ComPtr<ID3DBlob> &blob) {
	if (!blob) return "";
	return {static_cast<const char *>(blob->GetBufferPointer()), blob->GetBufferSize()};
}

void compileFXC(const std::wstring &dllDir, Reader &in, Writer &out) {
	static auto compile = load<decltype(D3DCompile)>(dllDir + L"\\d3dcompiler_47.dll", "D3DCompile");
	static auto reflect = load<decltype(D3DReflect)>(dllDir + L"\\d3dcompiler_47.dll", "D3DReflect");

	std::string source = in.string(), profile = in.string();
	std::vector<std::string> texts;
	while (!in.done()) texts.push_back(in.string());
	std::vector<D3D_SHADER_MACRO> macros;
	for (size_t i = 0; i + 1 < texts.size(); i += 2) macros.push_back({texts[i].c_str(), texts[i + 1].c_str()});
	macros.push_back({});

	ComPtr<ID3DBlob> code, log;
	HRESULT result = compile(source.data(), source.size(), "shader.hlsl", macros.data(), nullptr, "main", profile.c_str(),
		D3DCOMPILE_ENABLE_STRICTNESS | D3DCOMPILE_OPTIMIZATION_LEVEL3, 0, &code, &log);
	if (!log) check(result, "D3DCompile");
	out.blob(contents(log));
	if (FAILED(result)) return out.blob("");
	out.blob(contents(code));

	ComPtr<ID3D11ShaderReflection> reflection;
	check(reflect(code->GetBufferPointer(), code->GetBufferSize(), reflectionID, &reflection), "D3DReflect");
	D3D11_SHADER_DESC desc;
	check(reflection->GetDesc(&desc), "GetDesc");
	out.blob(desc.Creator ? desc.Creator : "");
	out.word(desc.InstructionCount);
}

void inspect(const std::wstring &dllDir, Reader &in, Writer &out) {
	static auto disassemble = load<decltype(D3DDisassemble)>(dllDir + L"\\d3dcompiler_47.dll", "D3DDisassemble");
	static auto reflect = load<decltype(D3DReflect)>(dllDir + L"\\d3dcompiler_47.dll", "D3DReflect");

	std::string_view code = in.blob();
	ComPtr<ID3DBlob> text;
	check(disassemble(code.data(), code.size(), 0, nullptr, &text), "D3DDisassemble");
	out.blob(contents(text));

	ComPtr<ID3D11ShaderReflection> reflection;
	check(reflect(code.data(), code.size(), reflectionID, &reflection), "D3DReflect");
	D3D11_SHADER_DESC desc;
	check(reflection->GetDesc(&desc), "GetDesc");
	UINT x, y, z;
	reflection->GetThreadGroupSize(&x, &y, &z);
	for (UINT word : {desc.InstructionCount, x, y, z}) out.word(word);
	for (UINT i = 0; i < desc.BoundResources; i++) {
		D3D11_SHADER_INPUT_BIND_DESC bound;
		check(reflection->GetResourceBindingDesc(i, &bound), "GetResourceBindingDesc");
		out.blob(bound.Name);
		for (UINT word : {UINT(bound.Type), bound.BindPoint, bound.BindCount}) out.word(word);
	}
}

template <class T> static ComPtr<T> newDXC(const std::wstring &dllDir, REFCLSID kind, REFIID id) {
	static auto create = load<DxcCreateInstance>(dllDir + L"\\dxcompiler.dll", "DxcCreateInstance");
	ComPtr<T> made;
	check(create(kind, id, &made), "DxcCreateInstance");
	return made;
}

void compileDXC(const std::wstring &dllDir, Reader &in, Writer &out) {
	std::string source = in.string();
	std::vector<std::wstring> texts;
	while (!in.done()) {
		std::string_view ascii = in.blob();
		texts.emplace_back(ascii.begin(), ascii.end());
	}
	std::vector<LPCWSTR> args;
	for (const std::wstring &text : texts) args.push_back(text.c_str());

	auto compiler = newDXC<IDxcCompiler3>(dllDir, dxcClass, dxcCompilerID);
	DxcBuffer buffer = {source.data(), source.size(), CP_UTF8};
	ComPtr<IDxcOperationResult> result;
	check(compiler->Compile(&buffer, args.data(), args.size(), nullptr, dxcResultID, &result), "IDxcCompiler3::Compile");

	HRESULT status = E_FAIL;
	ComPtr<ID3DBlob> code, log;
	result->GetStatus(&status);
	result->GetErrorBuffer(&log);
	if (SUCCEEDED(status)) result->GetResult(&code);
	out.blob(contents(log));
	out.blob(contents(code));
}

// output returns what an operation made, or throws its log.
static ComPtr<ID3DBlob> output(const ComPtr<IDxcOperationResult> &result) {
	HRESULT status = E_FAIL;
	ComPtr<ID3DBlob> blob;
	result->GetStatus(&status);
	if (SUCCEEDED(status)) return result->GetResult(&blob), blob;
	result->GetErrorBuffer(&blob);
	throw std::runtime_error("DXC: " + std::string(contents(blob)));
}

void disassembleDXIL(const std::wstring &dllDir, Reader &in, Writer &out) {
	std::string_view code = in.blob();
	DxcBuffer buffer = {code.data(), code.size(), 0};
	ComPtr<IDxcOperationResult> result;
	check(newDXC<IDxcCompiler3>(dllDir, dxcClass, dxcCompilerID)->Disassemble(&buffer, dxcResultID, &result), "Disassemble");
	out.blob(contents(output(result)));
}

void assembleDXIL(const std::wstring &dllDir, Reader &in, Writer &out) {
	static auto newBlob = load<decltype(D3DCreateBlob)>(dllDir + L"\\d3dcompiler_47.dll", "D3DCreateBlob");
	std::string_view text = in.blob();
	ComPtr<ID3DBlob> blob;
	check(newBlob(text.size(), &blob), "D3DCreateBlob");
	text.copy(static_cast<char *>(blob->GetBufferPointer()), text.size());
	ComPtr<IDxcOperationResult> result;
	check(newDXC<IDxcAssembler>(dllDir, assemblerClass, assemblerID)->AssembleToContainer(blob.Get(), &result), "AssembleToContainer");
	blob = output(result);
	const UINT32 signInPlace = 1;
	check(newDXC<IDxcValidator>(dllDir, validatorClass, validatorID)->Validate(blob.Get(), signInPlace, &result), "Validate");
	output(result);
	out.blob(contents(blob));
}
