// The same work as constants.c, and some more, in SystemC's sc_fixed.
#define SC_INCLUDE_FX
#include <systemc>

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "peer.h"

using namespace sc_dt;
template <int W, int F> using Fixed = sc_fixed<W, W - F, SC_RND, SC_SAT>;

template <int F, int OutW, int OutF> struct Case {
    static inline std::vector<Fixed<16, F>> a, b;
    static inline std::vector<Fixed<OutW, OutF>> out;

    static void run(int n, void (*work)(int)) {
        for (int i = 0; i < n; i++) {
            a.emplace_back(std::ldexp(operand(i), -F));
            b.emplace_back(std::ldexp(operand(n + i), -F));
            out.emplace_back(0);
        }
        double ns = best_ns(work, n);
        long long sum = 0;
        for (auto &value : out) sum += std::llround(std::ldexp(value.to_double(), OutF));
        printf("%g %lld\n", ns, sum);
    }
};

#define CASE(name, F, OutW, OutF, start, body)           \
    if (std::string(argv[1]) == name) {                  \
        using C = Case<F, OutW, OutF>;                   \
        C::run(atoi(argv[2]), [](int n) {                \
            auto &a = C::a, &b = C::b;                   \
            auto &out = C::out;                          \
            start;                                       \
            for (int i = 0; i < n; i++) body;            \
        });                                              \
    }

int sc_main(int argc, char **argv) {
    if (argc != 3) return 2;
    CASE("cast", 12, 10, 7, , out[i] = a[i])
    CASE("add", 12, 16, 12, , out[i] = a[i] + b[i])
    CASE("mul", 12, 16, 12, , out[i] = a[i] * b[i])
    CASE("q15", 15, 16, 15, , out[i] = a[i] * b[i])
    CASE("div", 12, 16, 12, , out[i] = a[i] / b[i])
    CASE("dot", 12, 53, 24, out[0] = 0, out[0] += a[i] * b[i])
    return 0;
}
