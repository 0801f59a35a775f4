// The wire format, whose other end is wire.go: 32-bit words, and blobs that
// are a length and then bytes, padded to a word.
#pragma once

#include <windows.h>
#include <wrl/client.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

using Microsoft::WRL::ComPtr;

class Reader {
public:
	explicit Reader(std::string_view data) : rest(data) {}

	bool done() const { return rest.empty(); }

	// get reads a word, or a struct that is made of words.
	template <class T = UINT> T get() {
		T value;
		memcpy(&value, take(sizeof value).data(), sizeof value);
		return value;
	}

	std::string_view blob() {
		size_t size = get();
		return take((size + 3) & ~size_t{3}).substr(0, size);
	}

	std::string string() { return std::string(blob()); }

private:
	std::string_view take(size_t size) {
		if (size > rest.size()) throw std::runtime_error("the request is too short");
		std::string_view head = rest.substr(0, size);
		rest.remove_prefix(size);
		return head;
	}

	std::string_view rest;
};

struct Writer {
	std::string data;

	void word(uint32_t value) { data.append(reinterpret_cast<const char *>(&value), sizeof value); }

	void blob(std::string_view bytes) {
		word(bytes.size());
		data += bytes;
		data.append(-bytes.size() & 3, '\0');
	}
};

inline void check(HRESULT result, const char *what) {
	if (SUCCEEDED(result)) return;
	char text[128];
	snprintf(text, sizeof text, "%s failed with 0x%08lx", what, result);
	throw std::runtime_error(text);
}

// The requests.
void compileFXC(const std::wstring &dllDir, Reader &in, Writer &out);
void compileDXC(const std::wstring &dllDir, Reader &in, Writer &out);
void runScript(Reader &in, Writer &out);
