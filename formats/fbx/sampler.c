/* Sampling a function of time into a linear track. The track has a key wherever one of the
 * function's curves has. A span between keys is halved until a straight line fits it. */
#include "fbx/animation.h"

#include "model/rig.h"

/* The error that is allowed, as a fraction of how far the value moves in the whole clip. For a
 * rotation it is in the units of a quaternion, where 1e-4 is about a hundredth of a degree. */
static const double TOLERANCE = 1e-4;
/* A span is not halved once it is this short, in seconds. */
static const double SHORTEST_SPAN = 1.0 / 480;
/* The value just before or after a jump is taken this far from it, in seconds. */
static const double INSTANT = 1e-9;
/* Where a span is tested. These are far from simple fractions, where whole turns would hide. */
static const double PROBES[] = {0.381966, 0.707107};

typedef struct sample {
    double time, value[4];
} sample;

typedef struct sampler {
    fbx_file *file;
    const fbx_signal *signal;
    double start;
    double movement; /* the furthest that the value has been seen from its first */
    double first_value[4];
    ARRAY(float) times, values;
} sampler;

static double distance(const sampler *work, const double *a, const double *b) {
    double apart = 0, opposite = 0;
    for (uint32_t i = 0; i < work->signal->width; i++) {
        apart += (a[i] - b[i]) * (a[i] - b[i]);
        opposite += (a[i] + b[i]) * (a[i] + b[i]);
    }
    /* A quaternion and its opposite are the same rotation. */
    return sqrt(work->signal->width == 4 && opposite < apart ? opposite : apart);
}

static sample evaluate(sampler *work, double time) {
    sample made = {.time = time};
    if (fbx_spend(work->file, work->signal->work))
        work->signal->evaluate(work->signal->source, time, made.value);
    work->movement = fmax(work->movement, distance(work, made.value, work->first_value));
    return made;
}

static bool is_near(const sampler *work, const double *a, const double *b) {
    const double zero[4] = {0}, float_precision = 1e-7;
    double allowed = work->signal->width == 4
                         ? TOLERANCE
                         : TOLERANCE * work->movement + float_precision * distance(work, a, zero);
    return !(distance(work, a, b) > allowed);
}

/* As the model will when it plays the track. */
static void interpolate(const sampler *work, const double *from, const double *to, double fraction,
                        double value[4]) {
    for (int i = 0; i < 4; i++)
        value[i] = from[i] + (to[i] - from[i]) * fraction;
    if (work->signal->width < 4)
        return;
    fbx_quaternion rotation =
        fbx_quaternion_slerp((fbx_quaternion){fbx_vector(from), from[3]},
                             (fbx_quaternion){fbx_vector(to), to[3]}, fraction);
    memcpy(value, (double[4]){rotation.axis.x, rotation.axis.y, rotation.axis.z, rotation.w},
           sizeof(double[4]));
}

static void add_key(sampler *work, float time, const double *value) {
    veneer_error *error = work->file->build->error;
    if (work->file->failed)
        return;
    if (!ARRAY_RESERVE(work->times, 1, error) || !ARRAY_RESERVE(work->values, 4, error)) {
        fbx_pass_error(work->file, NULL);
        return;
    }
    /* The key after a jump is one float later than its time, so it may pass the next key's. */
    size_t count = work->times.count++;
    work->times.items[count] = count ? fmaxf(time, work->times.items[count - 1]) : time;
    for (uint32_t i = 0; i < work->signal->width; i++)
        work->values.items[work->values.count++] = (float)value[i];
}

static bool is_straight(sampler *work, const sample *from, const sample *to) {
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        sample exact = evaluate(work, from->time + (to->time - from->time) * PROBES[i]);
        double value[4];
        interpolate(work, from->value, to->value, PROBES[i], value);
        if (!is_near(work, exact.value, value))
            return false;
    }
    return true;
}

/* Adds the keys that are needed between two samples. */
static void subdivide(sampler *work, const sample *from, const sample *to) {
    if (work->file->failed || to->time - from->time <= SHORTEST_SPAN || is_straight(work, from, to))
        return;
    sample middle = evaluate(work, (from->time + to->time) / 2);
    if (middle.time <= from->time || middle.time >= to->time)
        return;
    subdivide(work, from, &middle);
    add_key(work, (float)(middle.time - work->start), middle.value);
    subdivide(work, &middle, to);
}

static void add_keys(sampler *work, const sample *samples, size_t count, bool may_jump) {
    sample previous = samples[0];
    for (size_t i = 0; i < count; i++) {
        const sample *own = &samples[i];
        float time = (float)(own->time - work->start);
        if (i > 0) {
            sample before = may_jump ? evaluate(work, own->time - INSTANT) : *own;
            subdivide(work, &previous, &before);
            if (!is_near(work, before.value, own->value))
                add_key(work, time, before.value);
        }
        add_key(work, time, own->value);
        previous = may_jump && i + 1 < count ? evaluate(work, own->time + INSTANT) : *own;
        if (!is_near(work, previous.value, own->value))
            add_key(work, nextafterf(time, INFINITY), previous.value);
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The ends of the range and the times of the keys within it, in order, and each once. */
static fbx_time_list list_times(fbx_file *file, const fbx_signal *signal, const double range[2]) {
    fbx_time_list times = {0};
    *ARRAY_PUSH(times) = range[0];
    if (!signal->curves.count)
        return times;
    *ARRAY_PUSH(times) = range[1];
    for (size_t i = 0; i < signal->curves.count; i++)
        fbx_curve_list_times(file, signal->curves.items[i], range, &times);
    qsort(times.items, times.count, sizeof(double), compare_times);
    size_t distinct = 1;
    for (size_t i = 1; i < times.count; i++)
        if (times.items[i] > times.items[distinct - 1])
            times.items[distinct++] = times.items[i];
    times.count = distinct;
    return times;
}

static bool keep_track(const sampler *work, track *made) {
    builder *build = work->file->build;
    uint32_t width = work->signal->width;
    size_t count = work->movement > 0 ? work->times.count : 1;
    if (count > UINT32_MAX)
        return fail(build->error, "a track needs more than %u keys", UINT32_MAX);
    *made = (track){.times = rig_keep(build, work->times.items, count, sizeof(float)),
                    .values = rig_keep(build, work->values.items, count * width, sizeof(float)),
                    .key_count = (uint32_t)count,
                    .width = width};
    return made->times && made->values && rig_check_track(made, build->error);
}

bool fbx_sample_signal(fbx_file *file, const fbx_signal *signal, const double range[2],
                       track *made) {
    enum { TRACK_WORK = 16 };
    sampler work = {.file = file, .signal = signal, .start = range[0]};
    fbx_time_list times = list_times(file, signal, range);
    sample *samples = fbx_spend(file, TRACK_WORK + times.count)
                          ? memory_try(times.count, sizeof *samples, file->build->error)
                          : NULL;
    if (samples) {
        signal->evaluate(signal->source, range[0], work.first_value);
        for (size_t i = 0; i < times.count; i++)
            samples[i] = evaluate(&work, times.items[i]);
        bool may_jump = false;
        for (size_t i = 0; i < signal->curves.count; i++)
            may_jump |= fbx_curve_jumps(signal->curves.items[i]);
        add_keys(&work, samples, times.count, may_jump);
    }
    bool done = samples && !file->failed && keep_track(&work, made);
    free(times.items);
    free(samples);
    free(work.times.items);
    free(work.values.items);
    return done || fbx_pass_error(file, NULL);
}
