package preview

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A variantChoice is a field tagged variant, for which the page has a menu.
type variantChoice struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	Chosen string   `json:"chosen"`
}

// chooseVariant returns the variant of m for the parameters "v.Field" of a request.
// A field gets its first value if it has no parameter, or one that an edit has outdated.
func chooseVariant(m *shader.Module, query url.Values) (_ *shader.Module, choices []variantChoice) {
	if m.Variants == nil {
		return m, nil
	}
	combination := 0
	for _, f := range m.Variants.Fields {
		c := variantChoice{Name: f.Name}
		for _, value := range f.Values {
			text := strconv.FormatInt(value, 10)
			if f.Bool {
				text = strconv.FormatBool(value != 0)
			}
			c.Values = append(c.Values, text)
		}
		i := max(slices.Index(c.Values, query.Get("v."+f.Name)), 0)
		c.Chosen, combination = c.Values[i], combination*len(c.Values)+i
		choices = append(choices, c)
	}
	return &m.Variants.Modules[m.Variants.Index[combination]], choices
}
