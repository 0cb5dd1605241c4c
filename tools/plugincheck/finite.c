/* No NaN or infinity on awkward meshes, under awkward lights or at the ends of a range. */
#include "plugincheck/stage.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 4, MAX_NAMED = 3 };

typedef struct scene_part {
    const char *name, *members;
} scene_part;

static const scene_part shapes[] = {
    {"a sphere", "\"mesh\": \"sphere\""},
    {"a plane that faces the eye", "\"mesh\": \"plane\""},
    {"a plane seen from behind", "\"mesh\": \"plane\", \"rotation\": [0, 180, 0]"},
    {"a plane seen at a grazing angle", "\"mesh\": \"plane\", \"rotation\": [-80, 0, 0]"},
    {"a mirrored torus", "\"mesh\": \"torus\", \"rotation\": [60, 0, 0], \"scale\": [-1, 1, 1]"},
    {"a squashed cube", "\"mesh\": \"cube\", \"rotation\": [20, 30, 0], \"scale\": [1, 1, 0.001]"},
};

#define PERSPECTIVE "\"camera\": {\"position\": [0, 0, 12], \"target\": [0, 0, 0], \"fov\": 50},"
#define ORTHOGRAPHIC                                                                               \
    "\"camera\": {\"position\": [0, 0, 12], \"target\": [0, 0, 0], \"ortho_height\": 10},"

static const scene_part every_light = {
    "", PERSPECTIVE "\n  \"lights\": [{\"type\": \"directional\", \"direction\": [-1, -2, -3]},\n"
                    "    {\"type\": \"point\", \"position\": [2, 2, 3], \"intensity\": 9},\n"
                    "    {\"type\": \"spot\", \"position\": [0, 0, 6], \"direction\": [0, 0, -1], "
                    "\"inner_angle\": 30, \"outer_angle\": 30, \"intensity\": 30}],"};

/* With an orthographic camera, these give exact zeros over whole planes that have no maps. */
static const scene_part awkward_lights[] = {
    {", lit from the eye",
     ORTHOGRAPHIC "\"lights\": [{\"type\": \"directional\", \"direction\": [0, 0, -1]}],"},
    {", lit from straight behind",
     ORTHOGRAPHIC "\"lights\": [{\"type\": \"directional\", \"direction\": [0, 0, 1]}],"},
    {", lit along the surface",
     ORTHOGRAPHIC "\"lights\": [{\"type\": \"point\", \"position\": [0, 0, 0]}],"},
    {", in the dark", PERSPECTIVE "\"lights\": [], \"ambient\": [0, 0, 0],"},
};

static bool needs_uvs(const subject *tested, const variant *setting) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (setting->values.is_set[i] && descriptor->params[i].type == VENEER_TEXTURE &&
            !(descriptor->params[i].flags & VENEER_PARAM_NO_UVS))
            return true;
    return false;
}

static const char *object_name(size_t index) {
    return index < COUNT_OF(shapes) ? shapes[index].name
                                    : props_flaw_name((flaw)(index - COUNT_OF(shapes)));
}

/* One object for each shape and then each flaw, in rows. */
static const char *lay_out(subject *tested, bool with_uvs_only, veneer_error *error) {
    const char *nodes = "";
    size_t count = COUNT_OF(shapes) + (with_uvs_only ? FLAW_NO_UVS : FLAW_COUNT);
    for (size_t i = 0; i < count; i++) {
        const char *members = i < COUNT_OF(shapes) ? shapes[i].members : NULL;
        if (!members) {
            const char *file = props_flawed_sheet(&tested->memory, tested->folder,
                                                  (flaw)(i - COUNT_OF(shapes)), error);
            if (!file)
                return NULL;
            members = arena_format(&tested->memory, "\"mesh\": \"%s\"", file);
        }
        int column = (int)i % COLUMNS, row = (int)i / COLUMNS;
        nodes = arena_format(&tested->memory,
                             "%s    {\"name\": \"%s\", %s, \"translation\": [%g, %g, 0]},\n", nodes,
                             object_name(i), members, 2.4 * column - 3.6, 3.6 - 2.4 * row);
    }
    return nodes;
}

/* Says which step and field first hold a NaN at a pixel, and how to see more. It adds nothing if a
 * later pass hides the faulty one there. */
static bool add_origin(subject *tested, int pixel, text *words, veneer_error *error) {
    const veneer_frame frame = stage_frame(VENEER_CHANNEL_COLOR);
    int x = pixel % STAGE_SIDE, y = pixel / STAGE_SIDE;
    veneer_inspection *found = veneer_inspect(tested->scene, &frame, x, y, error);
    if (!found)
        return false;
    if (found->invalid_step)
        text_add(words,
                 "; the first is in `%s`, after the %s step, at --pixel %d,%d --size %d --time %g",
                 found->invalid_field, found->invalid_step, x, y, STAGE_SIDE, frame.time);
    veneer_free_inspection(found);
    return true;
}

/* Names the objects under the white pixels of `invalid`. */
static bool report_objects(subject *tested, const snapshot *invalid, int first_pixel,
                           const char *circumstances, veneer_error *error) {
    static snapshot objects;
    if (!stage_draw(tested, VENEER_CHANNEL_OBJECT_ID, &objects, error))
        return false;
    bool hit[COUNT_OF(shapes) + FLAW_COUNT] = {0};
    for (size_t i = 0; i < STAGE_PIXELS; i++) {
        size_t object = objects.pixels[i][0] - 1u;
        if (invalid->pixels[i][0] && object < COUNT_OF(hit))
            hit[object] = true;
    }
    text names = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(hit); i++)
        if (hit[i] && count++ < MAX_NAMED)
            text_add(&names, "%s %s", count > 1 ? "," : " on", object_name(i));
    if (count > MAX_NAMED)
        text_add(&names, " and %zu more", count - MAX_NAMED);
    text origin = {0};
    bool inspected = add_origin(tested, first_pixel, &origin, error);
    if (inspected)
        report_fault(tested, text_string(&names), "%s: NaN or infinity%s (%s)%s", circumstances,
                     text_string(&names), stage_file(tested), text_string(&origin));
    text_free(&origin);
    text_free(&names);
    return inspected;
}

/* An effect leaves no mark in the `invalid` channel, so its picture is read as floats. */
static bool try_effect(subject *tested, const char *circumstances, veneer_error *error) {
    static float pixels[STAGE_PIXELS * 4];
    const veneer_frame frame = {STAGE_SIDE, STAGE_SIDE, .samples = 1, .time = 0.7, .linear = true};
    if (!veneer_capture(tested->scene, &frame, pixels, error))
        return stage_report_failure(tested, circumstances, error);
    size_t i = 0;
    while (i < COUNT_OF(pixels) && isfinite(pixels[i]))
        i++;
    if (i < COUNT_OF(pixels))
        report_fault(tested, "effect", "%s: NaN or infinity from `effect` at pixel %zu,%zu (%s)",
                     circumstances, i / 4 % STAGE_SIDE, i / 4 / STAGE_SIDE, stage_file(tested));
    return true;
}

static bool try_scene(subject *tested, const variant *setting, scene_part lighting, bool black,
                      veneer_error *error) {
    static snapshot invalid;
    const char *circumstances = arena_format(&tested->memory, "%s%s%s", setting->label,
                                             black ? " to black" : "", lighting.name);
    stage_desc desc = {
        .setting = setting,
        .colours = {UNFLIPPED, UNFLIPPED, black},
        .state = "\"double_sided\": true,",
        .members = lighting.members,
        .nodes = lay_out(tested, needs_uvs(tested, setting), error),
    };
    if (!desc.nodes || !stage_load(tested, &desc, error) ||
        !stage_draw(tested, VENEER_CHANNEL_INVALID, &invalid, error))
        return stage_report_failure(tested, circumstances, error);
    if (tested->opened->is_effect)
        return try_effect(tested, circumstances, error);
    for (int i = 0; i < STAGE_PIXELS; i++)
        if (invalid.pixels[i][0])
            return report_objects(tested, &invalid, i, circumstances, error);
    return true;
}

bool check_finite(subject *tested, veneer_error *error) {
    const char *sky = props_environment(&tested->memory, tested->folder, error);
    bool done = sky;
    for (size_t i = 0; done && i < tested->variants.count; i++) {
        const variant *setting = &tested->variants.items[i];
        done = !setting->drawn || try_scene(tested, setting, every_light, false, error);
        for (size_t n = 0; done && i == 0 && n < COUNT_OF(awkward_lights); n++)
            done = try_scene(tested, setting, awkward_lights[n], false, error);
    }
    const variant *textured = variant_textured(tested);
    if (done && textured != tested->variants.items)
        done = try_scene(tested, textured, every_light, true, error);
    scene_part outdoors = {
        ", in an environment",
        arena_format(&tested->memory, "%s\"environment\": \"%s\",", PERSPECTIVE, sky ? sky : "")};
    return done && try_scene(tested, textured, outdoors, false, error);
}
