package cli

import (
	"errors"
	"fmt"
)

// The exit codes of both commands.
const (
	ExitOK     = 0 // success
	ExitNo     = 1 // the job was done and the answer is no
	ExitUsage  = 2 // wrong usage
	ExitFailed = 3 // the job could not be done
)

// exitError is an error with an exit code other than ExitFailed.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string { return e.err.Error() }
func (e *exitError) Unwrap() error { return e.err }

// Usagef returns an error that exits with ExitUsage.
func Usagef(format string, args ...any) error {
	return &exitError{ExitUsage, fmt.Errorf(format, args...)}
}

// Nof returns an error that exits with ExitNo. An empty one prints nothing.
func Nof(format string, args ...any) error {
	return &exitError{ExitNo, fmt.Errorf(format, args...)}
}

// ExitCode returns the code with which err ends a command.
func ExitCode(err error) int {
	if err == nil {
		return ExitOK
	}
	if e, ok := errors.AsType[*exitError](err); ok {
		return e.code
	}
	return ExitFailed
}
