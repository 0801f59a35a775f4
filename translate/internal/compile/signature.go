package compile

import (
	"cmp"
	"path/filepath"

	"github.com/shadergen/shadergen/internal/entrypoint"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
)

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
