package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/demofile"
	"github.com/rdemo/rdemo/internal/cli"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (choice[T]) Type() string     { return "NAME" }

func (c choice[T]) Set(text string) error {
	word := T(strings.ToLower(text))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose %s", strings.Join(c.list(), ", "))
	}
	*c.value = word
	return nil
}

func (c choice[T]) list() (words []string) {
	for _, w := range c.words {
		words = append(words, string(w))
	}
	return words
}

func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, words ...T) {
	c := choice[T]{value, words}
	cmd.Flags().Var(c, name, strings.Join(c.list(), "|")+": "+usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.list(), cobra.ShellCompDirectiveNoFileComp)))
}

// formatFlags are the flags of every command that writes a demo.
type formatFlags struct {
	compression demofile.Compression
	dialect     demofile.Dialect
	notes       string
	pack        bool
}

func (f *formatFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &f.compression, "compression", "zstd is the native format, and the others give a classic file",
		demofile.None, demofile.LZW, demofile.LZSS, demofile.Huffman, demofile.Zstd)
	choiceFlag(cmd, &f.dialect, "dialect", "write a classic file for this engine",
		demofile.Dhewm3, demofile.Doom3, demofile.Doom3V1, demofile.Legacy)
	cmd.Flags().StringVar(&f.notes, "notes", "", "free `TEXT` to keep in a native demo")
	cmd.Flags().BoolVar(&f.pack, "pack", false, "embed the assets that the demo uses, so that it plays anywhere")
}

// header returns the header of the demo to write. What the flags leave open is
// taken from source, whose compression is zstd if it is empty.
func (f *formatFlags) header(source demofile.Header) (demofile.Header, error) {
	h := demofile.Header{
		Compression: cmp.Or(f.compression, f.impliedCompression(source.Compression)),
		Dialect:     cmp.Or(f.dialect, source.Dialect, demofile.Dhewm3),
		FrameRate:   source.FrameRate, Writer: "demorec " + cli.Version(), Notes: cmp.Or(f.notes, source.Notes),
	}
	switch native := h.Compression == demofile.Zstd; {
	case native && f.dialect != "":
		return h, cli.Usagef("--dialect is for a classic file, and no engine reads zstd")
	case native:
	case f.pack || f.notes != "":
		return h, cli.Usagef("--pack and --notes need the native format, --compression zstd")
	case f.dialect == demofile.Legacy && h.Compression != demofile.None:
		return h, cli.Usagef("--dialect legacy has no magic, so it takes only --compression none")
	case h.Dialect == demofile.Legacy && h.Compression != demofile.None:
		h.Dialect = demofile.Doom3
	case h.Dialect == demofile.BFG:
		h.Dialect = demofile.Dhewm3
	}
	return h, nil
}

func (f *formatFlags) impliedCompression(source demofile.Compression) demofile.Compression {
	source = cmp.Or(source, demofile.Zstd)
	switch {
	case f.dialect == demofile.Legacy:
		return demofile.None
	case f.dialect != "" && source == demofile.Zstd:
		return demofile.LZW
	case f.dialect == "" && (f.pack || f.notes != ""):
		return demofile.Zstd
	}
	return source
}
