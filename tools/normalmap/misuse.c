/* A small sample of the map is checked first. Only if that looks wrong is the map diagnosed in
 * full, as `map check` would do it. */
#include "normalmap/misuse.h"

#include "normalmap/advice.h"
#include "normalmap/curl.h"
#include "normalmap/survey.h"

#include <string.h>

enum { SAMPLE_COUNT = 1024, MAX_TRIANGLES = 200000 };

static const double MIN_CONFIDENCE = 0.94;

/* Whether much of the mesh faces away from +Z. Where it faces +Z, an object-space map looks like a
 * tangent-space one. */
static bool turns_from_z(const veneer_mesh_data *triangles) {
    size_t seen = 0, turned = 0;
    for (size_t i = 0; i < triangles->vertex_count;
         i += triangles->vertex_count / SAMPLE_COUNT + 1) {
        seen++;
        turned += triangles->normals[3 * i + 2] < 0.3f;
    }
    return turned * 3 > seen;
}

static bool is_wrong_kind(map_kind kind, const veneer_normal_map *use) {
    if (!use->object_space)
        return kind != KIND_TANGENT;
    return kind == KIND_TANGENT ? turns_from_z(&use->mesh) : kind != KIND_OBJECT;
}

static bool is_suspect(const image *picture, const veneer_normal_map *use, survey colors) {
    if (!colors.beyond_doubt)
        return false;
    if (is_wrong_kind(colors.kind, use) || colors.encoding.transfer != TRANSFER_LINEAR ||
        colors.encoding.swizzled)
        return true;
    return !use->object_space && curl_glimpse(picture) * (use->directx_green ? -1 : 1) < -2;
}

static bool is_confirmed(const diagnosis *found, const veneer_normal_map *use) {
    if (is_wrong_kind(found->kind, use) || found->encoding.transfer != TRANSFER_LINEAR ||
        found->encoding.swizzled || found->mix || found->mirrored_back.pixels)
        return true;
    return !use->object_space && found->confidence > MIN_CONFIDENCE &&
           ((found->green == GREEN_DIRECTX) != use->directx_green || found->red_flipped);
}

/* An embedded image's label is its model's path, ": " and its name there. */
static map_origin origin_of(arena *pool, const veneer_normal_map *use) {
    const char *colon = use->embedded ? strrchr(use->label, ':') : NULL;
    if (!colon || colon[1] != ' ')
        return (map_origin){.file = use->label, .mesh = use->model};
    return (map_origin){.file = arena_format(pool, "%.*s", (int)(colon - use->label), use->label),
                        .image = colon + 2};
}

/* Returns false if the fault spoils too little to be a problem. */
static bool warn(const diagnosis *found, const veneer_normal_map *use, veneer_error *warning) {
    map_expectation expected = use->directx_green ? EXPECT_DIRECTX : EXPECT_OPENGL;
    if (use->object_space)
        expected = found->kind == KIND_OBJECT || use->model ? EXPECT_OBJECT : EXPECT_OPENGL;
    arena pool = {0};
    map_origin origin = origin_of(&pool, use);
    advice given = advise(&pool, found, expected, &origin);
    /* The mesh may be one of several that share the map, so faults of the bake are left to `map
     * check`. Those come last. */
    static const char *const of_the_bake[] = {"padding",    "missed_rays", "smoothing",
                                              "wrong_mesh", "seams",       "tangent_basis"};
    const map_problem *first = &given.problems[0];
    bool warns = given.problem_count > 0;
    for (size_t i = 0; warns && i < COUNT_OF(of_the_bake); i++)
        warns = strcmp(first->code, of_the_bake[i]) != 0;
    if (warns) {
        const char *fix = first->fix;
        if (fix == given.command && strcmp(first->code, "opengl_green") == 0)
            fix = "the map is right, so take \"green\": \"directx\" off its texture";
        error_set(warning, VENEER_BAD_INPUT, "%s: %s; %s%s", use->label, first->message,
                  fix == given.command ? "to write a copy that is right, run: " : "", fix);
    }
    arena_free(&pool);
    return warns;
}

/* Returns false if the mesh cannot serve as evidence, or is too large to examine at every load. */
static bool lay_out(const veneer_normal_map *use, atlas *layout) {
    const veneer_mesh_data *lent = &use->mesh;
    mesh borrowed = {.vertex_count = lent->vertex_count,
                     .index_count = lent->index_count,
                     .indices = (uint32_t *)lent->indices,
                     .positions = (float(*)[3])lent->positions,
                     .normals = (float(*)[3])lent->normals,
                     .tangents = (float(*)[4])lent->tangents,
                     .uvs = {(float(*)[2])lent->uvs[use->uv_set]}};
    veneer_error ignored;
    return lent->index_count <= 3 * MAX_TRIANGLES &&
           atlas_build(&(atlas_part){.triangles = &borrowed}, 1, use->image.width,
                       use->image.height, layout, &ignored);
}

bool normalmap_misused(void *unused, const veneer_normal_map *use, veneer_error *warning) {
    (void)unused;
    const image borrowed = image_borrow(&use->image), *picture = &borrowed;
    survey colors = survey_take(picture, NULL, SAMPLE_COUNT);
    if (!is_suspect(picture, use, colors))
        return false;
    atlas layout = {0};
    diagnosis found;
    bool misused =
        diagnose_channels(picture, lay_out(use, &layout) ? &layout : NULL, &found, warning) &&
        found.kind == colors.kind && is_confirmed(&found, use) && warn(&found, use, warning);
    diagnosis_free(&found);
    atlas_free(&layout);
    return misused;
}
