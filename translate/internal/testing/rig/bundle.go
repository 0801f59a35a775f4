package rig

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/testing/rig/oracle"
)

// A bundled is a case with only what a Vulkan executor needs.
type bundled struct {
	Name       string
	Features   []string
	Modules    []*shader.Module
	SPIRV      [][]uint32 // a module's JSON leaves its code out
	Tolerances tolerances
	Record     oracle.Record
}

// WriteBundle saves the cases that were built, for a machine that has a Vulkan driver and no Go.
func WriteBundle(w io.Writer, cases []*Case) error {
	var all []bundled
	for _, c := range cases {
		if c.Err != nil {
			return c.Err
		}
		if c.Modules[0].SPIRV == nil {
			continue
		}
		b := bundled{Name: c.Name, Features: c.Features, Modules: c.Modules, Tolerances: c.tolerances, Record: c.record}
		for _, m := range c.Modules {
			b.SPIRV = append(b.SPIRV, m.SPIRV)
		}
		all = append(all, b)
	}
	z := gzip.NewWriter(w)
	return errors.Join(json.NewEncoder(z).Encode(all), z.Close())
}

// ReadBundle returns the cases that WriteBundle saved. They have SPIR-V and no other code.
func ReadBundle(r io.Reader) ([]*Case, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	var all []bundled
	if err := json.NewDecoder(z).Decode(&all); err != nil {
		return nil, err
	}
	var cases []*Case
	for _, b := range all {
		if len(b.Modules) == 0 || len(b.SPIRV) != len(b.Modules) {
			return nil, errors.New("the bundle lacks the code of " + b.Name)
		}
		for i, m := range b.Modules {
			m.SPIRV = b.SPIRV[i]
		}
		cases = append(cases, &Case{Name: b.Name, Features: b.Features, Modules: b.Modules, tolerances: b.Tolerances, record: b.Record})
	}
	return cases, nil
}
