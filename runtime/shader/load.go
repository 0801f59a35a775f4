package shader

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
)

// ErrMixedFiles is the cause of an error from [Load] when an entry point's files are not all
// from one run of shadergen. That is so for a moment while they are replaced: try again.
var ErrMixedFiles = errors.New("the files are not from one run of shadergen")

// Load reads an entry point from the files that shadergen writes under -dir.
// name is their path without an extension, such as "Blur" or "shaders/Blur".
//
// The JSON file changes whenever any of the others does, so it is the one to watch.
func Load(dir fs.FS, name string) (*Module, error) {
	data, err := fs.ReadFile(dir, name+".json")
	if err != nil {
		return nil, fmt.Errorf("shader: %w", err)
	}
	var file struct {
		Generator string
		Version   int
		Checksums map[Target]uint32
		Module
	}
	// The version comes first, as another one explains a field that does not decode.
	switch err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file); {
	case file.Generator == "shadergen" && file.Version != ReflectionVersion:
		return nil, fmt.Errorf("shader: %s.json has version %d, and this program reads version %d: build it with the shadergen that wrote the file", name, file.Version, ReflectionVersion)
	case err != nil:
		return nil, fmt.Errorf("shader: %s.json: %w", name, err)
	case file.Generator != "shadergen":
		return nil, fmt.Errorf("shader: %s.json was not written by shadergen", name)
	}
	m := &file.Module
	if !consistent(m) {
		return nil, fmt.Errorf("shader: %s.json is damaged: a push constant or the debug log is out of range", name)
	}
	for _, info := range m.Targets {
		t, text := info.Target, textOf(m, info.Target)
		if text == nil && t != SPIRV {
			return nil, fmt.Errorf("shader: %s.json has the unknown target %q", name, t)
		}
		if !info.fits(m) {
			return nil, fmt.Errorf("shader: %s.json is damaged: the slots for %s do not match the bindings", name, t)
		}
		code, err := fs.ReadFile(dir, name+t.Extension())
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w: %w", err, ErrMixedFiles)
		}
		if err != nil {
			return nil, fmt.Errorf("shader: %w", err)
		}
		if text != nil {
			*text = string(bytes.ReplaceAll(code, []byte("\r\n"), []byte("\n"))) // as git may check it out
		} else {
			m.SPIRV = make([]uint32, len(code)/4)
			_, _ = binary.Decode(code, binary.LittleEndian, m.SPIRV) // there are enough bytes
		}
		if crc32.ChecksumIEEE(m.Code(t)) != file.Checksums[t] {
			return nil, fmt.Errorf("shader: %s%s does not match %[1]s.json: %[3]w", name, t.Extension(), ErrMixedFiles)
		}
	}
	return m, nil
}

// consistent reports whether all that m indexes in itself is there.
func consistent(m *Module) bool {
	ok := m.Debug == nil || m.Debug.Binding >= 0 && m.Debug.Binding < len(m.Bindings)
	for _, f := range m.Push.Fields {
		ok = ok && f.Type != nil && uint64(f.Offset)+uint64(f.Type.Size) <= uint64(m.Push.Size)
	}
	return ok
}

// fits reports whether all that info indexes is there.
func (info TargetInfo) fits(m *Module) bool {
	isBinding := func(i int) bool { return i >= 0 && i < len(m.Bindings) }
	ok := len(info.Slots) == len(m.Bindings)
	for _, p := range info.Pairs {
		ok = ok && isBinding(p.Texture) && (p.Sampler == -1 || isBinding(p.Sampler))
	}
	for _, v := range info.Host.Values {
		ok = ok && uint64(v.Offset)+4 <= uint64(info.Host.Size) && (v.Kind != HostLength || isBinding(v.Binding))
	}
	return ok
}
