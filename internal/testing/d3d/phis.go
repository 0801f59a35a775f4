package d3d

import (
	"fmt"
	"regexp"
	"strings"
)

// vkd3d 2.1 gives each phi of DXIL a variable, which it assigns before the branch and reads at each use. So
//
//	for (i = 0; i < n; i++) { t = x + y; x = y; y = t; }
//
// gives x the new y. That fault would hide any of ours, so for vkd3d each phi is copied once, at the top of its block.

var (
	phiRun = regexp.MustCompile(`(?m)(^  %\S+ = phi .*\n)+`)
	phi    = regexp.MustCompile(`^  %(\S+) = phi (\S+) `)
)

// copyPhis returns DXIL that does the same, and that DXC has validated and signed again.
func (h *Host) copyPhis(code []byte) ([]byte, error) {
	text, err := h.convert(requestDisassembleDXIL, code)
	if err != nil || !phiRun.Match(text) {
		return code, err
	}
	return h.convert(requestAssembleDXIL, phiRun.ReplaceAllFunc(text, func(run []byte) (out []byte) {
		var copies []byte
		for line := range strings.Lines(string(run)) {
			m := phi.FindStringSubmatch(line)
			name := fmt.Sprintf(`%%"phi %s"`, strings.Trim(m[1], `"`))
			out = fmt.Appendf(out, "  %s = phi %s %s", name, m[2], line[len(m[0]):])
			copies = fmt.Appendf(copies, "  %%%s = select i1 true, %s %s, %[2]s %[3]s\n", m[1], m[2], name)
		}
		return append(out, copies...)
	}))
}

func (h *Host) convert(kind uint32, data []byte) ([]byte, error) {
	var request message
	request.words(kind)
	request.blob(data)
	r, err := h.ask(&request)
	if err != nil {
		return nil, err
	}
	return r.blob(), nil
}
