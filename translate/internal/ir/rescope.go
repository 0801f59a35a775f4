package ir

// Rescope restores the rule that a value is used only within its block. It
// serves transformations that leave a use after the block, on paths that all
// pass through the definition: each such value goes through a variable.
func (m *Module) Rescope(f *Func) {
	spills := map[*Instr]*Var{}
	const visible, hidden = 1, 0 // as a Note
	for in := range f.Body.All() {
		in.Note = hidden
	}
	var reload, spill func(*Block)
	reload = func(block *Block) {
		for in := range block.Drain() {
			for i, a := range in.Args {
				if !a.InBlock() || a.Note == visible {
					continue
				}
				if spills[a] == nil {
					spills[a] = f.NewLocal(a.Name, a.Type)
				}
				in.Args[i] = &Instr{Op: OpLoad, Type: a.Type, Var: spills[a], Pos: in.Pos, Site: in.Site}
				block.Instrs = append(block.Instrs, in.Args[i])
			}
			for _, inner := range in.Blocks {
				reload(inner)
			}
			block.Instrs = append(block.Instrs, in)
			in.Note = visible
		}
		for _, in := range block.Instrs {
			in.Note = hidden
		}
	}
	spill = func(block *Block) {
		for in := range block.Drain() {
			for _, inner := range in.Blocks {
				spill(inner)
			}
			block.Instrs = append(block.Instrs, in)
			if v := spills[in]; v != nil {
				block.Instrs = append(block.Instrs, &Instr{Op: OpStore, Var: v, Args: []*Instr{in}, Pos: in.Pos, Site: in.Site})
			}
		}
	}
	reload(f.Body)
	if len(spills) > 0 {
		spill(f.Body)
	}
}
