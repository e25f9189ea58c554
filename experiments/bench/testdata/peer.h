/* What the fixed-point peers share. Each is run as: peer CASE COUNT, and prints its best
 * nanoseconds an element and a checksum of its raw results. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The same operands as fixedpoint_test.go makes; never zero, so that they can divide. */
static int16_t operand(uint32_t i) { return (int16_t)(i * 2654435761u >> 16) | 1; }

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}

static double best_ns(void (*work)(int), int count) {
    double best = 1e300;
    int repeats = 1 + (1 << 16) / count;
    for (double end = now() + 1e8; now() < end;) {
        double start = now();
        for (int r = 0; r < repeats; r++) {
            work(count);
            __asm__ volatile("" ::: "memory");
        }
        double each = (now() - start) / repeats / count;
        if (each < best) best = each;
    }
    return best;
}
