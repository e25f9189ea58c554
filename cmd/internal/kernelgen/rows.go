package main

// rowsPackage describes the kernels of package arch/internal/rows.
func rowsPackage() kernelPackage {
	return kernelPackage{
		dir: "arch/internal/rows",
		emit: func(e *emitter) {
			e.misses()
			e.centre()
			e.bound()
		},
		dispatch: func() string { return dispatchJobs("run", "Misses", "centring", "bounding") },
	}
}

const sliceLength, sliceBytes = 8, 24

// missSpan is how many registers of a row are decoded at once, as in package rows.
const missSpan = 4

func (e *emitter) misses() {
	e.function("misses", "Misses", "for each row: Out[row] = Miss(Rows[row], Sum(Tables, Picks[row], Factors))", func(job scalar) {
		field := func(name string) mem { return symbol("Misses_"+name, job) }
		out, row, picks, rowBytes := e.load(field("Out")), e.load(field("Rows")), e.load(field("Picks")), e.load(field("Dim"))
		e.SHLQ(imm8(2), rowBytes)
		e.repeat("row", field("Out").Offset(sliceLength), func() {
			var sums []vector
			for offset := 0; offset < chunkBytes; offset += e.bytes {
				sums = append(sums, e.zeroVector())
			}
			place := e.zeroScalar()
			e.loop("span", e.JLT, func() {
				present := e.load(field("present"))
				var loaders []func(row scalar) vector
				for offset := 0; offset < missSpan*e.bytes; offset += e.bytes {
					load := e.maskedLoader(at(present).Idx(place, 1).Offset(offset))
					loaders = append(loaders, func(row scalar) vector { return load(at(row).Idx(place, 1).Offset(offset)) })
				}
				for i, decoded := range e.sumOfPicks(field, picks, rowBytes, loaders) {
					miss, sum := e.minus(loaders[i](row), decoded), sums[i%len(sums)]
					e.VADDPS(e.times(miss, miss), sum, sum)
				}
				e.ADDQ(imm32(missSpan*e.bytes), place)
				e.CMPQ(place, rowBytes)
			})
			for _, upper := range sums[1:] {
				e.VADDPS(upper, sums[0], sums[0])
			}
			e.VMOVSS(e.fold32(e.VADDPS, sums[:1]).AsX(), at(out))
			e.ADDQ(imm8(4), out)
			e.ADDQ(rowBytes, row)
			e.LEAQ(at(picks).Idx(e.load(field("Tables").Offset(sliceLength)), 4), picks)
		})
	})
}

// sumOfPicks is Sum, for the parts of each picked row that the loaders take.
func (e *emitter) sumOfPicks(field func(string) mem, picks, rowBytes scalar, loaders []func(row scalar) vector) []vector {
	sums, table, factors := e.zeroVectors(len(loaders)), e.load(field("Tables")), e.load(field("Factors"))
	e.count(e.load(field("Tables").Offset(sliceLength)), 1, func(term scalar) {
		row := e.load32(at(picks).Idx(term, 4))
		e.IMULQ(rowBytes, row)
		e.ADDQ(at(table), row)
		factor := e.broadcast32(at(factors).Idx(term, 4))
		for i, load := range loaders {
			e.VADDPS(e.times(load(row), factor), sums[i], sums[i])
		}
		e.ADDQ(imm8(sliceBytes), table)
	})
	return sums
}

func (e *emitter) centre() {
	e.function("centring", "centring", "for each row and mean: value = (value − mean) / divisor", func(job scalar) {
		field := func(name string) mem { return symbol("centring_"+name, job) }
		row, means, divisors := e.load(field("values")), e.load(field("means")), e.load(field("divisors"))
		e.repeat("row", field("rows"), func() {
			i := e.zeroScalar()
			e.loop("column", e.JLT, func() {
				centred, narrow := e.do(e.VSUBPD, at(means).Idx(i, 8), e.do(e.VCVTPS2PD, at(row).Idx(i, 4))), e.halfVector()
				if scaled := e.do(e.VDIVPD, at(divisors).Idx(i, 8), centred); e.avx512 {
					e.VCVTPD2PS(scaled, narrow)
				} else {
					e.VCVTPD2PSY(scaled, narrow)
				}
				e.VMOVUPS(narrow, at(row).Idx(i, 4))
				e.ADDQ(imm8(e.bytes/8), i)
				e.CMPQ(i, field("means").Offset(sliceLength))
			})
			e.ADDQ(field("rowBytes"), row)
		})
	})
}

func (e *emitter) bound() {
	e.function("bounding", "bounding", "for each value: largest = max(largest, bits of |value|)", func(job scalar) {
		values, i, largest, size := e.load(symbol("bounding_values", job)), e.zeroScalar(), e.zeroVector(), e.literal(signBit-1)
		e.loop("value", e.JLT, func() {
			e.VPMAXUD(e.and(at(values).Idx(i, 4), size), largest, largest)
			e.ADDQ(imm8(e.bytes/4), i)
			e.CMPQ(i, symbol("bounding_values", job).Offset(sliceLength))
		})
		e.VMOVUPS(largest, symbol("bounding_largest", job))
	})
}
