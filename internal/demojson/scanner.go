package demojson

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is room for the largest model.
const maxLine = 128 << 20

var errLongLine = fmt.Errorf("longer than the limit of %d MiB", maxLine>>20)

// A scanner splits text into JSON objects, whichever editor saved it. An object
// may go on over further lines that are indented or start by closing it.
type scanner struct {
	in      *bufio.Reader
	text    []byte
	number  int  // of the line on which text starts
	lines   int  // read so far
	afterCR bool // the last line ended in a carriage return
}

func newScanner(r io.Reader) *scanner {
	return &scanner{in: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)}
}

// next returns the text of the next object, or io.EOF.
func (s *scanner) next() ([]byte, error) {
	var text []byte
	for len(text) == 0 {
		s.text, s.number = s.text[:0], s.lines+1
		if err := s.appendLine(); err != nil {
			return nil, err
		}
		// Joined files have a byte-order mark inside, and old editors end with Ctrl-Z.
		text = bytes.Trim(s.text, " \t\ufeff\x1a")
	}
	s.text = append(s.text[:0], text...)
	for depth := nesting(s.text); depth > 0; {
		if b, err := s.peek(); err != nil || b == '{' {
			break
		}
		s.text = append(s.text, '\n')
		start := len(s.text)
		if err := s.appendLine(); err != nil {
			return nil, err
		}
		depth += nesting(s.text[start:])
	}
	return s.text, nil
}

// peek returns the first byte of the next line.
func (s *scanner) peek() (byte, error) {
	b, err := s.in.Peek(1)
	if err == nil && s.afterCR && b[0] == '\n' {
		_, _ = s.in.Discard(1) // it is buffered
		b, err = s.in.Peek(1)
	}
	if s.afterCR = false; err != nil {
		return 0, err
	}
	return b[0], nil
}

func (s *scanner) appendLine() error {
	_, err := s.peek()
	if err != nil {
		return err
	}
	for s.lines++; err == nil; _, err = s.in.Peek(1) {
		buffered, _ := s.in.Peek(s.in.Buffered())
		end := bytes.IndexAny(buffered, "\r\n")
		if end >= 0 {
			s.text, s.afterCR = append(s.text, buffered[:end]...), buffered[end] == '\r'
			buffered = buffered[:end+1]
		} else {
			s.text = append(s.text, buffered...)
		}
		if len(s.text) > maxLine {
			return errLongLine
		}
		if _, _ = s.in.Discard(len(buffered)); end >= 0 {
			return nil
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// nesting returns how many more braces a line opens than it closes.
func nesting(line []byte) (depth int) {
	inString := false
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == '"':
			inString = !inString
		case inString && b == '\\':
			i++
		case !inString && b == '{':
			depth++
		case !inString && b == '}':
			depth--
		}
	}
	return depth
}
