package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shadergen/shadergen/internal/stale"
	"github.com/shadergen/shadergen/translate"
)

// A temporary file starts with a dot, so that the go command ignores one that a killed run leaves.
const (
	tempPrefix = ".shadergen-"
	tempSuffix = ".tmp"
	abandoned  = time.Minute // the age from which one cannot belong to a live run
)

// check returns an error that names each file that write would change.
func check(r *translate.Result) error {
	var list strings.Builder
	for _, f := range r.Files {
		if !stale.IsCurrent(f) {
			list.WriteString("\n\t" + f.Path)
		}
	}
	for _, path := range r.Obsolete {
		list.WriteString("\n\t" + path + " (its source is gone)")
	}
	if list.Len() > 0 {
		return fmt.Errorf("these files are out of date; run go generate:%s", &list)
	}
	return nil
}

// write brings the files on disk up to date. It replaces none until it has written all.
func write(r *translate.Result) error {
	changed := slices.DeleteFunc(slices.Clone(r.Files), stale.IsCurrent)
	var temps []string
	defer func() {
		for _, temp := range temps {
			os.Remove(temp) // those that were renamed are gone already
		}
	}()
	for _, f := range changed {
		temps = append(temps, filepath.Join(filepath.Dir(f.Path), tempPrefix+rand.Text()+tempSuffix))
		if err := stage(f, temps[len(temps)-1]); err != nil {
			return fileError("write", f.Path, err)
		}
	}
	for i, f := range changed {
		if err := os.Rename(temps[i], f.Path); err != nil {
			return fileError("replace", f.Path, err)
		}
	}
	for _, path := range r.Obsolete {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fileError("remove", path, err)
		}
	}
	swept := map[string]bool{}
	for _, f := range r.Files {
		if dir := filepath.Dir(f.Path); !swept[dir] {
			swept[dir] = true
			sweep(dir)
		}
	}
	return nil
}

// stage writes f to temp, with the permissions of the file that it will replace.
func stage(f translate.File, temp string) error {
	if err := os.MkdirAll(filepath.Dir(temp), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(temp, f.Data, 0o666); err != nil {
		return err
	}
	if old, err := os.Stat(f.Path); err == nil {
		return os.Chmod(temp, old.Mode().Perm())
	}
	return nil
}

// fileError names the file that the user knows, and not the temporary one.
func fileError(verb, path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

// sweep removes the temporary files that killed runs left in dir. They do no harm, so failing is no error.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), tempPrefix) || !strings.HasSuffix(e.Name(), tempSuffix) {
			continue
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > abandoned {
			os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}
