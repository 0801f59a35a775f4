package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/shadergen/shadergen/internal/watch"
	"github.com/shadergen/shadergen/translate"
)

// keepGenerating generates after each change, until it is interrupted. A package with an error keeps its files.
func keepGenerating(opt options, stderr io.Writer) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return watch.Keep(ctx, opt.Config, opt.patterns, func(result *translate.Result, err error) (written []translate.File) {
		if result != nil {
			printCosts(stderr, result)
			if failure := write(result); failure != nil {
				report(stderr, failure)
				result = nil
			} else {
				written = result.Files
				nameUninstrumented(stderr, result)
			}
		}
		if err != nil {
			report(stderr, err)
		} else if result != nil { // without this line, the last error would seem to stand
			fmt.Fprintf(stderr, "shadergen: up to date (entry points: %d)\n", len(result.Entries))
		}
		return written
	})
}
