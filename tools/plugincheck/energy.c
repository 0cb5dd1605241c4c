/* A material should reflect no more light than it receives: the "white furnace" test.
 *
 * A sphere is lit equally from all sides, with a radiance of 1. Its mean radiance, seen from any
 * side, is then the share of the light that it reflects. */
#include "plugincheck/stage.h"
#include "plugincheck/verdict.h"

#include <math.h>

/* A sphere has every normal, so a few lights stand in well for the whole sky. */
enum { LIGHT_COUNT = 24 };
static const double GOLDEN_ANGLE_RADIANS = 2.39996323;
/* This leaves room for highlights that are smaller than a pixel, and for the usual approximations
 * of real-time shading. */
static const double MAX_REFLECTED = 1.1;

#define FURNACE                                                                                    \
    "\"camera\": {\"position\": [0, 0, 5], \"target\": [0, 0, 0], \"ortho_height\": 2},\n"         \
    "  \"background\": [0, 0, 0], "

/* A white diffuse surface gives back the colour of a light that faces it. The cosine's mean over
 * all directions is a quarter, so the lights' intensities add up to 4. */
static const char *lights_all_around(arena *pool) {
    const char *lights = "";
    for (int i = 0; i < LIGHT_COUNT; i++) {
        double z = 1 - (2 * i + 1.0) / LIGHT_COUNT, radius = sqrt(1 - z * z);
        double angle = i * GOLDEN_ANGLE_RADIANS;
        lights = arena_format(
            pool,
            "%s    {\"type\": \"directional\", \"direction\": [%f, %f, %f], \"intensity\": %f},\n",
            lights, radius * cos(angle), radius * sin(angle), z, 4.0 / LIGHT_COUNT);
    }
    return arena_format(pool, FURNACE "\"ambient\": [0, 0, 0], \"lights\": [\n%s],", lights);
}

/* The sphere's mean linear colour. The `finite` check reports NaN, so those pixels are left out. */
static bool measure(subject *tested, const variant *setting, const char *lighting, double mean[3],
                    veneer_error *error) {
    static float pixels[STAGE_PIXELS][4];
    const stage_desc desc = {.setting = setting,
                             .colours = {UNFLIPPED, UNFLIPPED, false},
                             .members = lighting,
                             .nodes = "{\"mesh\": \"sphere\"}"};
    const veneer_frame frame = {STAGE_SIDE, STAGE_SIDE, .samples = 1, .linear = true};
    if (!stage_load(tested, &desc, error) || !veneer_capture(tested->scene, &frame, pixels, error))
        return false;
    double sums[3] = {0}, count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++) {
        int column = i % STAGE_SIDE, row = i / STAGE_SIDE;
        bool on_sphere = hypot(2 * column + 1 - STAGE_SIDE, 2 * row + 1 - STAGE_SIDE) < STAGE_SIDE;
        if (!on_sphere || !isfinite(pixels[i][0] + pixels[i][1] + pixels[i][2]))
            continue;
        for (int c = 0; c < 3; c++)
            sums[c] += pixels[i][c];
        count++;
    }
    for (int c = 0; c < 3; c++)
        mean[c] = sums[c] / fmax(count, 1);
    return true;
}

static void warn_if_too_bright(subject *tested, const variant *setting, const char *source,
                               const double lit[3], const double dark[3]) {
    double reflected = fmax(lit[0] - dark[0], fmax(lit[1] - dark[1], lit[2] - dark[2]));
    if (reflected <= MAX_REFLECTED)
        return;
    print_verdict(WARNING, tested->check_name,
                  arena_format(&tested->memory,
                               "%s: it reflects more light than it receives, %.0f%% of %s (%s)",
                               setting->label, 100 * reflected, source, stage_file(tested)));
    tested->warned = true;
}

static bool try_setting(subject *tested, const variant *setting, veneer_error *error) {
    const struct {
        const char *source, *lighting;
    } furnaces[] = {
        {"the direct light", lights_all_around(&tested->memory)},
        {"the ambient light", FURNACE "\"ambient\": [1, 1, 1], \"lights\": [],"},
    };
    /* What it gives in the dark is its own light, and no reflection. */
    double dark[3], lit[3];
    if (!measure(tested, setting, FURNACE "\"ambient\": [0, 0, 0], \"lights\": [],", dark, error))
        return stage_report_failure(tested, setting->label, error);
    for (size_t i = 0; i < COUNT_OF(furnaces); i++) {
        if (!measure(tested, setting, furnaces[i].lighting, lit, error))
            return stage_report_failure(tested, setting->label, error);
        warn_if_too_bright(tested, setting, furnaces[i].source, lit, dark);
    }
    return true;
}

/* The end of a parameter's range may well be meant to exaggerate, so only the defaults count. */
bool check_energy(subject *tested, veneer_error *error) {
    return tested->opened->is_effect || try_setting(tested, tested->variants.items, error);
}
