module github.com/shadergen/shadergen

go 1.26.0

require (
	github.com/chewxy/math32 v1.12.0
	github.com/dave/jennifer v1.7.1
	github.com/ebitengine/purego v0.11.3
	github.com/fsnotify/fsnotify v1.10.1
	github.com/go-gl/mathgl v1.0.0
	github.com/google/go-cmp v0.7.0
	github.com/rogpeppe/go-internal v1.16.0
	golang.org/x/mod v0.44.0
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
	golang.org/x/tools v0.54.0
)

require golang.org/x/image v0.0.0-20190321063152-3fc05d484e9f // indirect

tool github.com/shadergen/shadergen/cmd/shadergen
