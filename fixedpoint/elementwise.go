package fixedpoint

import "cmp"

type operation uint8

const (
	cast operation = iota
	add
	subtract
	multiply
)

// plan is how an operation's exact results come from raw values: as a·b, or else as
// a·aFactor + b·bFactor.
type plan struct {
	operation
	aFactor, bFactor int64
	frac             int // of the exact results, and no less than the target's if that can be had
	bits             int // that they take, sign included
}

func (p *plan) make(op operation, a, b Format, toFrac int) {
	p.operation, p.frac = op, max(a.Frac, b.Frac, toFrac)
	aPlaces, bPlaces := p.frac-a.Frac, p.frac-b.Frac
	p.aFactor, p.bits = 1<<uint(aPlaces), a.signedWidth()+aPlaces
	switch op {
	case cast:
	case multiply:
		p.frac, p.bits = a.Frac+b.Frac, a.signedWidth()+b.signedWidth()
	case add, subtract:
		if p.bFactor, p.bits = 1<<uint(bPlaces), max(p.bits, b.signedWidth()+bPlaces)+1; op == subtract {
			p.bFactor = -p.bFactor
		}
	}
}

// apply takes the fastest way that is exact: a kernel, then int64, then one value at a time.
func apply[D, A, B Word](to *Target, op operation, dst []D, a *Slice[A], b *Slice[B]) (Flags, error) {
	n := len(dst)
	if !to.valid() || !holds[D](to.Format) || !a.fits(n) || !b.fits(n) {
		return 0, cmp.Or(to.Validate(), new(SliceOf(to.Format, dst)).check(n), a.check(n), b.check(n))
	}
	var p plan
	p.make(op, a.Format, b.Format, to.Format.Frac)
	if p.bits > 64 || to.Format.signedWidth() > 64 {
		return applyToValues(to, op, dst, a, b), nil
	}
	if flags, ok := applyKernel(to, &p, dst, a.Raw, b.Raw); ok {
		return flags, nil
	}
	return applyToInt64s(to, &p, dst, a.Raw, b.Raw), nil
}

func applyToInt64s[D, A, B Word](to *Target, p *plan, dst []D, a []A, b []B) (flags Flags) {
	caster, aFactor, bFactor := newCaster(p.frac, *to), p.aFactor, p.bFactor
	var buffer [64]int64
	for len(dst) > 0 {
		exact := buffer[:min(len(dst), len(buffer))]
		x, y, out := a[:len(exact)], b[:len(exact)], dst[:len(exact)]
		if p.operation == multiply {
			for i := range exact {
				exact[i] = int64(x[i]) * int64(y[i])
			}
		} else {
			for i := range exact {
				exact[i] = int64(x[i])*aFactor + int64(y[i])*bFactor
			}
		}
		own, _ := caster.CastAll(exact)
		for i, raw := range exact {
			out[i] = D(raw)
		}
		flags, dst, a, b = flags|own, dst[len(exact):], a[len(exact):], b[len(exact):]
	}
	return flags
}

func applyToValues[D, A, B Word](to *Target, op operation, dst []D, a *Slice[A], b *Slice[B]) (flags Flags) {
	for i := range dst {
		var u unrounded
		switch x, y := a.At(i), b.At(i); op {
		case cast:
			u = x.term().scaled(to.Format.Frac)
		case add:
			u = scaledSum(x.term(), y.term(), to.Format.Frac)
		case subtract:
			u = scaledSum(x.term(), y.term().negated(), to.Format.Frac)
		case multiply:
			u = productOf(x, y).scaled(to.Format.Frac)
		}
		v, own := to.round(u)
		dst[i], flags = D(v.word), flags|own
	}
	return flags
}
