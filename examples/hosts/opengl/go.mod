module github.com/shadergen/shadergen/examples/hosts/opengl

go 1.26.0

require (
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/shadergen/shadergen v0.0.0
)

require (
	github.com/ebitengine/purego v0.11.3 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/shadergen/shadergen => ../../..
