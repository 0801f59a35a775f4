// The Direct3D test host. Its argument is the folder of the compilers' DLLs.
// It answers requests on its standard streams until its input ends.
#include <fcntl.h>
#include <io.h>

#include "wire.h"

enum Request { Ping, FXC, DXC, Script };

static void serve(const std::wstring &dllDir, Reader in, Writer &out) {
	switch (in.get()) {
	case Ping: return;
	case FXC: return compileFXC(dllDir, in, out);
	case DXC: return compileDXC(dllDir, in, out);
	case Script: return runScript(in, out);
	}
	throw std::runtime_error("unknown request");
}

// Without this, a crash would wait for someone to close a dialog.
static LONG WINAPI die(EXCEPTION_POINTERS *e) {
	fprintf(stderr, "exception 0x%08lx\n", e->ExceptionRecord->ExceptionCode);
	fflush(stderr);
	TerminateProcess(GetCurrentProcess(), 3);
	return EXCEPTION_EXECUTE_HANDLER;
}

int wmain(int argc, wchar_t **argv) {
	if (argc != 2) return 2;
	SetUnhandledExceptionFilter(die);
	_setmode(_fileno(stdin), _O_BINARY);
	_setmode(_fileno(stdout), _O_BINARY);

	for (uint32_t size; fread(&size, sizeof size, 1, stdin) == 1;) {
		std::string request(size, '\0');
		if (fread(request.data(), 1, size, stdin) != size) break;

		Writer reply; // opens with an error message, empty on success
		try {
			reply.blob("");
			serve(argv[1], Reader(request), reply);
		} catch (const std::exception &e) {
			reply = {};
			reply.blob(e.what());
		}
		Writer framed;
		framed.blob(reply.data);
		fwrite(framed.data.data(), 1, framed.data.size(), stdout);
		fflush(stdout);
	}
	return !TerminateProcess(GetCurrentProcess(), 0); // a driver's threads can hang an orderly exit
}
