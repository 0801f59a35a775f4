// Package tidy holds the passes that make the generated text read as a person would write it.
package tidy
