package analogsim

import "github.com/chewxy/math32"

// The constants of [Uniform]. SIMD kernels that draw noise themselves need them too.
const (
	ComponentStep  = 0x9e3779b9 // 2³² over the golden ratio
	ComponentMix   = 0x7feb352d // from Wellons's lowbias32 hash
	drawMultiplier = 0x93d765dd // a congruential multiplier from Steele and Vigna's tables
)

// Uniform is a source of random vectors whose components are independent and uniform in ±2^−bits.
//
// A hash gives each component the state of its own multiplicative generator, and draw d reads
// that generator d+1 steps on. So any draw costs one multiplication, in any order.
type Uniform struct {
	// Unit is the amplitude over 2³¹. It is a power of two, so scaling by it is exact.
	Unit float32
	// Multipliers takes a state to each draw.
	Multipliers []uint32
	states      []uint32
}

// NewUniform returns a source that gives the stated number of draws, of dim components, a key.
func NewUniform(bits, dim, draws int) *Uniform {
	u := &Uniform{Unit: math32.Ldexp(1, -31-bits), Multipliers: make([]uint32, draws), states: make([]uint32, dim)}
	power := uint32(1)
	for d := range u.Multipliers {
		power *= drawMultiplier
		u.Multipliers[d] = power
	}
	return u
}

// Rekey starts a new set of draws. Keys should be random words.
func (u *Uniform) Rekey(key uint32) {
	for i := range u.states {
		state := key + uint32(i)*ComponentStep
		state = (state ^ state>>16) * ComponentMix
		u.states[i] = state ^ state>>15
	}
}

// Add adds the given draw of the current key to v.
func (u *Uniform) Add(v []float32, draw int) {
	multiplier, unit := u.Multipliers[draw], u.Unit
	for i, state := range u.states[:len(v)] {
		v[i] += float32(float32(int32(state*multiplier)) * unit)
	}
}
