/* Written by olfsim. It follows olfsim's specification of the fixed datapath, with learning off. */
#include "olfsim.h"

/* Rounds away `drop` fraction bits, or adds some, and keeps to a range. */
typedef struct { int drop; int64_t min, max; } Cast;

typedef struct {
    const {{.WeightType}} *weights;
    const uint32_t *counts;
    int32_t subnet;
    int input_places, weight_places; /* that align them for subtraction */
    Cast residual, distance, next_input;
    int root_shift;
    int64_t numerator, offset, max_norm, min_gain, max_gain; /* with no numerator, the gain is min_gain */
} Stage;

enum { HALF_UP, HALF_DOWN, HALF_EVEN, HALF_ODD, HALF_AWAY, HALF_ZERO, FLOOR, CEIL, TRUNC, AWAY, JAM_ODD, JAM };
enum { SAT, SAT_SYM, SAT_ZERO, WRAP };
static const int rounding = {{.Rounding}}, overflow = {{.Overflow}}, is_tree = {{if .Tree}}1{{else}}0{{end}};
{{range $i, $s := .StageTables}}
static const {{$.WeightType}} weights{{$i}}[] = { {{- $s.Weights -}} };
{{- if $.Conscience}}
static const uint32_t counts{{$i}}[] = { {{- $s.Counts -}} };
{{- end}}
{{- end}}

/* The root comes first. */
static const Stage stages[] = {
{{- range $i, $s := .StageTables}}
    {weights{{$i}}, {{if $.Conscience}}counts{{$i}}{{else}}0{{end}}, {{$s.Constants}}},
{{- end}}
};

/* C leaves the shifts of negative numbers to the compiler, so these two avoid them. */
static int64_t shift_down(int64_t v, int places) { return v < 0 ? ~(~v >> places) : v >> places; }
static int64_t shift_up(int64_t v, int places) { return v * ((int64_t)1 << places); }

static int rounds_up(int64_t floor, int64_t rest, int64_t half) {
    int odd = (int)((uint64_t)floor & 1), negative = floor < 0;
    switch (rounding) {
    case HALF_UP: return rest >= half;
    case HALF_DOWN: return rest > half;
    case HALF_EVEN: return rest + odd > half;
    case HALF_ODD: return rest + !odd > half;
    case HALF_AWAY: return rest + !negative > half;
    case HALF_ZERO: return rest + negative > half;
    case CEIL: return rest > 0;
    case TRUNC: return rest > 0 && negative;
    case AWAY: return rest > 0 && !negative;
    case JAM_ODD: return rest > 0 && !odd;
    case JAM: return !odd;
    default: return 0;
    }
}

static int64_t cast(int64_t v, const Cast *to) {
    if (to->drop > 0) {
        int64_t floor = shift_down(v, to->drop);
        v = floor + rounds_up(floor, v - shift_up(floor, to->drop), (int64_t)1 << (to->drop - 1));
    } else {
        v = shift_up(v, -to->drop);
    }
    if (v >= to->min && v <= to->max) return v;
    if (overflow == WRAP) return (int64_t)((uint64_t)(v - to->min) & (uint64_t)(to->max - to->min)) + to->min;
    return overflow == SAT_ZERO ? 0 : v < 0 ? to->min : to->max;
}

static int64_t residual(const Stage *s, const int32_t bulb[], int32_t cell, int i) {
    return cast(shift_up(bulb[i], s->input_places) - shift_up(s->weights[cell * OLFSIM_DIM + i], s->weight_places), &s->residual);
}

static int64_t distance(const Stage *s, const int32_t bulb[], int32_t cell) {
    int64_t sum = 0;
    for (int i = 0; i < OLFSIM_DIM; i++) {
        int64_t e = residual(s, bulb, cell, i);
        sum += e * e;
    }
    return cast(sum, &s->distance);
}

/* A distance times a count can pass 64 bits, so its top is kept apart from its low 32 bits. */
static int32_t compete(const Stage *s, const int32_t bulb[], int32_t first, int64_t *winner_distance) {
    int32_t winner = first;
    uint64_t best_high = 0, best_low = 0;
    for (int32_t cell = first; cell < first + s->subnet; cell++) {
        int64_t d = distance(s, bulb, cell);
        uint64_t count = s->counts ? s->counts[cell] : 1, low = ((uint64_t)d & 0xffffffff) * count;
        uint64_t high = ((uint64_t)d >> 32) * count + (low >> 32);
        low &= 0xffffffff;
        if (cell == first || high < best_high || (high == best_high && low < best_low))
            winner = cell, best_high = high, best_low = low, *winner_distance = d;
    }
    return winner;
}

static int64_t gain(const Stage *s, int64_t d) {
    if (!s->numerator) return s->min_gain;
    int64_t root = 0, rest = 0;
    for (int place = (63 + s->root_shift) / 2 * 2; place >= 0 && root <= s->max_norm; place -= 2) {
        int down = place - s->root_shift;
        rest = rest * 4 + (int64_t)((down < -1 ? 0 : down < 0 ? (uint64_t)d << 1 : (uint64_t)d >> down) & 3);
        if (rest > root * 4) rest -= root * 4 + 1, root = root * 2 + 1;
        else root *= 2;
    }
    int64_t divisor = (root < s->max_norm ? root : s->max_norm) + s->offset;
    int64_t r = divisor ? s->numerator / divisor : s->max_gain;
    return r < s->min_gain ? s->min_gain : r > s->max_gain ? s->max_gain : r;
}
{{if .Spec.Sensor}}
static const int64_t means[] = { {{- .Means -}} };
static const uint16_t factors[] = { {{- .Factors -}} };
static const uint8_t places[] = { {{- .Places -}} };

static int32_t sense(olfsim_reading reading, int i) {
    const int64_t min = {{(index (index .Spec.Formats 0) 0).MinRaw}}, max = {{(index (index .Spec.Formats 0) 0).MaxRaw}};
    int64_t x = shift_down(shift_down((shift_up(reading, {{.Spec.Sensor.Extra}}) - means[i]) * factors[i] * 2, places[i]) + 1, 1);
    return (int32_t)(x < min ? min : x > max ? max : x);
}
{{else}}
static int32_t sense(olfsim_reading reading, int i) {
    (void)i;
    return (int32_t)reading;
}
{{end}}{{if .Labels}}
const char *const olfsim_labels[OLFSIM_LABELS] = {
{{- range .Labels}}
    {{.}},
{{- end}}
};

/* Each node stands for the training rows whose codes begin alike. */
static const struct { int32_t cell, label, first_child, children; } nodes[] = {
{{- range .Nodes}}
    {{.}},
{{- end}}
};

static int classify(const int32_t cells[]) {
    int32_t node = 0;
    for (int stage = 1; stage <= OLFSIM_STAGES; stage++) {
        int32_t child = nodes[node].first_child, end = child + nodes[node].children;
        while (child < end && nodes[child].cell != cells[stage]) child++;
        if (child == end) break;
        node = child;
    }
    return (int)nodes[node].label;
}
{{end}}
int olfsim_encode(const olfsim_reading readings[OLFSIM_DIM], uint16_t code[OLFSIM_STAGES]) {
    int32_t bulb[OLFSIM_DIM], cells[OLFSIM_STAGES + 1];
    for (int i = 0; i < OLFSIM_DIM; i++) bulb[i] = sense(readings[i], i);
    for (int stage = 0; stage <= OLFSIM_STAGES; stage++) {
        const Stage *s = &stages[stage];
        int32_t first = is_tree && stage > 0 ? cells[stage - 1] * s->subnet : 0;
        int64_t d = 0;
        cells[stage] = compete(s, bulb, first, &d);
        if (stage > 0) code[stage - 1] = (uint16_t)(cells[stage] - first);
        if (stage == OLFSIM_STAGES) break;
        int64_t r = gain(s, d);
        for (int i = 0; i < OLFSIM_DIM; i++) bulb[i] = (int32_t)cast(residual(s, bulb, cells[stage], i) * r, &s->next_input);
    }
    return {{if .Labels}}classify(cells){{else}}0{{end}};
}
