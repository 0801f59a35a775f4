// The test host for Windows: Microsoft's compilers, and Direct3D 11. Its argument is the folder of the compilers' DLLs.
#include <fcntl.h>
#include <io.h>

#include "host.h"

static void answer(const std::wstring &dllDir, Reader in, Writer &out) {
	switch (in.get()) {
	case Ping: return;
	case FXC: return compileFXC(dllDir, in, out);
	case DXC: return compileDXC(dllDir, in, out);
	case Inspect: return inspect(dllDir, in, out);
	case DisassembleDXIL: return disassembleDXIL(dllDir, in, out);
	case AssembleDXIL: return assembleDXIL(dllDir, in, out);
	case RunScript: return runScript(in, out);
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

	serve([&](Reader in, Writer &out) { answer(argv[1], in, out); });
	return !TerminateProcess(GetCurrentProcess(), 0); // a driver's threads can hang an orderly exit
}
