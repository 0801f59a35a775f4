package rewrite

import (
	"go/ast"
	"go/token"
	"go/version"
)

// loop marks the head, the post statement and the end of a loop. go/ssa gives
// "for { if c { A(); break } }; B()" and "for { if c { break } }; A(); B()" the
// same blocks, and they differ on a GPU, where invocations meet again after a loop.
func (r *rewriter) loop(s ast.Stmt, label *ast.LabeledStmt) ast.Stmt {
	pos, end := s.Pos(), s.End()
	if rng, ok := s.(*ast.RangeStmt); ok {
		if counted := r.counted(rng); counted != nil {
			s = counted
		} else {
			r.order(&rng.X)
			r.list(rng.Body.List)
		}
	} else {
		r.copyCaptured(s.(*ast.ForStmt))
	}
	if s, ok := s.(*ast.ForStmt); ok {
		landing := Landing
		if continues(s.Body) {
			landing = Continued
		}
		s.Init = r.stmt(s.Init)
		post := block(r.mark(landing, s.Body.Rbrace, 0))
		if s.Post != nil {
			post.List = append(post.List, r.stmt(s.Post))
		}
		r.list(s.Body.List)
		body := block(r.mark(Head, pos, int(end)))
		if s.Cond != nil {
			r.condition(&s.Cond, true)
			body.List = append(body.List, &ast.IfStmt{Cond: s.Cond, Body: block(), Else: &ast.BranchStmt{TokPos: pos, Tok: token.BREAK}})
		}
		body.List, body.Rbrace = append(body.List, s.Body), s.Body.Rbrace
		s.Cond, s.Post, s.Body = nil, post, body
	}
	if label != nil {
		label.Stmt, s = s, label
	}
	return block(s, r.mark(Landing, end, 0))
}

// continues reports whether body has a continue of its own, outside inner loops.
func continues(body *ast.BlockStmt) (found bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BranchStmt:
			found = found || n.Tok == token.CONTINUE
		case ast.Expr, *ast.ForStmt, *ast.RangeStmt:
			return false
		}
		return !found
	})
	return found
}

// perIteration reports whether the file at pos gives each iteration its own loop variables.
func (r *rewriter) perIteration(pos token.Pos) bool {
	for file, v := range r.info.FileVersions {
		if file.FileStart <= pos && pos <= file.FileEnd && v != "" {
			return version.Compare(v, "go1.22") >= 0
		}
	}
	return true
}
