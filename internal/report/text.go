// Package report writes benchmark results, comparisons and picture checks for
// people and for other programs. Names come from demos and drivers, so every
// format here keeps them as plain text.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rdemo/rdemo/internal/safetext"
)

// lines gathers text, so that a report has one write to check.
type lines struct{ strings.Builder }

// add appends one line, whatever characters its arguments hold.
func (l *lines) add(format string, args ...any) {
	l.WriteString(strings.TrimRight(safetext.Line(fmt.Sprintf(format, args...)), " "))
	l.WriteByte('\n')
}

func (l *lines) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, l.String())
	return err
}

// count gives n with its noun, which must have a regular plural.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func writeJSON[Document any](w io.Writer, doc Document) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	return enc.Encode(doc)
}
