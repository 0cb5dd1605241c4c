#include "bake/commands/files.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/text.h"

#include <ctype.h>

enum { LONGEST_MATERIAL_NAME = 100 };

static const char UDIM_TOKEN[] = "<UDIM>";

/* Each of the low-poly's materials as a part of a file's name. A material whose name is empty, or
 * is an earlier one's in any letter case, gets its number too. */
static const char **name_materials(arena *pool, const model *low) {
    const char **names = (const char **)arena_take(pool, low->material_count, sizeof *names);
    table taken = {0};
    for (uint32_t i = 0; i < low->material_count; i++) {
        char plain[LONGEST_MATERIAL_NAME + 1] = "", folded[LONGEST_MATERIAL_NAME];
        size_t length = strnlen(low->materials[i].name, LONGEST_MATERIAL_NAME);
        for (size_t at = 0; at < length; at++) {
            unsigned char letter = (unsigned char)low->materials[i].name[at];
            plain[at] = (char)(isalnum(letter) || letter & 0x80 || letter == '-' ? letter : '_');
            folded[at] = (char)tolower((unsigned char)plain[at]);
        }
        bool is_distinct = length && table_put(&taken, folded, length, i) == i;
        names[i] = is_distinct ? arena_format(pool, "_%s", plain)
                               : arena_format(pool, "_%s%s%u", plain, length ? "." : "", i);
    }
    table_free(&taken);
    return names;
}

/* Puts `middle` and the tile's number, if there is one, into the pattern's file name. */
static const char *fill_pattern(arena *pool, const char *pattern, const char *middle, int udim) {
    const char *file = path_name(pattern), *token = strstr(file, UDIM_TOKEN);
    const char *extension = strrchr(file, '.') ? strrchr(file, '.') : strchr(file, '\0');
    const char *split = token ? token - (token > file && strchr("._", token[-1])) : extension;
    const char *stem = arena_format(pool, "%.*s%s", (int)(split - pattern), pattern, middle);
    if (token)
        return arena_format(pool, "%s%.*s%d%s", stem, (int)(token - split), split, udim,
                            token + strlen(UDIM_TOKEN));
    return udim ? arena_format(pool, "%s.%d%s", stem, udim, extension)
                : arena_format(pool, "%s%s", stem, extension);
}

static bool plan_file(const bake_request *request, const char *path, veneer_error *error) {
    if (strcmp(path, request->output) == 0)
        return output_plan(path, OUTPUT_MAP, error);
    if (output_is_stream(request->output))
        return fail(error, "-o %s: takes one image, and this bake makes several", request->output);
    return output_plan(path, OUTPUT_MADE_UP, error);
}

bool bake_files_plan(bake_job *job, veneer_error *error) {
    const bake_request *request = &job->request;
    arena *pool = &job->memory;
    const char *pattern = request->output;
    if (request->in_folder) {
        if (!output_plan_folder(pattern, error))
            return false;
        pattern =
            arena_format(pool, "%s%s%s.png", pattern, text_has_suffix(pattern, "/") ? "" : "/",
                         path_stem(pool, request->low));
    }
    size_t map_count = 0;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        map_count += request->bake.wanted[map];
    bool names_map = map_count > 1 || request->in_folder;
    const model *low = job->models[MODEL_LOW];
    const char **materials = name_materials(pool, low);
    for (size_t i = 0; i < job->found.sets.count; i++) {
        const texture_set *set = &job->found.sets.items[i];
        const char *material = set->material ? materials[set->material - low->materials] : "";
        for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
            if (!request->bake.wanted[map])
                continue;
            const char *middle =
                names_map ? arena_format(pool, "%s_%s", material, bake_map_names[map]) : material;
            job->sets[i].paths[map] = fill_pattern(pool, pattern, middle, set->udim);
            if (!plan_file(request, job->sets[i].paths[map], error))
                return false;
        }
    }
    return true;
}

static image_content content_of(bake_map map) {
    switch (map) {
    case BAKE_NORMAL:
    case BAKE_BENT:
        return IMAGE_TANGENT_NORMALS;
    case BAKE_OBJECT:
        return IMAGE_OBJECT_NORMALS;
    case BAKE_COLOR:
    case BAKE_EMISSIVE:
        return IMAGE_COLOR;
    default:
        return IMAGE_DATA;
    }
}

typedef struct staging {
    const set_job *set;
    const bake_result *result;
    int bits;
    bool failed[BAKE_MAP_COUNT];
    veneer_error errors[BAKE_MAP_COUNT];
} staging;

static void stage_map(void *shared, size_t map) {
    staging *work = shared;
    const char *path = work->set->paths[map];
    const image *picture = &work->result->maps[map];
    work->failed[map] = path && !output_stage_with_bits(path, picture, content_of((bake_map)map),
                                                        picture->type == IMAGE_U8 ? 8 : work->bits,
                                                        &work->errors[map]);
}

bool bake_files_stage(const bake_job *job, const set_job *set, const bake_result *result,
                      veneer_error *error) {
    staging work = {.set = set, .result = result, .bits = job->request.bits};
    parallel_for(BAKE_MAP_COUNT, stage_map, &work);
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        if (work.failed[map]) {
            *error = work.errors[map];
            return false;
        }
    }
    return true;
}
