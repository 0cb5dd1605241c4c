#include "bake/commands/describe.h"

#include "base/table.h"
#include "cli/json_output.h"
#include "input/json_edit.h"

/* About this many of each, over all the sets. */
enum { SAMPLED_HITS = 2500, SAMPLED_MISSES = 1500 };

static bool texel_missed(const image *misses, int x, int y) {
    float value[4];
    image_get(misses, x, y, value);
    return value[0] > 0.1f; /* above the dither of 8 bits */
}

static void add_ray(const bake_job *job, const set_layout *laid, int x, int y, bool missed,
                    set_job *set) {
    const facet *flat = atlas_owner(&laid->layout, x, y);
    low_point point = {.part = laid->parts[flat->part], .triangle = flat->triangle};
    atlas_weights(&laid->layout, flat, x, y, point.weights);
    sampled_ray *added = ARRAY_PUSH(set->rays);
    added->missed = missed;
    projection_ray_ends(&job->rig, &point, &added->start, &added->surface);
}

void bake_describe_rays(const bake_job *job, const set_layout *laid, const image *misses,
                        set_job *set) {
    const atlas *layout = &laid->layout;
    size_t set_count = job->found.sets.count, missed_count = 0;
    for (int y = 0; y < layout->height; y++)
        for (int x = 0; x < layout->width; x++)
            missed_count += atlas_owner(layout, x, y) && texel_missed(misses, x, y);
    int spacing = (int)ceil(sqrt((double)(layout->covered * set_count + 1) / SAMPLED_HITS));
    size_t miss_stride = missed_count * set_count / SAMPLED_MISSES + 1, misses_seen = 0;
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++) {
            if (!atlas_owner(layout, x, y))
                continue;
            bool missed = missed_count && texel_missed(misses, x, y);
            if (missed ? misses_seen++ % miss_stride == 0
                       : x % spacing == spacing / 2 && y % spacing == spacing / 2)
                add_ray(job, laid, x, y, missed, set);
        }
    }
}

static cJSON *files_json(const bake_job *job) {
    cJSON *files = cJSON_CreateArray();
    for (size_t i = 0; i < job->found.sets.count; i++) {
        const texture_set *set = &job->found.sets.items[i];
        for (bake_map map = 0; job->sets[i].counts.fronts && map < BAKE_MAP_COUNT; map++) {
            if (!job->sets[i].paths[map])
                continue;
            cJSON *file = cJSON_CreateObject();
            json_add_text(file, "path", job->sets[i].paths[map]);
            json_add_text(file, "map", bake_map_names[map]);
            if (set->material)
                json_add_text(file, "material", set->material->name);
            if (set->udim)
                cJSON_AddNumberToObject(file, "tile", set->udim);
            cJSON_AddItemToArray(files, file);
        }
    }
    return files;
}

static cJSON *parts_json(const part_list *lows) {
    cJSON *names = cJSON_CreateArray();
    table seen = {0};
    for (size_t i = 0; i < lows->original_count; i++) {
        const char *name = part_label(&lows->parts.items[i]);
        if (table_put(&seen, name, strlen(name), i) == i)
            cJSON_AddItemToArray(names, json_text(name));
    }
    table_free(&seen);
    return names;
}

/* In the low-poly's own file's space, from which the baker may have moved the origin. */
static cJSON *point_json(const model *low, vector point) {
    float place[3];
    vector_store(point, place);
    for (int axis = 0; low->recentred && axis < 3; axis++)
        place[axis] += low->nodes[0].parent_from_local.rows[axis][3];
    return json_floats(place, 3);
}

void bake_describe(const bake_job *job) {
    cJSON *whole = cJSON_CreateObject();
    cJSON_AddItemToObject(whole, "files", files_json(job));
    cJSON_AddItemToObject(whole, "parts", parts_json(&job->rig.lows));
    cJSON *rays = cJSON_AddArrayToObject(whole, "rays");
    for (const set_job *set = job->sets; set < job->sets + job->found.sets.count; set++) {
        for (size_t i = 0; i < set->rays.count; i++) {
            const sampled_ray *each = &set->rays.items[i];
            cJSON *item = cJSON_CreateObject();
            cJSON_AddItemToObject(item, "start", point_json(job->models[MODEL_LOW], each->start));
            cJSON_AddItemToObject(item, "surface",
                                  point_json(job->models[MODEL_LOW], each->surface));
            cJSON_AddBoolToObject(item, "missed", each->missed);
            cJSON_AddItemToArray(rays, item);
        }
    }
    json_print(whole);
}
