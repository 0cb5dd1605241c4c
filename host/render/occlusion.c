#include "render/occlusion.h"

#include "render/bounce.h"
#include "render/receivers.h"
#include "render/screen_pass.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

/* Makes the target as large as the receivers, rounded up to a multiple. */
static bool ensure_size(const frame *current, gpu_target *target, int multiple,
                        veneer_error *error) {
    const gpu_target_desc *size = &receivers_targets(current)->receivers.desc;
    const gpu_target_desc desc = {(size->width + multiple - 1) / multiple * multiple,
                                  (size->height + multiple - 1) / multiple * multiple,
                                  .format = GPU_RGBA32UI};
    return gpu_target_ensure(target, &desc, error);
}

/* The four receivers of each 2 by 2 square take different groups of directions, and are then
 * averaged. Returns the target that holds the result. */
static const gpu_target *trace_interleaved(const frame *current, veneer_error *error) {
    occlusion_targets *own = receivers_targets(current);
    gpu_target *quarters = &own->traced[0], *averaged = &own->traced[1];
    if (!ensure_size(current, quarters, 2, error) || !ensure_size(current, averaged, 1, error))
        return NULL;
    int width = quarters->desc.width / 2, height = quarters->desc.height / 2;
    for (int group = 0; group < SKY_GROUPS; group++) {
        int column = group % 2, row = group / 2, left = column * width, bottom = row * height;
        const screen_pass trace = {
            .program = PROGRAM_OCCLUSION_TRACE,
            .target = quarters,
            .viewport = (int[]){left, bottom, width, height},
            .inputs = {{"vn_receivers", .texture = own->receivers.color},
                       {"vn_sky_atlas", .texture = sky_views_atlas(current)}},
            .params = {SCREEN_FLOAT("vn_first_tile", group * SKY_GROUP_VIEWS),
                       {"vn_first_receiver", (float[]){(float)column, (float)row}, 2},
                       {"vn_quarter_corner", (float[]){(float)left, (float)bottom}, 2}},
        };
        sky_views_bind(current, group, 1);
        if (!screen_pass_run(current, &trace, error))
            return NULL;
    }
    const screen_pass average = {
        .program = PROGRAM_OCCLUSION_AVERAGE,
        .target = averaged,
        .inputs = {{"vn_receivers", .texture = own->receivers.color},
                   {"vn_traced", .texture = quarters->color}},
    };
    return screen_pass_run(current, &average, error) ? averaged : NULL;
}

/* Each set's directions join a running mean. Tone mapping each set's own noisy result instead would
 * darken the picture. Returns the target that holds the mean. */
static const gpu_target *trace_further(const frame *current, veneer_error *error) {
    occlusion_targets *own = receivers_targets(current);
    gpu_target *mean = &own->traced[current->set % 2], *before = &own->traced[1 - current->set % 2];
    if (!ensure_size(current, before, 1, error) || !ensure_size(current, mean, 1, error))
        return NULL;
    const float jitter[] = {2 * current->jitter[0] / (float)current->drawn.width,
                            2 * current->jitter[1] / (float)current->drawn.height};
    const screen_pass refine = {
        .program = PROGRAM_OCCLUSION_REFINE,
        .target = mean,
        .inputs = {{"vn_receivers", .texture = own->receivers.color},
                   {"vn_sky_atlas", .texture = sky_views_atlas(current)},
                   {"vn_bounce_texels", .texture = bounce_texels(current)},
                   {"vn_mean_so_far", .texture = before->color}},
        .params = {SCREEN_FLOAT("vn_share", 1 / (float)current->set), {"vn_jitter", jitter, 2}},
    };
    sky_views_bind(current, 0, 1);
    return screen_pass_run(current, &refine, error) ? mean : NULL;
}

/* The parameters of screen/occlusion_blur.frag. */
typedef struct blur_settings {
    float radius; /* as a part of the picture's size */
    float first_angle, tap_pairs, max_step;
} blur_settings;

static blur_settings blur_for_set(const frame *current) {
    if (!frame_is_refining(current))
        return (blur_settings){
            .radius = 1.0f / 40, .first_angle = 0.3f, .tap_pairs = 4, .max_step = 0.12f};
    /* Each set takes a few different taps, and the steps shrink as directions are added. */
    float set = (float)current->set;
    return (blur_settings){.radius = (0.3f + 0.7f * fmodf(set * 0.618034f, 1)) / 50,
                           .first_angle = set * 1.1f,
                           .tap_pairs = 2,
                           .max_step = 0.3f / sqrtf(set)};
}

static bool blur(const frame *current, const gpu_target *traced, veneer_error *error) {
    occlusion_targets *own = receivers_targets(current);
    float side = sqrtf((float)own->receivers.desc.width * (float)own->receivers.desc.height);
    blur_settings settings = blur_for_set(current);
    const screen_pass blurring = {
        .program = PROGRAM_OCCLUSION_BLUR,
        .target = &own->blurred,
        .inputs = {{"vn_receivers", .texture = own->receivers.color},
                   {"vn_unblurred", .texture = traced->color}},
        .params = {SCREEN_FLOAT("vn_radius", settings.radius * side),
                   SCREEN_FLOAT("vn_first_angle", settings.first_angle),
                   SCREEN_FLOAT("vn_tap_pairs", settings.tap_pairs),
                   SCREEN_FLOAT("vn_max_step", settings.max_step),
                   SCREEN_FLOAT("vn_blurs_bounce", frame_is_refining(current))},
    };
    return ensure_size(current, &own->blurred, 1, error) &&
           screen_pass_run(current, &blurring, error);
}

bool occlusion_draw(const frame *current, veneer_error *error) {
    bool refining = frame_is_refining(current);
    if ((refining && !bounce_draw(current, error)) ||
        !sky_views_draw(current, current->set, error) || !receivers_complete(current, error))
        return false;
    const gpu_target *traced =
        refining ? trace_further(current, error) : trace_interleaved(current, error);
    return traced && blur(current, traced, error);
}

void occlusion_bind(const frame *current) {
    gpu_texture_bind(UNIT_OCCLUSION, receivers_targets(current)->blurred.color,
                     samplers_exact(&current->shared->samplers));
}
