package job

import (
	"errors"
	"fmt"

	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxInvocations bounds each axis of a dispatch. The optimizer counts on a global ID fitting in an int.
const maxInvocations = 1 << 31

// Validate reports what would keep any executor from running d safely.
func (d *Dispatch) Validate() error {
	if err := validate(&d.Stage, shader.ComputeStage); err != nil {
		return err
	}
	for i, size := range d.Module.WorkgroupSize {
		if uint64(d.Groups[i])*uint64(size) > maxInvocations {
			return fmt.Errorf("%s: %d workgroups of %d are more than 2^31 invocations along %c; split the dispatch", d.Module.Name, d.Groups[i], size, "XYZ"[i])
		}
	}
	return checkOverlap(d.Module.Name, uses(&d.Stage))
}

func validate(s *Stage, want shader.Stage) error {
	m := s.Module
	switch {
	case m == nil || m.Stage == "":
		return fmt.Errorf("the %s shader is empty", want)
	case m.Stage != want:
		return fmt.Errorf("%s is a %s shader, not a %s shader", m.Name, m.Stage, want)
	case len(s.Resources) != len(m.Bindings) || len(s.Specs) != len(m.Specs) || len(s.Push) != int(m.Push.Size):
		return fmt.Errorf("%s: the job's resources are not this shader's", m.Name)
	}
	for i, b := range m.Bindings {
		if !b.Used {
			continue
		}
		if err := check(s.Resources[i], b); err != nil {
			return fmt.Errorf("%s: %s: %w", m.Name, b.Field, err)
		}
	}
	return nil
}

func check(r Resource, b shader.Binding) error {
	switch b.Kind {
	case shader.UniformBuffer, shader.StorageBuffer:
		if b.Stride == 0 && len(r.Bytes) != int(b.Size) || b.Stride > 0 && len(r.Bytes)%int(b.Stride) != 0 {
			return fmt.Errorf("%d bytes do not suit the buffer's type", len(r.Bytes))
		}
	case shader.Sampler:
		s := r.Sampler
		if max(s.Mag, s.Min, s.Mip) > gpu.Nearest || max(s.WrapU, s.WrapV, s.WrapW) > gpu.ClampToEdge || s.Compare > gpu.Never {
			return errors.New("the sampler has an unknown filter, wrapping mode or comparison")
		}
	case shader.SampledTexture, shader.StorageTexture:
		if want := int(max(b.Count, 1)); len(r.Images) != want {
			return fmt.Errorf("%d images for %d textures", len(r.Images), want)
		}
		for i, img := range r.Images {
			if err := checkTexture(img, b); err != nil && b.Count > 0 {
				return fmt.Errorf("element %d: %w", i, err)
			} else if err != nil {
				return err
			}
		}
	default:
		return fmt.Errorf("unknown kind of binding %q", b.Kind)
	}
	return nil
}
