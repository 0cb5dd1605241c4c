/* Animation curves. A curve has arrays of times and values, and a list of key attributes, each of
 * which serves a run of keys. An attribute has flags and four floats. Usually those are the slope
 * out of its key, the slope into the next key, their two weights, and two unused velocities. */
#include "fbx/animation.h"

/* An attribute's flags, as in the FBX SDK's FbxAnimCurveDef. */
enum {
    KEY_CONSTANT = 0x2,
    KEY_CUBIC = 0x8,
    KEY_TAKES_NEXT = 0x100, /* for a constant key */
    KEY_TCB = 0x200,        /* the floats are tension, continuity and bias */
    KEY_USER = 0x400,       /* the slopes are given; with neither flag they are automatic */
    KEY_CLAMPED = 0x1000,
    KEY_TIME_INDEPENDENT = 0x2000,
    KEY_NO_OVERSHOOT = 0x4000,
    KEY_WEIGHTED_OUT = 0x1000000,
    KEY_WEIGHTED_NEXT_IN = 0x2000000
};
/* From this version on, a text file has an attribute's floats as integers with the same bits. */
enum { FIRST_VERSION_WITH_BITS = 7200 };
/* What happens before the first key and after the last. */
enum { REPEAT = 'R', REPEAT_WITH_OFFSET = 'A', MIRROR = 'M', KEEP_SLOPE = 'K' };

/* A weight is the length of a Bézier handle, as a fraction of its segment's duration. */
static const float PLAIN_WEIGHT = 1.0f / 3;
static const float WEIGHT_UNIT = 1e-4f;

typedef struct key {
    double time;
    float value, slope_in, slope_out, weight_in, weight_out;
    uint32_t flags;
} key;

typedef struct extrapolation {
    char mode;
    double cycles; /* how often it repeats; may be infinite */
} extrapolation;

struct fbx_curve {
    key *keys;
    size_t count;
    extrapolation before, after;
    bool is_constant, jumps;
};

static bool repeats(extrapolation side) {
    return side.mode == REPEAT || side.mode == REPEAT_WITH_OFFSET || side.mode == MIRROR;
}

/* The slope of the straight line from a key to the next. */
static double secant(const key *from) {
    double duration = from[1].time - from->time;
    return duration > 0 ? ((double)from[1].value - from->value) / duration : 0;
}

/* ---- Slopes that the file leaves to its reader ---- */

/* Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control",
 * 1984. A key at either end has only one secant. */
static void set_tcb_slopes(key *own, bool is_first, bool is_last, const float settings[3]) {
    double tension = settings[0], continuity = settings[1], bias = settings[2];
    double factor = (1 - tension) * (is_first || is_last ? 1 : 0.5);
    double left = is_first ? 0 : secant(own - 1) * factor * (1 + bias);
    double right = is_last ? 0 : secant(own) * factor * (1 - bias);
    own->slope_in = (float)(left * (1 - continuity) + right * (1 + continuity));
    own->slope_out = (float)(left * (1 + continuity) + right * (1 - continuity));
}

/* `bias` leans the slope toward the right secant, or if negative the left, wholly at 100. */
static float automatic_slope(const key *own, bool is_first, bool is_last, double bias) {
    if (is_first && is_last)
        return 0;
    double left = secant(is_first ? own : own - 1), right = secant(is_last ? own - 1 : own);
    if ((own->flags & KEY_CLAMPED) && (left == 0 || right == 0))
        return 0;
    if (is_first || is_last)
        return own->flags & KEY_NO_OVERSHOOT ? 0 : (float)left;
    double duration = own[1].time - own[-1].time;
    if (duration == 0)
        return 0;
    double left_share = (own->time - own[-1].time) / duration;
    double slope = left * left_share + right * (1 - left_share);
    if (!(own->flags & KEY_TIME_INDEPENDENT)) {
        slope = (left + right) / 2;
        slope += ((bias > 0 ? right : left) - slope) * fabs(bias) / 100;
    }
    if (own->flags & KEY_NO_OVERSHOOT) {
        /* Neither handle may pass the value of the neighbour on its side. */
        double sign = slope < 0 ? -1 : 1;
        double steepest = fmin(sign * left / own->weight_in, sign * right / own->weight_out);
        slope = sign * fmin(fabs(slope), fmax(steepest, 0));
    }
    return (float)slope;
}

/* ---- Reading ---- */

static void read_attribute_floats(const fbx_file *file, const double *given, float floats[4]) {
    for (int i = 0; i < 4; i++) {
        floats[i] = (float)given[i];
        if (file->is_text && file->version >= FIRST_VERSION_WITH_BITS &&
            fabs(given[i]) <= UINT32_MAX && given[i] == floor(given[i]))
            memcpy(&floats[i], &(uint32_t){(uint32_t)(int64_t)given[i]}, sizeof(float));
    }
}

/* The keys before this one must have had their attributes. */
static void apply_attribute(fbx_curve *curve, size_t index, uint32_t flags, const float floats[4]) {
    key *own = &curve->keys[index];
    bool is_first = index == 0, is_last = index + 1 == curve->count;
    uint32_t weights;
    memcpy(&weights, &floats[2], sizeof weights);
    own->flags = flags;
    own->slope_out = floats[0];
    if ((flags & KEY_WEIGHTED_OUT) && !(flags & KEY_TCB))
        own->weight_out = fminf((float)(weights & 0xffff) * WEIGHT_UNIT, 1);
    if (!is_last && !(flags & KEY_TCB)) {
        own[1].slope_in = floats[1];
        if (flags & KEY_WEIGHTED_NEXT_IN)
            own[1].weight_in = fminf((float)(weights >> 16) * WEIGHT_UNIT, 1);
    }
    curve->jumps |= (flags & KEY_CONSTANT) != 0;
    if (!(flags & KEY_CUBIC))
        return;
    if (flags & KEY_TCB) {
        set_tcb_slopes(own, is_first, is_last, floats);
    } else if (!(flags & KEY_USER)) {
        /* In place of its slopes, an automatic key has its biases. */
        own->slope_in = automatic_slope(own, is_first, is_last, -own->slope_in);
        own->slope_out = automatic_slope(own, is_first, is_last, own->slope_out);
    }
}

static void read_attributes(fbx_file *file, const fbx_record *record, fbx_curve *curve) {
    fbx_array flags = {fbx_child(file, record, "KeyAttrFlags"), .wants_integers = true};
    fbx_array runs = {fbx_child(file, record, "KeyAttrRefCount"), .wants_integers = true};
    fbx_array data = {.record = fbx_child(file, record, "KeyAttrDataFloat")};
    bool done = fbx_decode_arrays(file, (fbx_array *[]){&flags, &runs, &data}, 3);
    /* Keys that have no attribute are linear. */
    for (size_t i = 0, index = 0; done && i < flags.count && i < runs.count; i++) {
        float floats[4] = {0};
        if (i < data.count / 4)
            read_attribute_floats(file, data.reals + 4 * i, floats);
        for (int32_t k = 0; k < runs.integers[i] && index < curve->count; k++)
            apply_attribute(curve, index++, (uint32_t)flags.integers[i], floats);
    }
    fbx_array_free(&flags);
    fbx_array_free(&runs);
    fbx_array_free(&data);
}

static void read_keys(fbx_file *file, const fbx_record *record, double ticks_per_second,
                      fbx_curve *curve) {
    fbx_array times = {.record = fbx_child(file, record, "KeyTime")};
    fbx_array values = {.record = fbx_child(file, record, "KeyValueFloat")};
    if (fbx_decode_arrays(file, (fbx_array *[]){&times, &values}, 2) && times.count != values.count)
        fbx_fail(file, record->place, "a curve has %zu times, but %zu values", times.count,
                 values.count);
    curve->keys = fbx_allocate(file, times.count, sizeof(key));
    for (size_t i = 0; curve->keys && !file->failed && i < times.count; i++) {
        key *own = &curve->keys[curve->count++];
        *own = (key){times.reals[i] / ticks_per_second, (float)values.reals[i],
                     .weight_in = PLAIN_WEIGHT, .weight_out = PLAIN_WEIGHT};
        if (!isfinite((float)own->time) || !isfinite(own->value))
            fbx_fail(file, record->place, "key %zu is not a finite number", i);
        else if (i && own->time < own[-1].time)
            fbx_fail(file, record->place, "key %zu, at %g s, comes before the one at %g s", i,
                     own->time, own[-1].time);
    }
    fbx_array_free(&times);
    fbx_array_free(&values);
}

static extrapolation read_extrapolation(fbx_file *file, const fbx_record *curve, const char *name) {
    const fbx_record *record = fbx_child(file, curve, name),
                     *type = fbx_child(file, record, "Type");
    double letter = fbx_number(type, 0, *fbx_string(type, 0));
    double cycles = fbx_number(fbx_child(file, record, "Repetition"), 0, -1);
    return (extrapolation){(char)(letter >= 'A' && letter <= 'Z' ? letter : 0),
                           cycles >= 0 ? floor(cycles) : INFINITY};
}

const fbx_curve *fbx_read_curve(fbx_file *file, fbx_object *object, double ticks_per_second) {
    if (object->made.curve)
        return object->made.curve->count ? object->made.curve : NULL;
    fbx_curve *curve = fbx_allocate(file, 1, sizeof *curve);
    if (!curve)
        return NULL;
    read_keys(file, object->record, ticks_per_second, curve);
    read_attributes(file, object->record, curve);
    if (file->failed)
        return NULL;
    if (curve->count && curve->keys[curve->count - 1].time > curve->keys->time) {
        curve->before = read_extrapolation(file, object->record, "Pre-Extrapolation");
        curve->after = read_extrapolation(file, object->record, "Post-Extrapolation");
    }
    curve->jumps |= curve->before.mode == REPEAT || curve->after.mode == REPEAT;
    curve->is_constant = true;
    for (const key *own = curve->keys; own + 1 < curve->keys + curve->count; own++)
        curve->is_constant &=
            own->value == own[1].value &&
            (!(own->flags & KEY_CUBIC) || (own->slope_out == 0 && own[1].slope_in == 0));
    object->made.curve = curve;
    return curve->count ? curve : NULL;
}

/* ---- Evaluating ---- */

static double bezier(double start, double first_handle, double second_handle, double end,
                     double t) {
    double rest = 1 - t;
    return rest * rest * (rest * start + 3 * t * first_handle) +
           t * t * (3 * rest * second_handle + t * end);
}

static double cubic_segment(const key *from, double fraction) {
    const key *to = from + 1;
    double t = fraction, duration = to->time - from->time;
    /* With weights, time is a Bézier curve too. It never runs backward, so bisection inverts it. */
    if (from->weight_out != PLAIN_WEIGHT || to->weight_in != PLAIN_WEIGHT) {
        t = 0.5;
        for (int bit = 2; bit < 32; bit++)
            t += ldexp(bezier(0, from->weight_out, 1 - to->weight_in, 1, t) < fraction ? 1 : -1,
                       -bit);
    }
    return bezier(from->value, from->value + duration * from->slope_out * from->weight_out,
                  to->value - duration * to->slope_in * to->weight_in, to->value, t);
}

static double between_keys(const fbx_curve *curve, double time) {
    size_t low = 0, high = curve->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(curve->keys[middle].time <= time ? &low : &high) = middle;
    }
    const key *from = &curve->keys[low];
    if (low + 1 == curve->count || !(time > from->time))
        return from->value;
    if (from->flags & KEY_CONSTANT)
        return from->flags & KEY_TAKES_NEXT ? from[1].value : from->value;
    if (from->flags & KEY_CUBIC)
        return cubic_segment(from, (time - from->time) / (from[1].time - from->time));
    return from->value + secant(from) * (time - from->time);
}

double fbx_curve_at(const fbx_curve *curve, double time) {
    const key *first = curve->keys, *last = first + curve->count - 1;
    bool is_before = time < first->time;
    extrapolation side = is_before ? curve->before : curve->after;
    if (!side.mode || (!is_before && time <= last->time))
        return between_keys(curve, time);
    if (side.mode == KEEP_SLOPE) {
        const key *end = is_before ? first : last, *segment = is_before ? first : last - 1;
        double slope = segment->flags & KEY_CONSTANT   ? 0
                       : !(segment->flags & KEY_CUBIC) ? secant(segment)
                       : is_before                     ? end->slope_out
                                                       : end->slope_in;
        return end->value + slope * (time - end->time);
    }
    if (!repeats(side))
        return between_keys(curve, time);
    double period = last->time - first->time;
    double cycle = fmin(fmax(floor((time - first->time) / period), -side.cycles), side.cycles);
    time -= cycle * period;
    if (side.mode == MIRROR && fmod(cycle, 2) != 0)
        time = first->time + last->time - time;
    double offset = side.mode == REPEAT_WITH_OFFSET ? (double)last->value - first->value : 0;
    return between_keys(curve, time) + cycle * offset;
}

bool fbx_curve_is_constant(const fbx_curve *curve) {
    return curve->is_constant;
}

bool fbx_curve_jumps(const fbx_curve *curve) {
    return curve->jumps;
}

void fbx_curve_widen(const fbx_curve *curve, double range[2]) {
    range[0] = fmin(range[0], curve->keys->time);
    range[1] = fmax(range[1], curve->keys[curve->count - 1].time);
}

void fbx_curve_list_times(fbx_file *file, const fbx_curve *curve, const double range[2],
                          fbx_time_list *times) {
    double start = curve->keys->time, end = curve->keys[curve->count - 1].time,
           period = end - start;
    double first = 0, last = 0;
    if (repeats(curve->before))
        first = fmin(fmax(floor((range[0] - start) / period), -curve->before.cycles), 0);
    if (repeats(curve->after))
        last = fmax(fmin(floor((range[1] - start) / period), curve->after.cycles), 0);
    uint64_t count = (uint64_t)fmin((last - first + 1) * (double)curve->count, 0x1p60);
    if (!fbx_spend(file, count))
        return;
    if (!ARRAY_RESERVE(*times, count, file->build->error)) {
        fbx_pass_error(file, NULL);
        return;
    }
    for (int64_t cycle = (int64_t)first; cycle <= (int64_t)last; cycle++) {
        bool is_mirrored = cycle % 2 && (cycle < 0 ? curve->before : curve->after).mode == MIRROR;
        for (const key *own = curve->keys; own < curve->keys + curve->count; own++) {
            double time =
                (is_mirrored ? start + end - own->time : own->time) + (double)cycle * period;
            if (time > range[0] && time < range[1])
                times->items[times->count++] = time;
        }
    }
}
