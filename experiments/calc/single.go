package calc

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/olfsim/olfsim/fixedpoint"
)

// Operand is a number or a raw value, as text, with its format if it has one.
type Operand struct {
	Number, Raw string
	Format      fixedpoint.Format
}

// Request is one operation. Formats may be left out: b's is then a's, and a's the result's; the
// result's is the one that loses nothing if there is one, and otherwise a's.
type Request struct {
	Operation string
	A, B      Operand
	To        fixedpoint.Target // its modes also take numbers into the operands' formats
}

// Step is a value, and how far it is from what it stands for.
type Step struct {
	Name  string
	Value fixedpoint.Value
	Flags fixedpoint.Flags
	Error *big.Rat // the value less the exact one
}

func newStep(name string, v value, lost flags, exact *big.Rat) Step {
	return Step{Name: name, Value: v, Flags: lost, Error: new(big.Rat).Sub(v.Rat(), exact)}
}

// Do returns the operands as their formats hold them, and then the result.
func (r Request) Do() ([]Step, error) {
	op, err := findOperation(operations(), r.Operation)
	switch {
	case err != nil:
		return nil, err
	case !op.binary && r.B != Operand{}:
		return nil, fmt.Errorf("%s takes only a; leave b out, or choose another operation", op.name)
	case r.A.Format == format{} && r.To.Format == format{}:
		return nil, errors.New("there is no format; give one for a, or for the result")
	}
	a, err := r.A.step("a", r.To, r.To.Format)
	if converts := op.name == "cast" && (r.A.Format == format{} || r.To.Format == format{}); err != nil || converts {
		return []Step{a}, err
	}
	steps, b := []Step{a}, a
	if op.binary {
		usual := a.Value.Format()
		if op.name == "shift" {
			usual = fixedpoint.S(32, 16) // which shows a count that is not whole
		}
		if b, err = r.B.step("b", r.To, usual); err != nil {
			return nil, err
		}
		steps = append(steps, b)
	}
	if r.To.Format == (format{}) && op.format != nil {
		if r.To.Format, err = op.format(a.Value.Format(), b.Value.Format()); err != nil {
			return nil, fmt.Errorf("%w; give the result a format", err)
		}
	}
	r.To.Format = cmp.Or(r.To.Format, a.Value.Format())
	result, lost, err := op.do(r.To, a.Value, b.Value)
	if err != nil {
		return nil, err
	}
	return append(steps, newStep(op.name, result, lost, op.exact(new(big.Rat), a.Value.Rat(), b.Value.Rat()))), nil
}

func (o Operand) step(name string, to target, usual format) (Step, error) {
	to.Format = cmp.Or(o.Format, usual)
	if (o.Number == "") == (o.Raw == "") {
		return Step{}, fmt.Errorf("%s needs either a number or a raw value", name)
	}
	if o.Raw != "" {
		v, err := to.Format.ParseRaw(o.Raw)
		if err != nil {
			return Step{}, fmt.Errorf("%s: %w", name, err)
		}
		return newStep(name, v, 0, v.Rat()), nil
	}
	exact, err := fixedpoint.ParseExact(o.Number)
	if err != nil {
		return Step{}, fmt.Errorf("%s: %w", name, err)
	}
	v, lost, err := to.FromRat(exact)
	return newStep(name, v, lost, exact), err
}
