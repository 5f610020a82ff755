package main

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/report"
)

// benchmarkReports are the files that a benchmark can write.
type benchmarkReports struct {
	files []*benchmarkReport
	force bool
}

type benchmarkReport struct {
	flag, help string
	write      func(io.Writer, []bench.Result) error
	name       string
	out        *cli.Output // nil unless the report was asked for
}

func (r *benchmarkReports) add(cmd *cobra.Command) {
	r.files = []*benchmarkReport{
		{flag: "json", help: "write the results to `FILE` as JSON", write: report.JSON},
		{flag: "csv", help: "write each frame's times and counts to `FILE`", write: report.CSV},
		{flag: "html", help: "write a page with plots and the slowest frames to `FILE`", write: report.BenchHTML},
		{flag: "benchfmt", help: "write the runs to `FILE` in the format that benchstat reads", write: report.BenchFmt},
	}
	for _, f := range r.files {
		cmd.Flags().StringVar(&f.name, f.flag, "", f.help)
	}
	cli.ForceFlag(cmd, &r.force)
}

// open creates the reports asked for, and returns where summaries are printed.
func (r *benchmarkReports) open(cmd *cobra.Command) (summaries io.Writer, err error) {
	r.files = slices.DeleteFunc(r.files, func(f *benchmarkReport) bool { return f.name == "" })
	var names []string
	for _, f := range r.files {
		if slices.Contains(names, f.name) {
			return nil, cli.Usagef("two reports cannot both be written to %s", f.name)
		}
		names = append(names, f.name)
		if f.out, err = cli.CreateReport(cmd, f.name, r.force); err != nil {
			return nil, err
		}
	}
	return cli.Results(cmd, names...)
}

func (r *benchmarkReports) wantPictures() bool {
	return slices.ContainsFunc(r.files, func(f *benchmarkReport) bool { return f.flag == "html" })
}

// write fills the reports. With no results it leaves any old ones alone.
func (r *benchmarkReports) write(results []bench.Result) error {
	if len(results) == 0 {
		return nil
	}
	var failures []error
	for _, f := range r.files {
		err := f.write(f.out, results)
		if err == nil {
			err = f.out.Commit()
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (r *benchmarkReports) discard() {
	for _, f := range r.files {
		if f.out != nil {
			f.out.Discard()
		}
	}
}
