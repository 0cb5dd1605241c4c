/* The formulas are those of the glTF 2.0 specification's appendix C. */
#include "model/clip.h"

#include <cglm/vec4.h>
#include <string.h>

/* Returns the last key at or before the time, or the first key if there is none. */
static size_t key_at(const track *keys, float seconds) {
    size_t low = 0, high = keys->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keys->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

/* cglm's slerp takes the long way round between nearly opposite quaternions. */
static void slerp(const float *from, const float *to, float fraction, float *value) {
    float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float first = 1 - fraction, second = fraction;
    if (fabsf(cosine) < 0.9999f) {
        float angle = acosf(fabsf(cosine));
        first = sinf(first * angle);
        second = sinf(second * angle);
    }
    for (int i = 0; i < 4; i++)
        value[i] = first * from[i] + copysignf(second, cosine) * to[i];
}

/* A sampled quaternion may not have unit length. */
static void sample(const track *keys, float seconds, bool is_rotation, float *value) {
    size_t key = key_at(keys, seconds), width = keys->width;
    bool cubic = keys->kind == INTERPOLATE_CUBIC;
    const float *from = keys->values + (cubic ? 3 * key + 1 : key) * width;
    if (keys->kind == INTERPOLATE_STEP || key + 1 == keys->key_count ||
        seconds <= keys->times[key]) {
        memcpy(value, from, width * sizeof *value);
        return;
    }
    float span = keys->times[key + 1] - keys->times[key], t = (seconds - keys->times[key]) / span;
    if (cubic) {
        const float *out = from + width, *in = out + width, *to = in + width;
        float eased = t * t * (3 - 2 * t);
        for (size_t i = 0; i < width; i++)
            value[i] = (1 - eased) * from[i] + eased * to[i] +
                       span * t * (1 - t) * ((1 - t) * out[i] - t * in[i]);
    } else if (is_rotation) {
        slerp(from, from + width, t, value);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] = (1 - t) * from[i] + t * from[width + i];
    }
}

void clip_sample(const model_clip *clip, float seconds, affine *parent_from_local, float *weights) {
    for (const node_tracks *each = clip->nodes; each < clip->nodes + clip->node_count; each++) {
        vec4 parts[NODE_TRACK_COUNT] = {0};
        for (int i = 0; i < NODE_TRACK_COUNT; i++)
            sample(&each->parts[i], seconds, i == TRACK_ROTATION, parts[i]);
        if (glm_vec4_eq(parts[TRACK_ROTATION], 0))
            parts[TRACK_ROTATION][3] = 1;
        parent_from_local[each->node] =
            affine_compose(parts[TRACK_TRANSLATION], parts[TRACK_ROTATION], parts[TRACK_SCALE]);
    }
    for (uint32_t i = 0; i < clip->weight_count; i++)
        sample(&clip->weights[i].keys, seconds, false, weights + clip->weights[i].first_weight);
}
