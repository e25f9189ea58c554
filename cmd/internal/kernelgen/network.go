package main

import (
	"fmt"
	"strings"
)

// numbers mirrors kernel.Numbers.
type numbers string

const (
	ideal  numbers = "Ideal"
	noisy  numbers = "Noisy"
	short  numbers = "Short"
	long   numbers = "Long"
	wide   numbers = "Wide"
	analog numbers = "Analog"
)

func (n numbers) isFloat() bool { return n != short && n != long && n != wide }

// word names the kernels that only depend on the type of a lane.
func (n numbers) word() string {
	if n.isFloat() {
		return "Float"
	}
	return "Int"
}

// gain names the kernel for equation 6, which noise does not touch.
func (n numbers) gain() string {
	if n.isFloat() {
		return "gainFloat"
	}
	return "gain" + string(n)
}

// stalls names the kernel that counts them.
func (n numbers) stalls() string {
	if n == wide {
		return "countStallsWide"
	}
	return "countStallsInt"
}

// method names a field of kernel.Set: a way to find the distances.
type method string

const (
	direct      method = "Direct"
	tabled      method = "Tabled"
	tabledBytes method = "TabledBytes"
	tiledBytes  method = "TiledBytes"
	tabledSmall method = "TabledSmall"
)

func (m method) tabled() bool  { return m != direct }
func (m method) inBytes() bool { return m == tabledBytes || m == tiledBytes }

// sampler returns the method whose Sample kernel this one uses.
func (m method) sampler() method {
	if m == tabledSmall {
		return tabled
	}
	return m
}

func (n numbers) methods(set instructionSet) []method {
	switch {
	case n == short && set.avx512:
		return []method{direct, tabled, tabledBytes, tiledBytes}
	case n == short:
		return []method{direct, tabled, tabledSmall}
	case n == ideal:
		return []method{direct, tabled}
	}
	return []method{direct}
}

// fields returns those of its kernel.Set, as Go.
func (n numbers) fields(set instructionSet) string {
	text := fmt.Sprintf("Sense: sense%s*, Gain: %s*, Rescale: rescale%[1]s*", n.word(), n.gain())
	switch n {
	case wide:
		text = "Sense: senseFloat*, Convert: quantize*, Rescale: rescaleWide*"
	case analog:
		text = "Sense: senseFloat*, Convert: convert*, Gain: gainFloat*, Rescale: amplify*"
	}
	if !n.isFloat() {
		text += ", CountStalls: " + n.stalls() + "*"
	}
	for _, m := range n.methods(set) {
		prepare := ""
		if m.tabled() {
			prepare = fmt.Sprintf("Start: tile%s%s*, Prepare: tabulate%[1]s%[2]s*, ", n, m)
		} else if n == analog {
			prepare = "Prepare: hold*, "
		}
		text += fmt.Sprintf(",\n%s: Method{%sSample: sample%s%s*}", m, prepare, n, m.sampler())
	}
	return strings.ReplaceAll(text, "*", set.name)
}

const chunkBytes = 64

// network emits the kernels of package arch/datapath/internal/kernel for one kind of numbers.
type network struct {
	*emitter
	numbers
	method
	oneChunk                 bool // in a row, which saves small networks from asking
	stagePointer, jobPointer scalar
}

func networkPackage() kernelPackage {
	all := []numbers{ideal, noisy, short, long, analog}
	return kernelPackage{
		dir: "arch/datapath/internal/kernel",
		emit: func(e *emitter) {
			for _, kind := range all {
				n := &network{emitter: e, numbers: kind}
				for _, n.method = range kind.methods(e.instructionSet) {
					if n.method == n.sampler() {
						n.sample()
					}
					if n.tabled() {
						n.tile()
						n.tabulate()
					}
				}
				if n.method = direct; kind != noisy && kind != analog {
					n.gainLaw()
				}
				if kind == ideal || kind == short {
					n.sense()
					n.rescale()
				}
				if kind == short {
					n.countStalls()
				}
			}
			n := &network{emitter: e, numbers: analog, method: direct}
			n.convert()
			n.hold()
			n.amplify()
			n.numbers = wide
			n.quantize()
			n.sampleWide()
			n.rescaleWide()
			n.countStalls()
		},
		dispatch: func() string {
			var cases strings.Builder
			for _, set := range instructionSets() {
				for _, kind := range append(all, wide) {
					fmt.Fprintf(&cases, "case level == simd.%s && numbers == %s:\nreturn Set{\n%s,\n}, true\n", set.name, kind, kind.fields(set))
				}
			}
			return "// For returns the kernels for a level, if it has any.\n" +
				"func For(level simd.Level, numbers Numbers) (Set, bool) {\nswitch {\n" + cases.String() +
				"}\nreturn Set{}, false\n}\n\n"
		},
	}
}

func (n *network) kernel(name, comment string, body func()) {
	n.function(name, "Stage", comment, func(pointer scalar) {
		if n.stagePointer = pointer; n.numbers != short || n.tabled() {
			body()
			return
		}
		n.choose(n.stage("Chunks"), 1, 2, func(chunks int) {
			n.oneChunk = chunks == 1
			body()
		})
	})
}

func (n *network) stage(field string) mem { return symbol("Stage_"+field, n.stagePointer) }
func (n *network) job(field string) mem   { return symbol("Job_"+field, n.jobPointer) }

// eachJob runs body with the job method on each job in turn.
func (n *network) eachJob(body func()) {
	n.jobPointer = n.load(n.stage("Jobs"))
	n.repeat("job", n.stage("Jobs").Offset(sliceLength), func() {
		body()
		n.LEAQ(n.job("_size"), n.jobPointer)
	})
}

// eachJobThat is eachJob for the jobs that have a flag set.
func (n *network) eachJobThat(flag string, body func()) {
	n.eachJob(func() {
		n.CMPB(n.job(flag), imm8(0))
		n.unless(n.JEQ, body)
	})
}

// eachCue runs body for cues 0, step, 2·step and so on of the block.
func (n *network) eachCue(step int, body func(cue scalar)) {
	n.count(n.load(n.stage("Cues")), step, body)
}

// eachPart runs body for each register's worth of a chunk, given its offset.
func (n *network) eachPart(body func(offset int)) {
	for offset := 0; offset < chunkBytes; offset += n.bytes {
		body(offset)
	}
}

// eachChunk runs body for each of count chunks, and next between them. The first stands apart, so
// a row of one chunk pays for no loop.
func (n *network) eachChunk(count op, body, next func()) {
	if n.oneChunk {
		body()
		return
	}
	left := n.load(count)
	body()
	n.DECQ(left)
	n.unless(n.JEQ, func() {
		n.loop("chunk", n.JNE, func() {
			next()
			body()
			n.DECQ(left)
		})
	})
}

// row returns a pointer to the first chunk of a row of a kernel.Memory.
func (n *network) row(memory mem, index scalar) scalar {
	pointer := n.GP64()
	n.IMUL3Q(imm8(chunkBytes), index, pointer)
	n.ADDQ(memory, pointer)
	return pointer
}

// weightRow is row for a job's weights, which with noise may lie in bands.
func (n *network) weightRow(cell scalar) scalar {
	pointer := n.row(n.job("Weights"), cell)
	if n.numbers == noisy {
		band := n.load(cell)
		n.SHRQ(imm8(3), band)
		n.IMULQ(n.stage("BandGap"), band)
		n.ADDQ(band, pointer)
	}
	return pointer
}

func (n *network) nextBulbChunk(bulb scalar) {
	n.LEAQ(symbol("const_BulbRows*const_ChunkBytes", bulb), bulb)
}

// group is how many sums fill a register as 64-bit lanes.
func (n *network) group() int { return n.bytes / 8 }
