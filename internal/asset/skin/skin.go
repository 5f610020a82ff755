// Package skin reads skin declarations, which swap the materials of a model.
package skin

import (
	"github.com/rdemo/rdemo/internal/asset/decl"
	"github.com/rdemo/rdemo/internal/asset/lexer"
)

// Any is the From of a rule that matches every material.
const Any = "*"

const maxRules = 4096

// Skin is a list of replacements. It is shared, and never changes.
type Skin struct {
	Name  string
	Rules []Rule
}

// Rule replaces one material with another. Both names are canonical.
type Rule struct{ From, To string }

// Parse reads a declaration's body, from its opening brace.
func Parse(name string, l *lexer.Lexer) (*Skin, error) {
	s := &Skin{Name: name}
	for l.Expect("{"); l.Until("}"); {
		switch {
		case len(s.Rules) == maxRules:
			l.Failf("there are more than the limit of %d replacements", maxRules)
		case l.Accept("model"): // only editors use the list of models
			l.Word()
		case l.Accept(Any):
			s.Rules = append(s.Rules, Rule{Any, decl.Canonical(l.Word())})
		default:
			s.Rules = append(s.Rules, Rule{decl.Canonical(l.Word()), decl.Canonical(l.Word())})
		}
	}
	return s, l.Err()
}

// Replacement returns what the first matching rule puts in the place of a material, given its
// canonical name.
func (s *Skin) Replacement(material string) (name string, ok bool) {
	for _, r := range s.Rules {
		if r.From == Any || r.From == material {
			return r.To, true
		}
	}
	return "", false
}
