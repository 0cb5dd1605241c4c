/* Turning some polygons of a geometry into one part of the model. */
#include "fbx/geometry.h"

#include "base/color.h"
#include "base/text.h"
#include "model/rig.h"

/* A corner is compared with this many earlier vertices of its control point, which finds nearly all
 * equal vertices. */
enum { MAX_COMPARED = 8 };
enum { PREFETCH_CORNERS = 32 };
/* What a part, a corner and a morph offset cost, in the units of fbx_spend. */
enum { PART_WORK = 256, CORNER_WORK = 4, MOVE_WORK = 6 };

typedef struct part_maker {
    const fbx_geometry *geometry;
    const fbx_element *normals, *tangents, *binormals, *uvs[2], *colors; /* each may be NULL */
    mesh made;
    /* These two chain the vertices of each control point, and count from 1. */
    uint32_t *last_vertex, *earlier_vertex;
    uint32_t *row_points; /* the control point of each row; see mesh/deformation.h */
    uint32_t row_count;
} part_maker;

static const fbx_element *if_present(const fbx_element *element) {
    return element->mapping ? element : NULL;
}

static size_t find_uv_set(const fbx_geometry *geometry, const char *name, size_t otherwise) {
    for (size_t set = 0; name && geometry->uv_names[set]; set++)
        if (strcmp(geometry->uv_names[set], name) == 0)
            return set;
    return otherwise;
}

static void warn_of_unused_sets(fbx_file *file, const fbx_geometry *geometry,
                                const size_t used_uv_sets[2]) {
    text names = {0};
    for (size_t set = 0; geometry->uv_names[set]; set++)
        if (set != used_uv_sets[0] && set != used_uv_sets[1])
            text_add(&names, ", UV set \"%.64s\"", geometry->uv_names[set]);
    if (geometry->second_color_name)
        text_add(&names, ", colour set \"%.64s\"", geometry->second_color_name);
    if (names.size)
        builder_warn(file->build, "these vertex attributes are ignored: %s", names.bytes + 2);
    text_free(&names);
}

static void choose_elements(fbx_file *file, part_maker *work, const fbx_material *material,
                            const model_material *stated) {
    const fbx_geometry *geometry = work->geometry;
    bool repeats_first_set = material->uv_names[1] && !geometry->uvs[1].mapping;
    size_t sets[2] = {find_uv_set(geometry, material->uv_names[0], 0),
                      find_uv_set(geometry, material->uv_names[1], repeats_first_set ? 0 : 1)};
    warn_of_unused_sets(file, geometry, sets);
    work->uvs[0] = if_present(&geometry->uvs[sets[0]]);
    work->uvs[1] = work->uvs[0] ? if_present(&geometry->uvs[sets[1]]) : NULL;
    work->normals = if_present(&geometry->normals);
    /* Each UV set has its own tangents. Only the binormals tell which way they are mirrored. */
    size_t mapped = sets[stated->roles[VENEER_ROLE_NORMAL_MAP].texture.uv_set];
    if (work->normals && geometry->tangents[mapped].mapping &&
        geometry->binormals[mapped].mapping) {
        work->tangents = &geometry->tangents[mapped];
        work->binormals = &geometry->binormals[mapped];
    }
    /* Beside a colour texture, vertex colours are masks or leftovers, and must not tint it. */
    if (!stated->roles[VENEER_ROLE_BASE_COLOR_MAP].stated)
        work->colors = if_present(&geometry->colors);
}

/* Clears `*ready` if memory runs out. */
static void *allocate_if(bool needed, size_t count, size_t size, bool *ready, veneer_error *error) {
    void *memory = needed && *ready ? memory_try(count, size, error) : NULL;
    *ready = *ready && (memory || !needed);
    return memory;
}

static bool allocate(part_maker *work, size_t count, veneer_error *error) {
    mesh *made = &work->made;
    bool ready = true;
    made->indices = allocate_if(true, count, sizeof *made->indices, &ready, error);
    made->positions = allocate_if(true, count, sizeof *made->positions, &ready, error);
    made->normals = allocate_if(work->normals, count, sizeof *made->normals, &ready, error);
    made->tangents = allocate_if(work->tangents, count, sizeof *made->tangents, &ready, error);
    for (int set = 0; set < 2; set++)
        made->uvs[set] = allocate_if(work->uvs[set], count, sizeof(float[2]), &ready, error);
    made->colors = allocate_if(work->colors, count, sizeof *made->colors, &ready, error);
    made->rows = allocate_if(true, count, sizeof *made->rows, &ready, error);
    work->earlier_vertex = allocate_if(true, count, sizeof(uint32_t), &ready, error);
    work->row_points = allocate_if(true, count, sizeof(uint32_t), &ready, error);
    return ready;
}

/* Exporters write NaN for what they cannot work out. That and a missing value give `otherwise`. */
static inline void fetch(const fbx_geometry *geometry, const fbx_element *element, size_t polygon,
                         size_t corner, size_t width, float otherwise, float *to) {
    size_t index = fbx_value_index(geometry, element, polygon, corner);
    bool usable = index < element->count;
    for (size_t i = 0; usable && i < width; i++) {
        to[i] = (float)element->values.reals[index * width + i];
        usable = isfinite(to[i]);
    }
    for (size_t i = 0; !usable && i < width; i++)
        to[i] = otherwise;
}

/* The value that a later corner will need, or NULL. Blender writes UVs in no useful order, so
 * unless that value is prefetched, each corner waits for a cache miss. */
static const double *value_ahead(const fbx_element *element, size_t corner) {
    size_t ahead = corner + PREFETCH_CORNERS;
    if (element->mapping != FBX_BY_CORNER || ahead >= element->indices.count)
        return NULL;
    size_t index = (size_t)element->indices.integers[ahead];
    return index < element->count ? element->values.reals + index * element->width : NULL;
}

static void fetch_vertex(part_maker *work, size_t polygon, size_t corner, uint32_t vertex) {
    const fbx_geometry *geometry = work->geometry;
    mesh *made = &work->made;
    if (made->normals)
        fetch(geometry, work->normals, polygon, corner, 3, 0, made->normals[vertex]);
    for (int set = 0; set < 2 && made->uvs[set]; set++) {
        __builtin_prefetch(value_ahead(work->uvs[set], corner));
        fetch(geometry, work->uvs[set], polygon, corner, 2, 0, made->uvs[set][vertex]);
    }
    if (made->colors)
        fetch(geometry, work->colors, polygon, corner, 4, 1, made->colors[vertex]);
    if (made->normals && made->tangents) {
        float *tangent = made->tangents[vertex], binormal[3];
        fetch(geometry, work->tangents, polygon, corner, 3, 0, tangent);
        fetch(geometry, work->binormals, polygon, corner, 3, 0, binormal);
        vector unmirrored = vector_cross(vector_load(made->normals[vertex]), vector_load(tangent));
        tangent[3] = vector_dot(unmirrored, vector_load(binormal)) < 0 ? -1 : 1;
    }
}

static inline bool same_values(const void *array, size_t size, size_t a, size_t b) {
    const char *bytes = array;
    return !bytes || memcmp(bytes + a * size, bytes + b * size, size) == 0;
}

static bool same_vertex(const mesh *made, uint32_t a, uint32_t b) {
    return same_values(made->normals, sizeof *made->normals, a, b) &&
           same_values(made->uvs[0], sizeof(float[2]), a, b) &&
           same_values(made->uvs[1], sizeof(float[2]), a, b) &&
           same_values(made->tangents, sizeof *made->tangents, a, b) &&
           same_values(made->colors, sizeof *made->colors, a, b);
}

static uint32_t find_or_add_vertex(part_maker *work, size_t polygon, size_t corner) {
    const fbx_geometry *geometry = work->geometry;
    mesh *made = &work->made;
    uint32_t vertex = made->vertex_count, point = (uint32_t)geometry->corners.integers[corner];
    uint32_t last = work->last_vertex[point], earlier = last;
    fetch_vertex(work, polygon, corner, vertex);
    for (int i = 0; earlier && i < MAX_COMPARED; i++, earlier = work->earlier_vertex[earlier - 1])
        if (same_vertex(made, earlier - 1, vertex))
            return earlier - 1;
    vector position = fbx_vector(geometry->points.reals + 3 * (size_t)point);
    vector_store(vector_add(position, geometry->origin, -1), made->positions[vertex]);
    made->rows[vertex] = last ? made->rows[last - 1] : work->row_count++;
    work->row_points[made->rows[vertex]] = point;
    work->earlier_vertex[vertex] = last;
    work->last_vertex[point] = ++made->vertex_count;
    return vertex;
}

static void decode_colors(mesh *made) {
    for (size_t vertex = 0; made->colors && vertex < made->vertex_count; vertex++) {
        for (int i = 0; i < 4; i++) {
            float encoded = fminf(fmaxf(made->colors[vertex][i], 0), 1);
            made->colors[vertex][i] = i < 3 ? linear_from_srgb(encoded) : encoded;
        }
    }
}

/* Copies the rows of the geometry's deformation that the part uses. */
static bool gather_deformation(fbx_file *file, const part_maker *work, deformation *own) {
    const deformation *whole = &work->geometry->deformed_by;
    veneer_error *error = file->build->error;
    *own = (deformation){.row_count = work->row_count, .target_count = whole->target_count};
    bool done = true;
    own->skin = allocate_if(whole->skin, own->row_count, sizeof *own->skin, &done, error);
    move_list moves = {0};
    for (uint32_t row = 0; done && row < own->row_count; row++) {
        uint32_t point = work->row_points[row];
        if (whole->skin)
            own->skin[row] = whole->skin[point];
        if (!whole->first_move)
            continue;
        uint32_t first = whole->first_move[point], end = whole->first_move[point + 1];
        done = fbx_spend(file, (uint64_t)(end - first) * MOVE_WORK);
        for (uint32_t i = first; done && i < end; i++) {
            morph_move move = whole->moves[i];
            move.row = row;
            done = move_list_add(&moves, &move, error);
        }
    }
    done = done && deformation_set_moves(own, &moves, error);
    free(moves.items);
    return done;
}

static void *shrink(void *array, size_t count, size_t size) {
    void *smaller = array && count ? realloc(array, count * size) : NULL;
    return smaller ? smaller : array;
}

/* The arrays have room for a vertex at every corner. If most of that was needed, the file may not
 * share its control points, so equal vertices are searched for by value. */
static bool compact(mesh *made, size_t corner_count, veneer_error *error) {
    size_t count = made->vertex_count;
    if (count > corner_count / 2)
        return mesh_weld(made, error);
    made->positions = shrink(made->positions, count, sizeof *made->positions);
    made->normals = shrink(made->normals, count, sizeof *made->normals);
    made->tangents = shrink(made->tangents, count, sizeof *made->tangents);
    for (int set = 0; set < 2; set++)
        made->uvs[set] = shrink(made->uvs[set], count, sizeof(float[2]));
    made->colors = shrink(made->colors, count, sizeof *made->colors);
    made->rows = shrink(made->rows, count, sizeof *made->rows);
    return true;
}

static bool finish(fbx_scene *scene, part_maker *work, const uint32_t *sizes, size_t polygon_count,
                   uint32_t material) {
    builder *build = scene->build;
    mesh *made = &work->made;
    const deformation *whole = &work->geometry->deformed_by;
    if (!whole->skin && !whole->target_count) {
        free(made->rows);
        made->rows = NULL;
    }
    decode_colors(made);
    size_t corner_count = made->index_count;
    if (!mesh_cut_polygons(made, sizes, polygon_count, build->error) ||
        !compact(made, corner_count, build->error))
        return false;
    if (!made->rows)
        return builder_add_part(build, made, material, false);
    /* The geometry's weights are the last that were added. */
    size_t first_weight = build->made->weights.count - whole->target_count;
    const float *weights = whole->target_count ? build->made->weights.items + first_weight : NULL;
    deformation own;
    bool done = gather_deformation(scene->file, work, &own) &&
                rig_add_deformed_part(build, made, &own, weights, material);
    deformation_free(&own);
    return done;
}

bool fbx_add_part(fbx_scene *scene, const fbx_geometry *geometry, const uint32_t *polygons,
                  size_t polygon_count, const fbx_material *material, uint32_t *last_vertex) {
    const uint32_t *first_corners = geometry->first_corners;
    part_maker work = {.geometry = geometry, .last_vertex = last_vertex};
    choose_elements(scene->file, &work, material, &scene->build->made->materials[material->index]);
    uint32_t *sizes = memory_try(polygon_count, sizeof *sizes, scene->build->error);
    size_t corner_count = 0;
    for (size_t i = 0; sizes && i < polygon_count; i++)
        corner_count += sizes[i] = first_corners[polygons[i] + 1] - first_corners[polygons[i]];
    bool done = sizes && fbx_spend(scene->file, PART_WORK + CORNER_WORK * corner_count) &&
                allocate(&work, corner_count, scene->build->error);
    for (size_t i = 0; done && i < polygon_count; i++)
        for (size_t corner = first_corners[polygons[i]], k = 0; k < sizes[i]; k++)
            work.made.indices[work.made.index_count++] =
                find_or_add_vertex(&work, polygons[i], corner + k);
    for (uint32_t row = 0; row < work.row_count; row++)
        last_vertex[work.row_points[row]] = 0;
    done = done && finish(scene, &work, sizes, polygon_count, material->index);
    free(sizes);
    free(work.earlier_vertex);
    free(work.row_points);
    mesh_free(&work.made);
    return done || fbx_pass_error(scene->file, geometry->object->record->place);
}
