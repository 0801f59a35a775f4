// The wire format, whose other end is wire.go: 32-bit words, and blobs that
// are a length and then bytes, padded to a word.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

// In the order of wire.go.
enum Request { Ping, FXC, DXC, Inspect, DisassembleDXIL, AssembleDXIL, RunScript };

class Reader {
public:
	explicit Reader(std::string_view data) : rest(data) {}

	bool done() const { return rest.empty(); }

	// get reads a word, or a struct that is made of words.
	template <class T = uint32_t> T get() {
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

inline void check(int32_t result, const char *what) {
	if (result >= 0) return;
	char text[128];
	snprintf(text, sizeof text, "%s failed with 0x%08x", what, result);
	throw std::runtime_error(text);
}

// serve answers requests on the standard streams until the input ends.
template <class Answer> void serve(Answer answer) {
	for (uint32_t size; fread(&size, sizeof size, 1, stdin) == 1;) {
		std::string request(size, '\0');
		if (fread(request.data(), 1, size, stdin) != size) break;

		Writer reply; // opens with an error message, empty on success
		try {
			reply.blob("");
			answer(Reader(request), reply);
		} catch (const std::exception &e) {
			reply = {};
			reply.blob(e.what());
		}
		Writer framed;
		framed.blob(reply.data);
		fwrite(framed.data.data(), 1, framed.data.size(), stdout);
		fflush(stdout);
	}
}
