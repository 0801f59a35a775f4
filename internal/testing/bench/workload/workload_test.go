package workload

import (
	"encoding/binary"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

func TestVariantsAgree(t *testing.T) {
	d, err := vulkan.Open()
	if errors.Is(err, vulkan.ErrNoDriver) {
		toolchain.Skip(t, err)
	}
	toolchain.Check(t, err)
	defer d.Close()
	compiled, err := Compile(t.Context())
	toolchain.Check(t, err)

	// What runs has been through a file, as on a machine with no compilers.
	path := filepath.Join(t.TempDir(), "modules")
	toolchain.Check(t, compiled.Save(path))
	modules, err := Load(path)
	toolchain.Check(t, err)

	for _, w := range slices.Concat(Twins(), Micro()) {
		t.Run(w.Name, func(t *testing.T) {
			if _, err := w.Verify(d, modules, Tiny); err != nil {
				t.Error(err)
			}
		})
	}
	t.Run("another kernel is told apart", func(t *testing.T) {
		w := Workload{"mismatch", []Variant{{"Chase", Checked}, {"Sort", Checked}}, [...]int{256, 0, 0}, links, exact}
		if _, err := w.Verify(d, modules, Tiny); err == nil || !strings.Contains(err.Error(), "differs from Chase.checked in Out") {
			t.Errorf("got %v, want a difference", err)
		}
	})
}

func TestTolerance(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		name      string
		match     tolerance
		got, want []float32
		ok        bool
	}{
		{"last bit", exact, []float32{1.0000001}, []float32{1}, false},
		{"near", rounded, []float32{1000.5, 0.0005}, []float32{1000, 0}, true},
		{"far", rounded, []float32{1.01}, []float32{1}, false},
		{"both NaN", rounded, []float32{nan}, []float32{nan}, false},
		{"few outliers", tolerance{0.1, 0.5}, []float32{1, 9}, []float32{1, 2}, true},
		{"many outliers", tolerance{0.1, 0.5}, []float32{9, 9}, []float32{1, 2}, false},
	} {
		got, _ := binary.Append(nil, binary.NativeEndian, c.got)
		want, _ := binary.Append(nil, binary.NativeEndian, c.want)
		if err := c.match.compare(got, want); (err == nil) != c.ok {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
