package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// FXC's optimizer loses track of atomics in a buffer that is also loaded from.
// It carries a stored value past one to a later load, and given
//
//	b.InterlockedAdd(4, x);
//	for (...) { y = b.Load(8); b.InterlockedAdd(4, i); }
//	b.InterlockedAdd(4, x);
//
// it may hoist the load and silently drop the atomic with it. A fence on each side stops both.
const fence = `// Keeps FXC from dropping or reordering an atomic. Only DXC defines the macro.
void $F() {
#ifndef __HLSL_VERSION
    DeviceMemoryBarrier();
#endif
}`

// loadedBuffers returns the storage buffers whose atomics need fences.
func loadedBuffers(m *ir.Module) map[*ir.Var]bool {
	loaded := map[*ir.Var]bool{}
	for in := range m.All() {
		if (in.Op == ir.OpLoad || in.Op == ir.OpAtomic && in.Atomic() == ir.AtomicLoad) && in.Var.Space == ir.Storage {
			loaded[in.Var] = true
		}
	}
	return loaded
}

// Fence returns the statement that must stand on each side of an atomic operation, or "".
func (w *Printer) Fence(atomic *ir.Instr) string {
	if !w.fenced[atomic.Var] || atomic.Atomic() == ir.AtomicLoad {
		return ""
	}
	return w.Helper("fxc_fence", fence) + "();"
}
