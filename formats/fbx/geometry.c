#include "fbx/geometry.h"

#include "base/limits.h"

#include <float.h>

/* The names of a layer element's record and of its two arrays. */
typedef struct element_kind {
    const char *record, *values, *indices;
    size_t width;
} element_kind;

static const element_kind NORMALS = {"LayerElementNormal", "Normals", "NormalsIndex", 3},
                          TANGENTS = {"LayerElementTangent", "Tangents", "TangentsIndex", 3},
                          BINORMALS = {"LayerElementBinormal", "Binormals", "BinormalsIndex", 3},
                          UVS = {"LayerElementUV", "UV", "UVIndex", 2},
                          COLORS = {"LayerElementColor", "Colors", "ColorIndex", 4},
                          MATERIALS = {"LayerElementMaterial", "Materials", "", 1},
                          SMOOTHING = {"LayerElementSmoothing", "Smoothing", "", 1};

enum { MAX_ELEMENTS = 4 + 3 * FBX_MAX_UV_SETS, MAX_ARRAYS = 3 + 2 * MAX_ELEMENTS };

static size_t list_elements(fbx_geometry *geometry, fbx_element *list[MAX_ELEMENTS]) {
    size_t count = 0;
    list[count++] = &geometry->normals;
    list[count++] = &geometry->colors;
    list[count++] = &geometry->materials;
    list[count++] = &geometry->smoothing;
    for (int set = 0; set < FBX_MAX_UV_SETS; set++) {
        list[count++] = &geometry->uvs[set];
        list[count++] = &geometry->tangents[set];
        list[count++] = &geometry->binormals[set];
    }
    return count;
}

static size_t list_arrays(fbx_geometry *geometry, fbx_array *list[MAX_ARRAYS]) {
    fbx_element *elements[MAX_ELEMENTS];
    size_t count = 0;
    for (size_t i = 0, element_count = list_elements(geometry, elements); i < element_count; i++) {
        list[count++] = &elements[i]->values;
        list[count++] = &elements[i]->indices;
    }
    list[count++] = &geometry->points;
    list[count++] = &geometry->corners;
    list[count++] = &geometry->edges;
    return count;
}

static fbx_mapping mapping_of(const char *name) {
    static const struct {
        const char *name;
        fbx_mapping mapping;
    } mappings[] = {{"ByPolygonVertex", FBX_BY_CORNER}, {"ByVertice", FBX_BY_POINT},
                    {"ByVertex", FBX_BY_POINT},         {"ByControlPoint", FBX_BY_POINT},
                    {"ByPolygon", FBX_BY_POLYGON},      {"ByEdge", FBX_BY_EDGE},
                    {"AllSame", FBX_ALL_SAME}};
    for (size_t i = 0; i < COUNT_OF(mappings); i++)
        if (strcmp(mappings[i].name, name) == 0)
            return mappings[i].mapping;
    return FBX_UNMAPPED;
}

/* Finds an element's arrays, but does not decode them. Returns whether the element can be used. */
static bool open_element(fbx_file *file, const fbx_record *record, const element_kind *kind,
                         fbx_element *element) {
    const char *mapping_name = fbx_string(fbx_child(file, record, "MappingInformationType"), 0);
    const char *reference = fbx_string(fbx_child(file, record, "ReferenceInformationType"), 0);
    const fbx_record *values = fbx_child(file, record, kind->values);
    fbx_mapping mapping = mapping_of(mapping_name);
    if (!values || strcmp(mapping_name, "NoMappingInformation") == 0)
        return false;
    if (!mapping || (mapping == FBX_BY_EDGE && kind != &SMOOTHING)) {
        builder_warn(file->build, "%s mapped as \"%s\" are ignored", kind->values, mapping_name);
        return false;
    }
    *element = (fbx_element){.mapping = mapping,
                             .width = kind->width,
                             .values = {values, .wants_integers = kind->width == 1},
                             .indices = {.wants_integers = true}};
    if (*kind->indices && strcmp(reference, "Direct") != 0)
        element->indices.record = fbx_child(file, record, kind->indices);
    return true;
}

/* Opens the first `capacity` elements of a kind. `names` may be NULL. */
static void open_elements(fbx_file *file, const fbx_record *mesh_record, const element_kind *kind,
                          fbx_element *elements, size_t capacity, const char **names) {
    size_t count = 0;
    FBX_EACH_CHILD(record, file, mesh_record, kind->record) {
        if (!open_element(file, record, kind, &elements[count]))
            continue;
        if (names)
            names[count] = fbx_string(fbx_child(file, record, "Name"), 0);
        if (++count == capacity)
            return;
    }
}

void fbx_open_geometry(fbx_file *file, const fbx_object *object, fbx_geometry *geometry) {
    const fbx_record *record = object->record;
    *geometry = (fbx_geometry){.object = object};
    geometry->points.record = fbx_child(file, record, "Vertices");
    geometry->corners =
        (fbx_array){fbx_child(file, record, "PolygonVertexIndex"), .wants_integers = true};
    open_elements(file, record, &NORMALS, &geometry->normals, 1, NULL);
    open_elements(file, record, &COLORS, &geometry->colors, 1, NULL);
    const fbx_record *second_colors =
        fbx_next_named(file, fbx_child(file, record, COLORS.record), COLORS.record);
    if (second_colors)
        geometry->second_color_name = fbx_string(fbx_child(file, second_colors, "Name"), 0);
    open_elements(file, record, &MATERIALS, &geometry->materials, 1, NULL);
    open_elements(file, record, &UVS, geometry->uvs, FBX_MAX_UV_SETS, geometry->uv_names);
    if (geometry->normals.mapping) {
        open_elements(file, record, &TANGENTS, geometry->tangents, FBX_MAX_UV_SETS, NULL);
        open_elements(file, record, &BINORMALS, geometry->binormals, FBX_MAX_UV_SETS, NULL);
    } else {
        open_elements(file, record, &SMOOTHING, &geometry->smoothing, 1, NULL);
    }
    if (geometry->smoothing.mapping == FBX_BY_EDGE)
        geometry->edges = (fbx_array){fbx_child(file, record, "Edges"), .wants_integers = true};
}

static bool check_points(fbx_file *file, fbx_geometry *geometry) {
    const fbx_array *points = &geometry->points;
    if (points->count % 3)
        return fbx_fail(file, points->record->place,
                        "Vertices: expected 3 numbers for each vertex, found %zu in all",
                        points->count);
    geometry->point_count = points->count / 3;
    for (size_t i = 0; i < points->count; i++)
        if (!(fabs(points->reals[i]) <= FLT_MAX))
            return fbx_fail(file, points->record->place,
                            "Vertices: the position of vertex %zu is not a finite number", i / 3);
    extent bounds = EXTENT_EMPTY;
    for (size_t i = 0; i < points->count; i += 3)
        extent_include(&bounds, points->reals + i);
    double origin[3];
    extent_is_far(&bounds, origin);
    geometry->origin = fbx_vector(origin);
    return true;
}

/* The last corner of each polygon has its bits inverted, which makes it negative. */
static bool find_polygons(fbx_file *file, fbx_geometry *geometry) {
    int32_t *corners = geometry->corners.integers;
    size_t corner_count = geometry->corners.count, count = 0;
    const char *place = geometry->corners.record->place;
    if (corner_count > 3 * (size_t)LIMIT_TRIANGLES)
        return fbx_fail(file, place, "the triangle count is over the limit of %d", LIMIT_TRIANGLES);
    for (size_t i = 0; i < corner_count; i++)
        count += corners[i] < 0;
    geometry->first_corners = memory_try(count + 2, sizeof(uint32_t), file->build->error);
    if (!geometry->first_corners)
        return fbx_pass_error(file, place);
    for (size_t i = 0; i < corner_count; i++) {
        if (corners[i] < 0 || i + 1 == corner_count)
            geometry->first_corners[++geometry->polygon_count] = (uint32_t)i + 1;
        corners[i] = corners[i] < 0 ? ~corners[i] : corners[i];
        if ((size_t)corners[i] >= geometry->point_count)
            return fbx_fail(file, place,
                            "PolygonVertexIndex: index %d is out of range: there are %zu vertices",
                            corners[i], geometry->point_count);
    }
    return true;
}

static void check_element(fbx_file *file, const fbx_geometry *geometry, fbx_element *element) {
    element->count = element->values.count / element->width;
    if (!element->count) {
        element->mapping = FBX_UNMAPPED;
        return;
    }
    size_t given = element->indices.record ? element->indices.count : element->count;
    /* Some exporters write "ByPolygon" over values that are for each corner. */
    if (element->mapping == FBX_BY_POLYGON && element->width > 1 &&
        given == geometry->corners.count)
        element->mapping = FBX_BY_CORNER;
    size_t needed = element->mapping == FBX_BY_CORNER    ? geometry->corners.count
                    : element->mapping == FBX_BY_POINT   ? geometry->point_count
                    : element->mapping == FBX_BY_POLYGON ? geometry->polygon_count
                                                         : 1;
    /* An index of -1 is no fault: it marks a corner that has no UVs or no colour. */
    bool is_short = given < needed;
    for (size_t i = 0; i < element->indices.count; i++)
        is_short |= element->indices.integers[i] >= (int64_t)element->count;
    if (is_short)
        builder_warn(file->build, "a mesh has too few values in %s, so some corners have none",
                     element->values.record->name);
}

bool fbx_read_geometry(fbx_scene *scene, const fbx_object *object, fbx_geometry *geometry) {
    fbx_file *file = scene->file;
    fbx_open_geometry(file, object, geometry);
    fbx_array *arrays[MAX_ARRAYS];
    if (!fbx_decode_arrays(file, arrays, list_arrays(geometry, arrays)))
        return false;
    if (!geometry->corners.count)
        return true;
    if (!check_points(file, geometry) || !find_polygons(file, geometry))
        return false;
    fbx_element *elements[MAX_ELEMENTS];
    for (size_t i = 0, count = list_elements(geometry, elements); i < count; i++)
        if (elements[i]->mapping)
            check_element(file, geometry, elements[i]);
    return true;
}

void fbx_geometry_free(fbx_geometry *geometry) {
    fbx_array *arrays[MAX_ARRAYS];
    for (size_t i = 0, count = list_arrays(geometry, arrays); i < count; i++)
        fbx_array_free(arrays[i]);
    free(geometry->first_corners);
    deformation_free(&geometry->deformed_by);
}
