package translate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/typesys"
)

const schemaPath = "../docs/reflection.schema.json"

// A schema is the part of JSON Schema that the reflection needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []any              `json:"enum,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	MinItems    int                `json:"minItems,omitempty"`
	MaxItems    int                `json:"maxItems,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Keys        *schema            `json:"propertyNames,omitempty"`
	Values      *schema            `json:"additionalProperties,omitempty"`
	Defs        map[string]*schema `json:"$defs,omitempty"`
}

// A deriver makes a schema of Go types, their comments and their constants.
type deriver struct {
	comments  map[string]string // by "Type" and "Type.Field"
	constants map[string][]any  // by type
	defs      map[string]*schema
}

func (d *deriver) read(t *testing.T, path string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	owner := ""
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.GenDecl:
			if owner = ""; n.Tok == token.TYPE {
				owner = n.Specs[0].(*ast.TypeSpec).Name.Name
				d.comments[owner] = oneLine(n.Doc.Text())
			}
		case *ast.FuncDecl:
			owner = ""
		case *ast.Field:
			// A comment above several fields says nothing of the first, unless it names it.
			if len(n.Names) == 1 && strings.Contains(n.Doc.Text(), n.Names[0].Name+" ") {
				d.comments[owner+"."+n.Names[0].Name] = oneLine(n.Doc.Text())
			} else if len(n.Names) == 1 {
				d.comments[owner+"."+n.Names[0].Name] = oneLine(n.Comment.Text())
			}
		case *ast.ValueSpec:
			if typ, ok := n.Type.(*ast.Ident); ok && len(n.Values) == 1 {
				if literal, ok := n.Values[0].(*ast.BasicLit); ok {
					if value, _ := strconv.Unquote(literal.Value); value != "" {
						d.constants[typ.Name] = append(d.constants[typ.Name], value)
					}
				}
			}
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// refer returns the schema of t, by reference if it is declared in the runtime.
func (d *deriver) refer(t reflect.Type) *schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.PkgPath() == "" {
		return d.define(t)
	}
	if d.defs[t.Name()] == nil {
		def := new(schema) // before its parts, which may refer to it
		d.defs[t.Name()] = def
		*def = *d.define(t)
		def.Description = d.comments[t.Name()]
	}
	return &schema{Ref: "#/$defs/" + t.Name()}
}

func (d *deriver) define(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Bool:
		return &schema{Type: []string{"boolean"}}
	case reflect.Int, reflect.Int64:
		return &schema{Type: []string{"integer"}}
	case reflect.Uint32:
		return &schema{Type: []string{"integer"}, Minimum: new(0.0)}
	case reflect.String:
		return &schema{Type: []string{"string"}, Enum: d.constants[t.Name()]}
	case reflect.Array:
		return &schema{Type: []string{"array"}, Items: d.refer(t.Elem()), MinItems: t.Len(), MaxItems: t.Len()}
	case reflect.Slice:
		return &schema{Type: []string{"array", "null"}, Items: d.refer(t.Elem())}
	case reflect.Map:
		return &schema{Type: []string{"object"}, Keys: d.refer(t.Key()), Values: d.refer(t.Elem())}
	}
	s := &schema{Type: []string{"object"}, Properties: map[string]*schema{}}
	d.addFields(s, t)
	return s
}

func (d *deriver) addFields(s *schema, t reflect.Type) {
	for f := range t.Fields() {
		name, omit, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous {
			d.addFields(s, f.Type)
		} else if name != "-" {
			p := d.refer(f.Type)
			p.Description = d.comments[t.Name()+"."+f.Name]
			if s.Properties[name] = p; omit == "" {
				s.Required = append(s.Required, name)
			} else if p.Ref == "" {
				p.Type = p.Type[:1] // it is left out rather than null
			}
		}
	}
}

func TestSchemaIsThatOfTheTypes(t *testing.T) {
	d := deriver{map[string]string{}, map[string][]any{}, map[string]*schema{}}
	sources, _ := filepath.Glob("../runtime/shader/*.go")
	for _, path := range append(sources, "../runtime/gpu/format.go") {
		d.read(t, path)
	}
	root := d.define(reflect.TypeFor[reflection]())
	root.Dialect, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "The reflection that shadergen writes under -dir", d.defs
	root.Description = "See reflection.md. The descriptions name fields as package runtime/shader does."
	root.Properties["generator"].Enum, root.Properties["version"].Enum = []any{generator}, []any{shader.ReflectionVersion}
	want, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	if want = append(want, '\n'); os.Getenv("SHADERGEN_UPDATE") == "1" {
		if err := os.WriteFile(schemaPath, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(schemaPath); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("%s is out of date: run this test with SHADERGEN_UPDATE=1", schemaPath)
	}
}

// A validator checks values against a schema, and more strictly: it takes no property that is not listed.
type validator struct {
	root   *schema
	faults []string
	seen   map[*schema]bool
}

func (v *validator) check(path string, s *schema, value any) {
	v.seen[s] = true
	if s.Ref != "" {
		v.check(path, v.root.Defs[strings.TrimPrefix(s.Ref, "#/$defs/")], value)
		return
	}
	kind, ok := "null", s.Enum == nil || slices.Contains(s.Enum, value)
	switch value := value.(type) {
	case bool:
		kind = "boolean"
	case string:
		kind = "string"
	case float64:
		kind, ok = "integer", ok && value == float64(int64(value)) && (s.Minimum == nil || value >= *s.Minimum)
	case []any:
		kind, ok = "array", s.Items != nil && len(value) >= s.MinItems && (s.MaxItems == 0 || len(value) <= s.MaxItems)
		for i := 0; ok && i < len(value); i++ {
			v.check(fmt.Sprintf("%s[%d]", path, i), s.Items, value[i])
		}
	case map[string]any:
		kind, ok = "object", !slices.ContainsFunc(s.Required, func(name string) bool { _, has := value[name]; return !has })
		for name, member := range value {
			if p := s.Properties[name]; p != nil {
				v.check(path+"."+name, p, member)
			} else if ok = ok && s.Values != nil; ok {
				v.check(path, s.Keys, name)
				v.check(path+"."+name, s.Values, member)
			}
		}
	}
	if !ok || !slices.Contains(s.Type, kind) {
		v.faults = append(v.faults, fmt.Sprintf("%s cannot be %v", path, value))
	}
}

func TestSchemaFitsRealOutput(t *testing.T) {
	v := validator{root: new(schema), seen: map[*schema]bool{}}
	data, err := os.ReadFile(schemaPath)
	if err != nil || json.Unmarshal(data, v.root) != nil {
		t.Fatalf("cannot read %s: %v", schemaPath, err)
	}
	faults := func(name string, data []byte) []string {
		var value any
		if err := json.Unmarshal(data, &value); err != nil {
			t.Fatal(err)
		}
		v.faults = nil
		v.check(name, v.root, value)
		return v.faults
	}
	for pattern, cfg := range map[string]Config{
		"./testdata/reflected": {Targets: []shader.Target{shader.SPIRV, shader.HLSL, shader.MSL, shader.GLSL430}, Debug: true},
		"./testdata/options":   {Targets: []shader.Target{shader.SPIRV, shader.WGSL, shader.GLSL430}, FlipY: true, GLDepth: true, Debug: true},
		"./testdata/sdl":       {Targets: []shader.Target{shader.SPIRV}, Bindings: typesys.SDL3},
		"./testdata/kage":      {Targets: []shader.Target{shader.Kage}},
	} {
		cfg.OutDir = t.TempDir()
		result, err := Compile(t.Context(), cfg, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range result.Files {
			if filepath.Ext(f.Path) != ".json" {
				continue
			}
			for _, fault := range faults(filepath.Base(f.Path), f.Data) {
				t.Error(fault)
			}
			for _, damage := range [][2]string{{`"stage": "`, `"stage": "x`}, {`"entry"`, `"start"`}, {`"version": 1`, `"version": "1"`}} {
				if faults("", bytes.Replace(f.Data, []byte(damage[0]), []byte(damage[1]), 1)) == nil {
					t.Errorf("the schema takes %s with %s", filepath.Base(f.Path), damage[1])
				}
			}
		}
	}
	v.root.Defs["Module"] = v.root // which has all that a variant does
	for owner, def := range v.root.Defs {
		for name, p := range def.Properties {
			if !v.seen[p] {
				t.Errorf("no output has %s.%s: add a shader that does to testdata/reflected", owner, name)
			}
		}
	}
}

func TestReflectionPageQuotesRealOutput(t *testing.T) {
	page, err := os.ReadFile("../docs/reflection.md")
	_, quote, found := strings.Cut(string(page), "```json")
	if quote, _, _ = strings.Cut(quote, "```"); err != nil || !found {
		t.Fatalf("the page has no JSON: %v", err)
	}
	result, err := Compile(t.Context(), Config{Targets: []shader.Target{shader.SPIRV}}, "./testdata/options")
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := json.Marshal(result.Entries[2].Module.Bindings[1]); strings.Join(strings.Fields(quote), "") != string(want) {
		t.Errorf("the page has%s\nand the output %s", quote, want)
	}
}
