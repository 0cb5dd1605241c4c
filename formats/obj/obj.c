/* OBJ's statements other than vertices and faces: they sort the faces into parts. */
#include "obj/obj.h"

#include "base/file.h"
#include "base/text.h"
#include "obj/mtl.h"
#include "obj/parts.h"
#include "obj/statements.h"

#include <string.h>

typedef struct obj {
    builder *build;
    const char *name, *material_name;
    bool has_objects;
    unsigned long smoothing;
    ARRAY(obj_group) groups;
    table group_indices;
    size_t current[2]; /* the groups for faces without and with normals, counted from 1 */
    material_uses uses;
    ARRAY(char *) libraries;
    arena names;
} obj;

static uint32_t material_index(obj *reader) {
    const char *name = reader->material_name;
    size_t next = reader->build->made->material_count;
    size_t index = table_put(&reader->uses.indices, name, strlen(name), next);
    if (index == next)
        builder_add_material(reader->build, name);
    return (uint32_t)index;
}

/* Smoothing groups matter only to faces that have no normals. */
static obj_group *current_group(obj *reader, bool has_normals) {
    size_t *current = &reader->current[has_normals];
    if (!*current) {
        uint32_t material = material_index(reader);
        unsigned long smoothing = has_normals ? 0 : reader->smoothing;
        char key[512];
        text_format(key, sizeof key, "%u %lu %s", material, smoothing, reader->name);
        *current = table_put(&reader->group_indices, key, strlen(key), reader->groups.count + 1);
        if (*current > reader->groups.count)
            *ARRAY_PUSH(reader->groups) = (obj_group){reader->name, material, smoothing != 0, {0}};
    }
    return &reader->groups.items[*current - 1];
}

static void add_face(obj *reader, const obj_corner *corners, const uint32_t *size) {
    obj_group *group = current_group(reader, corners->indices[OBJ_NORMALS]);
    obj_run *run = group->runs.count ? &group->runs.items[group->runs.count - 1] : NULL;
    if (!run || run->sizes + run->face_count != size ||
        run->corners + run->corner_count != corners) {
        run = ARRAY_PUSH(group->runs);
        *run = (obj_run){.corners = corners, .sizes = size};
    }
    run->face_count++;
    run->corner_count += *size;
}

static void apply_setting(obj *reader, const char *keyword, char *name) {
    if (text_same_letters(keyword, "usemtl")) {
        reader->material_name = name;
    } else if (text_same_letters(keyword, "mtllib")) {
        *ARRAY_PUSH(reader->libraries) = name;
    } else if (text_same_letters(keyword, "s")) {
        reader->smoothing = text_same_letters(name, "on") ? 1 : strtoul(name, NULL, 10);
    } else if (text_same_letters(keyword, "o")) {
        reader->name = name;
        reader->has_objects = true;
    } else if (text_same_letters(keyword, "g")) {
        reader->name = reader->has_objects ? reader->name : name;
    } else if (text_same_letters(keyword, "p") || text_same_letters(keyword, "l")) {
        builder_warn(reader->build, "points and lines are not drawn");
    } else {
        builder_warn(reader->build, "\"%.40s\" statements are ignored", keyword);
    }
    reader->current[0] = reader->current[1] = 0;
}

static bool read_setting(obj *reader, const obj_setting *setting) {
    builder *build = reader->build;
    statements line;
    if (!statements_begin(&line, setting->start, (size_t)(setting->end - setting->start),
                          build->error))
        return fail_within(build->error, "%s", build->path);
    const char *keyword = statements_next(&line);
    if (keyword)
        apply_setting(reader, keyword, arena_string(&reader->names, statements_name(&line)));
    free(line.text);
    return true;
}

static bool sort_faces(obj *reader, const obj_piece *piece) {
    const obj_setting *settings = piece->settings.items;
    const obj_corner *corners = piece->corners.items;
    const uint32_t *sizes = piece->face_sizes.items;
    for (size_t face = 0, next = 0;; corners += sizes[face++]) {
        for (; next < piece->settings.count && settings[next].face == face; next++)
            if (!read_setting(reader, &settings[next]))
                return false;
        if (face == piece->face_sizes.count)
            return true;
        add_face(reader, corners, &sizes[face]);
    }
}

/* The path of a library that exists, or NULL. */
static const char *find_library(const obj *reader, const char *name) {
    const char *path = builder_find_file(reader->build, reader->build->path, name);
    return file_stamp_of(path).inode ? path : NULL;
}

/* People rename a model and its library, but not the line that joins them. */
static const char *stand_in_for(const obj *reader, const char *missing) {
    builder *build = reader->build;
    arena scratch = {0};
    const char *path =
        find_library(reader, arena_format(&scratch, "%s.mtl", path_stem(&scratch, build->path)));
    arena_free(&scratch);
    builder_note_file(build, builder_find_file(build, build->path, missing));
    if (path)
        builder_warn(build, "the material library \"%s\" is missing, so \"%s\" is used", missing,
                     path_name(path));
    else
        builder_warn(build, "the material library \"%s\" is missing, so its materials are plain",
                     missing);
    return path;
}

/* `names` is one name that may have spaces, or several. Sets `*missed` if one is not there. */
static bool read_libraries(obj *reader, char *names, bool *missed) {
    builder *build = reader->build;
    size_t length = strlen(names);
    if (length >= 2 && names[0] == '"' && strchr(names + 1, '"') == names + length - 1) {
        names[length - 1] = '\0';
        names++;
    }
    bool whole = find_library(reader, names);
    while (*names) {
        char *end = whole ? NULL : strcasestr(names, ".mtl ");
        if (end)
            end[4] = '\0';
        const char *path = find_library(reader, names);
        if (!path)
            path = stand_in_for(reader, names);
        *missed |= !path;
        if (path && !mtl_read(build, path, &reader->uses))
            return false;
        names = end ? end + 5 + strspn(end + 5, " ") : names + strlen(names);
    }
    return true;
}

static bool read_materials(obj *reader) {
    const model *made = reader->build->made;
    reader->uses.defined = memory_take(made->material_count, sizeof(bool));
    bool missed = false;
    for (size_t i = 0; i < reader->libraries.count; i++)
        if (!read_libraries(reader, reader->libraries.items[i], &missed))
            return false;
    for (uint32_t i = 0; i < made->material_count && !missed; i++)
        if (!reader->uses.defined[i] && *made->materials[i].name)
            builder_warn(reader->build, "no material library defines \"%s\"%s",
                         made->materials[i].name,
                         text_is_utf8(made->materials[i].name) ? "" : ", a name that is not UTF-8");
    return true;
}

bool obj_read(builder *build, const char *bytes, size_t size) {
    obj reader = {.build = build, .name = "", .material_name = ""};
    obj_geometry parsed;
    bool done = obj_parse(&parsed, bytes, size, build->path, build->error);
    for (size_t i = 0; done && i < parsed.pieces.count; i++)
        done = sort_faces(&reader, &parsed.pieces.items[i]);
    if (done && reader.groups.count)
        done = read_materials(&reader) &&
               (obj_add_parts(build, &parsed, reader.groups.items, reader.groups.count) ||
                fail_within(build->error, "%s", build->path));
    obj_geometry_free(&parsed);
    for (size_t i = 0; i < reader.groups.count; i++)
        free(reader.groups.items[i].runs.items);
    free(reader.groups.items);
    free(reader.libraries.items);
    free(reader.uses.defined);
    arena_free(&reader.names);
    table_free(&reader.group_indices);
    table_free(&reader.uses.indices);
    table_free(&reader.uses.files_read);
    return done;
}
