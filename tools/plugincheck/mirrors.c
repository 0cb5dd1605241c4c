/* The same shading on mirrored UVs and mirrored nodes.
 *
 * A sheet is drawn, and is then drawn again with two things mirrored that should cancel out. No
 * single pair of things suits every plugin: a pattern that is made from UVs moves when the UVs do,
 * and a matcap does not follow the world. So two pairs are tried, and one match is enough.
 *
 * A pair counts against the plugin only if the same pair does match under a half turn. A half turn
 * moves everything as much as a mirror does, but keeps the handedness. */
#include "plugincheck/stage.h"

enum {
    /* What may be flipped. */
    UVS = 1,       /* with the texels, so that the textures stay in place */
    POSITIONS = 2, /* of the mesh, in its own space */
    NODE = 4,
    WORLD = 8, /* the lights, and in the end the picture */

    TOLERANCE = 4,                    /* out of 255 */
    MAX_DIFFERING = STAGE_PIXELS / 50 /* for edges, as of a toon's bands */
};

typedef struct view {
    snapshot color, normal;
} view;

static const flip mirror = {-1, 1}, half_turn = {-1, -1};

static flip if_among(unsigned flipped, unsigned part, flip signs) {
    return flipped & part ? signs : UNFLIPPED;
}

static bool draw(subject *tested, const variant *setting, unsigned flipped, flip signs, view *seen,
                 veneer_error *error) {
    arena *pool = &tested->memory;
    flip uvs = if_among(flipped, UVS, signs), positions = if_among(flipped, POSITIONS, signs);
    flip node = if_among(flipped, NODE, signs), world = if_among(flipped, WORLD, signs);
    const char *sheet = props_sheet(pool, tested->folder, positions, uvs, error);
    if (!sheet)
        return false;
    stage_desc desc = {
        .setting = setting,
        .colours = {uvs, positions, false},
        .members = arena_format(
            pool,
            "\"camera\": {\"position\": [0, 0, 2], \"target\": [0, 0, 0], \"fov\": 50},\n"
            "  \"lights\": [{\"type\": \"directional\", \"direction\": [%d, %d, -3], "
            "\"intensity\": 0.8},\n    {\"type\": \"point\", \"position\": [%d, %d, 2]}],",
            -world.x, -3 * world.y, -2 * world.x, world.y),
        .nodes =
            arena_format(pool, "{\"mesh\": \"%s\", \"scale\": [%d, %d, 1]}", sheet, node.x, node.y),
    };
    return stage_load(tested, &desc, error) &&
           stage_draw(tested, VENEER_CHANNEL_COLOR, &seen->color, error) &&
           stage_draw(tested, VENEER_CHANNEL_NORMAL, &seen->normal, error);
}

/* How many pixels differ once the second view is flipped back. */
static size_t count_differing(const view *first, const view *second, flip world) {
    size_t count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++) {
        int x = i % STAGE_SIDE, y = i / STAGE_SIDE;
        int other = (world.y < 0 ? STAGE_SIDE - 1 - y : y) * STAGE_SIDE +
                    (world.x < 0 ? STAGE_SIDE - 1 - x : x);
        const int signs[4] = {world.x, world.y, 1, 1};
        bool differs = false, covered = second->normal.pixels[other][3];
        for (int c = 0; c < 4; c++) {
            int normal = second->normal.pixels[other][c];
            normal = signs[c] < 0 && covered ? 255 - normal : normal;
            differs |= abs(first->normal.pixels[i][c] - normal) > TOLERANCE ||
                       abs(first->color.pixels[i][c] - second->color.pixels[other][c]) > TOLERANCE;
        }
        count += differs;
    }
    return count;
}

typedef struct mirror_test {
    unsigned flip_pairs[2];
    const char *where, *advice;
} mirror_test;

static bool try_variant(subject *tested, const variant *setting, const mirror_test *test,
                        veneer_error *error) {
    static view reference, seen;
    if (!draw(tested, setting, 0, UNFLIPPED, &reference, error))
        return false;
    const char *reference_file = stage_file(tested), *differing_file = NULL;
    size_t differing = 0;
    for (size_t i = 0; i < COUNT_OF(test->flip_pairs); i++) {
        unsigned pair = test->flip_pairs[i];
        if (!draw(tested, setting, pair, mirror, &seen, error))
            return false;
        size_t count = count_differing(&reference, &seen, if_among(pair, WORLD, mirror));
        if (count <= MAX_DIFFERING)
            return true;
        const char *file = stage_file(tested);
        if (!draw(tested, setting, pair, half_turn, &seen, error))
            return false;
        if (!differing &&
            count_differing(&reference, &seen, if_among(pair, WORLD, half_turn)) <= MAX_DIFFERING) {
            differing = count;
            differing_file = file;
        }
    }
    if (differing)
        report_fault(tested, test->where,
                     "%s: %zu%% of the pixels differ on %s (%s against %s); %s", setting->label,
                     differing * 100 / STAGE_PIXELS, test->where, differing_file, reference_file,
                     test->advice);
    return true;
}

static bool try_variants(subject *tested, const mirror_test *test, veneer_error *error) {
    /* For an object-space map, a choice may well ask for mirrored UVs to be shaded differently. */
    bool choices = true;
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        choices &= descriptor->params[i].content != VENEER_CONTENT_OBJECT_NORMALS;
    for (size_t i = 0; i < tested->variants.count; i++) {
        const variant *setting = &tested->variants.items[i];
        bool wanted = setting == variant_textured(tested) || (choices && setting->by_choice);
        if (wanted && !try_variant(tested, setting, test, error) &&
            !stage_report_failure(tested, setting->label, error))
            return false;
    }
    return true;
}

bool check_mirrored_uvs(subject *tested, veneer_error *error) {
    if (tested->opened->is_effect)
        return true;
    static const mirror_test test = {
        {UVS, POSITIONS | WORLD},
        "mirrored UVs",
        "the bitangent must follow the handedness sign, as that of s.world_from_tangent does",
    };
    return try_variants(tested, &test, error);
}

bool check_mirrored_nodes(subject *tested, veneer_error *error) {
    if (tested->opened->is_effect)
        return true;
    static const mirror_test test = {
        {POSITIONS | NODE, NODE | WORLD},
        "a mirrored node",
        "a negative scale flips the handedness too, as s.handedness has it",
    };
    return try_variants(tested, &test, error);
}
