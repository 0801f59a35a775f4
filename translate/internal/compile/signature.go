package compile

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/shadergen/shadergen/internal/entrypoint"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/target"
)

// assignSlots starts the reflection of each target. An error that several targets share is given once.
func assignSlots(iface *entrypoint.Interface, opt Options) (infos []shader.TargetInfo, errs []entrypoint.Error) {
	for _, name := range opt.Targets {
		info, unbound := target.Named(name).Model(opt.Bindings).Assign(iface)
		info.Target = name
		infos = append(infos, info)
		for _, err := range unbound {
			if !slices.Contains(errs, err) {
				errs = append(errs, err)
			}
		}
	}
	return infos, errs
}

// SignatureErrors turns what is wrong with the signature of e into diagnostics.
func SignatureErrors(p *load.Program, e *load.Entry, errs []entrypoint.Error) (diags diag.List) {
	for _, err := range errs {
		d := diag.Errorf(p.Fset.Position(cmp.Or(err.Pos, e.Func.Pos())), "%s", err.Message)
		if filepath.Dir(d.Pos.Filename) != filepath.Dir(e.Pos.Filename) { // a field of another package's type
			d.Chain = []diag.Call{{Pos: e.Pos, Func: "entry point " + e.Name}}
		}
		diags = append(diags, d)
	}
	return diags
}
