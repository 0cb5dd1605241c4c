#include "ply/elements.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

enum { X, Y, Z, NX, NY, NZ, U, V, RED, GREEN, BLUE, ALPHA, TEXTURE, CORNERS, CORNER_UVS, UNKNOWN };

static const char *const meanings[UNKNOWN][4] = {
    [X] = {"x"},
    [Y] = {"y"},
    [Z] = {"z"},
    [NX] = {"nx", "normal_x"},
    [NY] = {"ny", "normal_y"},
    [NZ] = {"nz", "normal_z"},
    [U] = {"s", "u", "texture_u", "texture_s"},
    [V] = {"t", "v", "texture_v", "texture_t"},
    [RED] = {"red", "r", "diffuse_red"},
    [GREEN] = {"green", "g", "diffuse_green"},
    [BLUE] = {"blue", "b", "diffuse_blue"},
    [ALPHA] = {"alpha", "a", "diffuse_alpha"},
    [TEXTURE] = {"texnumber"},
    [CORNERS] = {"vertex_indices", "vertex_index"},
    [CORNER_UVS] = {"texcoord"},
};

/* Reads the items of one element. */
typedef struct reader {
    ply_file *file;
    ply_elements *read;
    uint8_t *meaning_of;              /* each property */
    const ply_type *type_of[UNKNOWN]; /* or NULL if no property has that meaning */
    /* Of the latest item. A vertex's custom attributes have the meanings after UNKNOWN. */
    double values[UNKNOWN + 1 + MESH_MAX_CUSTOM];
    bulk lists[2]; /* its CORNERS and CORNER_UVS, as doubles */
} reader;

static uint8_t meaning_of(const ply_property *property) {
    bool is_list = property->length_type != NULL;
    for (int meaning = is_list ? CORNERS : X; meaning < (is_list ? UNKNOWN : CORNERS); meaning++)
        for (int i = 0; i < 4 && meanings[meaning][i]; i++)
            if (text_same_letters(property->name, meanings[meaning][i]))
                return (uint8_t)meaning;
    return UNKNOWN;
}

static bool has(const reader *from, int first, int last) {
    bool all = true;
    for (int meaning = first; meaning <= last; meaning++)
        all &= from->type_of[meaning] != NULL;
    return all;
}

static void *push(const reader *from, bulk *array, size_t size) {
    void *item = bulk_push(array, size);
    if (!item)
        error_set(from->file->build->error, VENEER_SYSTEM_FAULT,
                  "%s: out of memory for its geometry", from->file->build->path);
    return item;
}

static bool read_item(reader *from) {
    const ply_element *element = from->file->element;
    from->lists[0].count = from->lists[1].count = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        int meaning = from->meaning_of[i];
        size_t length = 1;
        if (property->length_type && !ply_read_length(from->file, property, &length))
            return false;
        for (size_t k = 0; k < length; k++) {
            double *value = meaning == CORNERS || meaning == CORNER_UVS
                                ? push(from, &from->lists[meaning - CORNERS], sizeof *value)
                                : &from->values[meaning];
            if (!value || !ply_read_value(from->file, property->type, value))
                return false;
        }
    }
    return true;
}

/* Zeros unless all are finite. */
static void store(const double *values, int count, float *to) {
    bool finite = true;
    for (int i = 0; i < count; i++)
        finite &= fabs(values[i]) <= FLT_MAX;
    for (int i = 0; i < count; i++)
        to[i] = finite ? (float)values[i] : 0;
}

/* Floats run to 1, 16-bit integers to 65,535 and other integers to 255. */
static void store_color(const reader *from, float color[4]) {
    for (int i = 0; i < 4; i++) {
        const ply_type *type = from->type_of[RED + i];
        double full = !type || type->is_float               ? 1
                      : type->size == 2 && !type->is_signed ? 65535
                                                            : 255;
        color[i] = type ? (float)fmin(fmax(from->values[RED + i] / full, 0), 255) : 1;
    }
}

static bool allocate_vertices(const reader *from, mesh *made, size_t count) {
    veneer_error *error = from->file->build->error;
    made->vertex_count = (uint32_t)count;
    return (made->positions = memory_try(count, sizeof(float[3]), error)) &&
           (!has(from, NX, NZ) || (made->normals = memory_try(count, sizeof(float[3]), error))) &&
           (!has(from, U, V) || (made->uvs[0] = memory_try(count, sizeof(float[2]), error))) &&
           (!has(from, RED, BLUE) || (made->colors = memory_try(count, sizeof(float[4]), error))) &&
           (!made->custom_count ||
            (made->custom = memory_try(count, made->custom_count * sizeof(float), error)));
}

/* Numbers with no standard meaning are kept for materials to read. */
static void find_custom_properties(reader *from, mesh *made) {
    arena *memory = &from->file->build->made->memory;
    made->custom_names = arena_take(memory, MESH_MAX_CUSTOM, sizeof(char *));
    const ply_element *element = from->file->element;
    text names = {0};
    for (size_t i = 0; i < element->properties.count; i++) {
        int meaning = from->meaning_of[i];
        bool is_read = meaning <= Z || (meaning <= NZ  ? has(from, NX, NZ)
                                        : meaning <= V ? has(from, U, V)
                                                       : meaning <= ALPHA && has(from, RED, BLUE));
        const ply_property *property = &element->properties.items[i];
        if (!is_read && !property->length_type && made->custom_count < MESH_MAX_CUSTOM) {
            from->meaning_of[i] = (uint8_t)(UNKNOWN + 1 + made->custom_count);
            made->custom_names[made->custom_count++] = arena_string(memory, property->name);
        } else if (!is_read) {
            text_add(&names, "%s%.40s", names.size ? ", " : "", property->name);
        }
    }
    if (names.size)
        builder_warn(from->file->build, "these vertex attributes are ignored: %.400s",
                     text_string(&names));
    text_free(&names);
}

static bool read_vertices(reader *from) {
    ply_file *file = from->file;
    mesh *made = &from->read->vertices;
    size_t count = file->element->count;
    if (!has(from, X, Z))
        return ply_fail(file, "expected the properties x, y and z");
    if (count > (size_t)(file->end - file->at) / file->element->properties.count)
        return ply_fail(file, "the file is cut off: it is too short for %zu vertices", count);
    find_custom_properties(from, made);
    double(*positions)[3] = memory_try(count, sizeof *positions, file->build->error);
    bool done = (positions && allocate_vertices(from, made, count)) ||
                fail_within(file->build->error, "%s", file->build->path);
    extent bounds = EXTENT_EMPTY;
    for (size_t i = 0; done && i < count; i++) {
        file->item = i;
        done = read_item(from);
        for (int axis = 0; done && axis < 3; axis++)
            done = fabs(from->values[axis]) <= FLT_MAX ||
                   ply_fail(file, "its position is not a finite number");
        extent_include(&bounds, memcpy(positions[i], from->values, sizeof *positions));
        if (made->normals)
            store(from->values + NX, 3, made->normals[i]);
        if (made->uvs[0])
            store(from->values + U, 2, made->uvs[0][i]);
        if (made->colors)
            store_color(from, made->colors[i]);
        for (size_t k = 0; k < made->custom_count; k++)
            store(from->values + UNKNOWN + 1 + k, 1, &made->custom[i * made->custom_count + k]);
    }
    extent_is_far(&bounds, from->read->origin);
    for (size_t i = 0; done && i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            made->positions[i][axis] = (float)(positions[i][axis] - from->read->origin[axis]);
    free(positions);
    return done;
}

/* As the header has it: faces may come before the vertices. */
static size_t count_of(const ply_file *file, const char *element) {
    for (size_t i = 0; i < file->elements.count; i++)
        if (text_same_letters(file->elements.items[i].name, element))
            return file->elements.items[i].count;
    return 0;
}

static bool add_polygon(reader *from, const double *corners, size_t size, size_t vertex_count) {
    for (size_t i = 0; i < size; i++) {
        if (!(corners[i] >= 0 && corners[i] < (double)vertex_count))
            return ply_fail(from->file, "vertex %.12g is out of range: there are %zu", corners[i],
                            vertex_count);
        uint32_t *corner = push(from, &from->read->corners, sizeof *corner);
        if (!corner)
            return false;
        *corner = (uint32_t)corners[i];
    }
    uint32_t *kept = push(from, &from->read->face_sizes, sizeof *kept);
    if (kept)
        *kept = (uint32_t)size;
    return kept != NULL;
}

static bool add_face(reader *from, size_t vertex_count) {
    ply_elements *read = from->read;
    size_t size = from->lists[0].count;
    if (size < 3) {
        builder_warn(from->file->build, "points and lines are not drawn");
        return true;
    }
    if (!add_polygon(from, from->lists[0].items, size, vertex_count))
        return false;
    const double *uvs = from->lists[1].items;
    if (from->lists[1].count && from->lists[1].count != 2 * size)
        return ply_fail(from->file, "expected %zu numbers in texcoord, found %zu", 2 * size,
                        from->lists[1].count);
    for (size_t i = 0; from->type_of[CORNER_UVS] && i < size; i++) {
        float *uv = push(from, &read->corner_uvs, sizeof(float[2]));
        if (!uv)
            return false;
        store(from->lists[1].count ? uvs + 2 * i : (const double[2]){0}, 2, uv);
    }
    read->has_face_colors = has(from, RED, BLUE);
    if (!read->has_face_colors && !from->type_of[TEXTURE])
        return true;
    ply_face *face = push(from, &read->faces, sizeof *face);
    if (!face)
        return false;
    store_color(from, face->color);
    double texture = from->values[TEXTURE];
    face->texture = texture >= 0 && texture < UINT32_MAX ? (uint32_t)texture : UINT32_MAX;
    return true;
}

/* -1 begins another strip. */
static bool add_strips(reader *from, size_t vertex_count) {
    const double *at = from->lists[0].items;
    for (size_t i = 0, start = 0; i < from->lists[0].count; i++) {
        if (at[i] == -1)
            start = i + 1;
        if (i < start + 2)
            continue;
        size_t odd = (i - start) % 2;
        const double corners[3] = {at[i - 2 + odd], at[i - 1 - odd], at[i]};
        if (!add_polygon(from, corners, 3, vertex_count))
            return false;
    }
    return true;
}

static bool read_items(reader *from) {
    ply_file *file = from->file;
    const ply_element *element = file->element;
    if (text_same_letters(element->name, "vertex") && !from->read->vertices.positions)
        return read_vertices(from);
    bool may_add = from->type_of[CORNERS] && !from->read->has_faces;
    bool faces = may_add && text_same_letters(element->name, "face");
    bool strips = may_add && text_same_letters(element->name, "tristrips");
    from->read->has_faces |= (faces || strips) && element->count;
    if (!faces && !strips && element->count)
        builder_warn(file->build, "its \"%.40s\" elements are ignored", element->name);
    size_t vertex_count = (faces || strips) && element->count ? count_of(file, "vertex") : 0;
    for (; element->properties.count && file->item < element->count; file->item++)
        if (!read_item(from) || (faces && !add_face(from, vertex_count)) ||
            (strips && !add_strips(from, vertex_count)))
            return false;
    return true;
}

bool ply_read_elements(ply_file *file, ply_elements *read) {
    if (!count_of(file, "face") && !count_of(file, "tristrips"))
        return true;
    bool done = true;
    for (size_t i = 0; done && i < file->elements.count; i++) {
        const ply_element *element = file->element = &file->elements.items[i];
        file->item = 0;
        reader from = {
            .file = file, .read = read, .meaning_of = memory_take(element->properties.count, 1)};
        for (size_t k = 0; k < element->properties.count; k++) {
            int meaning = from.meaning_of[k] = meaning_of(&element->properties.items[k]);
            if (meaning != UNKNOWN)
                from.type_of[meaning] = element->properties.items[k].type;
        }
        done = read_items(&from);
        free(from.meaning_of);
        free(from.lists[0].items);
        free(from.lists[1].items);
    }
    return done;
}

void ply_elements_free(ply_elements *read) {
    mesh_free(&read->vertices);
    free(read->corners.items);
    free(read->face_sizes.items);
    free(read->corner_uvs.items);
    free(read->faces.items);
}
