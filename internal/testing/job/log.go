package job

import "github.com/shadergen/shadergen/runtime/shader"

// Log decodes what the stages wrote to their logs, if they were generated with -debug.
func Log(stages ...Stage) *shader.Log {
	all := new(shader.Log)
	for _, s := range stages {
		if s.Module.Debug != nil {
			log := s.Module.DecodeLog(s.Resources[s.Module.Debug.Binding].Bytes)
			all.Reports, all.Truncated = append(all.Reports, log.Reports...), all.Truncated || log.Truncated
		}
	}
	return all
}
