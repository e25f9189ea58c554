/* Plain loops with the formats as constants: round to nearest, ties up, and saturate. */
#include "peer.h"

static int16_t *a, *b, *out;
static int64_t sum;

static inline int16_t narrow(int32_t v, int drop, int width) {
    int32_t max = (1 << (width - 1)) - 1;
    v = (v + (1 << (drop - 1))) >> drop;
    return v > max ? max : v < -max - 1 ? -max - 1 : v;
}

#define LOOP(name, body)                                                      \
    static void name(int n) {                                                 \
        const int16_t *restrict x = a, *restrict y = b;                       \
        int16_t *restrict z = out;                                            \
        int64_t total = 0;                                                    \
        for (int i = 0; i < n; i++) body;                                     \
        sum = total;                                                          \
    }

LOOP(cast, z[i] = narrow(x[i], 5, 10))          /* s16.12 to s10.7 */
LOOP(mul, z[i] = narrow(x[i] * y[i], 12, 16))   /* s16.12 times s16.12 to s16.12 */
LOOP(q15, z[i] = narrow(x[i] * y[i], 15, 16))   /* the same in s16.15 */
LOOP(dot, total += x[i] * y[i])                 /* exact */

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[2]);
    size_t bytes = (2 * (size_t)n + 63) / 64 * 64;
    a = aligned_alloc(64, bytes), b = aligned_alloc(64, bytes), out = aligned_alloc(64, bytes);
    for (int i = 0; i < n; i++) a[i] = operand(i), b[i] = operand(n + i), out[i] = 0;
    const char *name = argv[1];
    double ns = best_ns(!strcmp(name, "cast") ? cast : !strcmp(name, "mul") ? mul : !strcmp(name, "q15") ? q15 : dot, n);
    for (int i = 0; i < n; i++) sum += out[i];
    printf("%g %lld\n", ns, (long long)sum);
}
