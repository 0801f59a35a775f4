package load

import (
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/sizes"
	"github.com/shadergen/shadergen/translate/internal/front/mutation"
)

// A writesKey is a package variable, as the shaders of one package see it.
type writesKey struct {
	shader *unit
	name   token.Pos
}

// writeCache holds the writes of the variables that have been asked about, for all batches.
type writeCache struct {
	sync.Mutex
	host   *host
	writes map[writesKey][]mutation.Write
}

// Writes returns the places where code can change g or what it leads to, for the shaders of shaderPkg.
func (p *Program) Writes(g *ssa.Global, shaderPkg *types.Package) []mutation.Write {
	if sizes.Host64.Sizeof(g.Object().Type()) == 0 {
		return nil
	}
	v, shader := &p.writeCache, p.units[shaderPkg]
	v.Lock()
	defer v.Unlock()
	if writes, known := v.writes[writesKey{shader, g.Pos()}]; known {
		return writes
	}
	if v.host == nil {
		v.host, v.writes = newHost(p.Workspace), map[writesKey][]mutation.Write{}
	}
	// The same code tends to use all of a package's variables, so those that the batch reaches are settled together.
	src, asked := newHostCode(v.host, shader), map[token.Pos]token.Pos{}
	var variables []token.Pos
	for _, name := range g.Pkg.Pkg.Scope().Names() {
		other := g.Pkg.Var(name)
		if other == nil || p.decls[other.Object()] == nil {
			continue
		}
		if _, known := v.writes[writesKey{shader, other.Pos()}]; !known {
			pos := src.variable(p.decls[other.Object()].file, name)
			variables, asked[pos] = append(variables, pos), other.Pos()
		}
	}
	for pos, writes := range mutation.Find(src, variables) {
		v.writes[writesKey{shader, asked[pos]}] = writes
	}
	return v.writes[writesKey{shader, g.Pos()}]
}
