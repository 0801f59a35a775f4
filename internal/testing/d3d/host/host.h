// What the parts of the Windows program share.
#pragma once

#include <windows.h>
#include <wrl/client.h>

#include "wire.h"

using Microsoft::WRL::ComPtr;

// The requests.
void compileFXC(const std::wstring &dllDir, Reader &in, Writer &out);
void compileDXC(const std::wstring &dllDir, Reader &in, Writer &out);
void inspect(const std::wstring &dllDir, Reader &in, Writer &out);
void disassembleDXIL(const std::wstring &dllDir, Reader &in, Writer &out);
void assembleDXIL(const std::wstring &dllDir, Reader &in, Writer &out);
void runScript(Reader &in, Writer &out);
