package texture

import (
	"strings"

	"github.com/rdemo/rdemo/internal/asset/lexer"
)

// maxOperands bounds the files and operations of one image program, and with them its nesting.
const maxOperands = 32

// program is a parsed image program: a file, or an operation on other programs.
type program struct {
	file     string
	op       *operation
	operands []*program
	numbers  []float32
}

// Named returns the reference to a file or a built-in image, mipmapped and repeating.
func Named(name string) Ref { return Ref{Program: quote(fileName(name))} }

// ParseProgram reads a file name or an image program, and returns its text for Ref.Program.
func ParseProgram(l *lexer.Lexer) string {
	p := programParser{l: l}
	p.parse()
	return p.text.String()
}

func fileName(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), `\`, "/")
	for strings.HasSuffix(name, ".tga") {
		name = strings.TrimSuffix(name, ".tga")
	}
	if name == "" || name == "default" {
		return Default
	}
	return name
}

// quote writes a file name so that it reads back as one.
func quote(name string) string {
	switch {
	case lexer.IsName(name) && operations[name] == nil:
		return name
	case strings.Contains(name, `"`):
		return "'" + name + "'"
	}
	return `"` + name + `"`
}

type programParser struct {
	l     *lexer.Lexer
	text  strings.Builder // spaced as in the engine, because the names of DDS files depend on it
	count int
}

func (p *programParser) parse() *program {
	if p.count++; p.count > maxOperands {
		p.l.Failf("an image program has more than the limit of %d parts", maxOperands)
		return nil
	}
	bare := p.l.Peek().Kind == lexer.Name
	word := strings.ToLower(p.l.Word())
	n := &program{op: operations[word]}
	if n.op == nil || !bare {
		n = &program{file: fileName(word)}
		p.text.WriteString(quote(n.file))
		return n
	}
	p.text.WriteString(word)
	separator := "("
	for i := range n.op.operands + n.op.numbers {
		p.l.Expect(separator)
		p.text.WriteString(separator + " ")
		if separator = ","; i < n.op.operands {
			n.operands = append(n.operands, p.parse())
			continue
		}
		t := p.l.Next()
		if t.Kind != lexer.Number {
			p.l.Failf("%s needs a number that is not negative, found %v", word, t)
			return nil
		}
		p.text.WriteString(t.Text)
		n.numbers = append(n.numbers, float32(t.Value()))
	}
	p.l.Expect(")")
	p.text.WriteString(")")
	return n
}

// makesNormals reports whether any part of the program marks the result as a normal map.
func (p *program) makesNormals() bool {
	for _, o := range p.operands {
		if o.makesNormals() {
			return true
		}
	}
	return p.op != nil && p.op.normals
}
