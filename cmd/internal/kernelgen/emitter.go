package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	op     = operand.Op
	mem    = operand.Mem
	vector = reg.VecVirtual
	scalar = reg.GPVirtual
	imm8   = operand.U8
	imm32  = operand.U32
)

type instructionSet struct {
	name   string
	bytes  int // in a register
	avx512 bool
}

func instructionSets() []instructionSet {
	return []instructionSet{{name: "AVX512", bytes: 64, avx512: true}, {name: "AVX2", bytes: 32}}
}

// emitter writes functions for one instruction set. As in Go assembly, results go last.
type emitter struct {
	*build.Context
	instructionSet
	declarations *strings.Builder
	literals     map[uint32]mem
	labels       int
	invariants   []invariant // of the innermost loop
	outOfLine    []func()    // to emit after the function's return
}

// function emits a kernel that takes a pointer to a struct of the given type.
// Its comment is the loop that it equals.
func (e *emitter) function(name, argument, comment string, body func(pointer scalar)) {
	name += e.name
	fmt.Fprintf(e.declarations, "// %s is:\n//\n//\t%s\n//\n//go:noescape\nfunc %s(p *%s)\n\n",
		name, strings.ReplaceAll(comment, "\n", "\n//\t"), name, argument)
	e.Function(name)
	e.Attributes(attr.NOSPLIT)
	e.SignatureExpr("func(p *byte)")
	e.labels = 0
	pointer := e.GP64()
	e.Load(e.Param("p"), pointer)
	body(pointer)
	e.VZEROUPPER()
	e.RET()
	for _, emit := range e.outOfLine {
		emit()
	}
	e.outOfLine = nil
}

// symbol addresses base plus a constant of go_asm.h, such as a field's offset.
func symbol(name string, base scalar) mem { return mem{Symbol: operand.Symbol{Name: name}, Base: base} }

func at(base scalar) mem { return mem{Base: base} }

// load returns a new register that holds a 64-bit operand.
func (e *emitter) load(from op) scalar {
	r := e.GP64()
	e.MOVQ(from, r)
	return r
}

// load32 returns a new register that holds a 32-bit operand, zero-extended.
func (e *emitter) load32(from op) scalar {
	r := e.GP64()
	e.MOVL(from, r.As32())
	return r
}

func (e *emitter) zeroScalar() scalar {
	r := e.GP64()
	e.XORL(r.As32(), r.As32())
	return r
}

func (e *emitter) newLabel(name string) operand.LabelRef {
	e.labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, e.labels))
}

func (e *emitter) mark(label operand.LabelRef) { e.Label(string(label)) }

// loop emits body, which must end by setting the flags, and repeats it while jump is taken.
func (e *emitter) loop(name string, jump func(op), body func()) {
	top, start, outer := e.newLabel(name), len(e.current().Nodes), e.invariants
	e.invariants = nil
	e.mark(top)
	body()
	jump(top)
	end := len(e.current().Nodes)
	for _, held := range e.invariants {
		e.MOVQ(held.from, held.in)
	}
	nodes := e.current().Nodes
	e.current().Nodes, e.invariants = slices.Concat(nodes[:start], nodes[end:], nodes[start:end]), outer
}

// invariant is a value that is loaded just before a loop.
type invariant struct {
	from mem
	in   scalar
}

// held returns a register that holds a 64-bit value throughout the innermost loop. On Zen 5 one
// scalar load among full-width vector loads costs as much as six of those.
func (e *emitter) held(from mem) scalar {
	i := slices.IndexFunc(e.invariants, func(held invariant) bool { return held.from == from })
	if i < 0 {
		i, e.invariants = len(e.invariants), append(e.invariants, invariant{from, e.GP64()})
	}
	return e.invariants[i].in
}

func (e *emitter) current() *ir.Function {
	file, _ := e.Result() // whose error is reported when the file is assembled
	functions := file.Functions()
	return functions[len(functions)-1]
}

// repeat runs body count times, and at least once.
func (e *emitter) repeat(name string, count op, body func()) {
	left := e.load(count)
	e.loop(name, e.JNE, func() {
		body()
		e.DECQ(left)
	})
}

// count runs body for 0, step, 2·step and so on below a limit, and at least once.
func (e *emitter) count(limit op, step int, body func(scalar)) {
	i := e.zeroScalar()
	e.loop("count", e.JLT, func() {
		body(i)
		e.ADDQ(imm8(step), i)
		e.CMPQ(i, limit)
	})
}

// unless emits body, to be skipped when jump is taken.
func (e *emitter) unless(jump func(op), body func()) {
	end := e.newLabel("skip")
	jump(end)
	body()
	e.mark(end)
}

// either runs the first body when jump is taken, and the second when it is not.
func (e *emitter) either(jump func(op), taken, otherwise func()) {
	end := e.newLabel("either")
	e.unless(jump, func() {
		otherwise()
		e.JMP(end)
	})
	taken()
	e.mark(end)
}

// rarely runs body when jump is taken, and keeps it out of the way of the usual path.
func (e *emitter) rarely(jump func(op), body func()) {
	away, back := e.newLabel("rare"), e.newLabel("back")
	jump(away)
	e.mark(back)
	e.outOfLine = append(e.outOfLine, func() {
		e.mark(away)
		body()
		e.JMP(back)
	})
}

// interleave emits count pieces of straight code that do not depend on each other, an instruction
// of each in turn. The processor looks too short a way ahead to overlap long pieces by itself.
func (e *emitter) interleave(count int, piece func(i int)) {
	function := e.current()
	start := len(function.Nodes)
	for i := range count {
		piece(i)
	}
	nodes := slices.Clone(function.Nodes[start:])
	for i, node := range nodes {
		length := len(nodes) / count
		function.Nodes[start+i%length*count+i/length] = node
	}
}

// choose runs one of the cases from low to high by the value of selector, by bisection.
func (e *emitter) choose(selector op, low, high int, emitCase func(int)) {
	end := e.newLabel("chosen")
	var between func(low, high int, last bool)
	between = func(low, high int, last bool) {
		if low == high {
			if emitCase(low); !last {
				e.JMP(end)
			}
			return
		}
		middle := (low + high) / 2
		e.CMPQ(selector, imm8(middle))
		e.unless(e.JHI, func() { between(low, middle, false) })
		between(middle+1, high, last)
	}
	between(low, high, true)
	e.mark(end)
}
