package binding

// Ebitengine numbers its images in order. It takes all else by name, as uniforms.
var Ebitengine = &Model{
	number:        func(a *assigner) { a.counted(func(c claim) table { return table{name: string(c.Kind)} }, nil) },
	pushConstants: true,
}
