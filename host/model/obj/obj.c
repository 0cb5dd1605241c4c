/* OBJ. assimp skips lines that it does not expect and forgives bad indices, both in silence, so it
 * is given a checked copy in one plain style: the vertices, then a group for each part. */
#include "model/obj/obj.h"

#include "base/file.h"
#include "base/text.h"
#include "model/foreign/reader.h"
#include "model/obj/mtl.h"
#include "model/statements.h"

#include <string.h>

enum { POSITIONS, UVS, NORMALS, KIND_COUNT };
static const char *const kind_names[KIND_COUNT] = {"vertex", "texture coordinate", "normal"};

enum { MOST_NUMBERS = 7, MOST_DIGITS = 19 };

/* The faces of one part. */
typedef struct group {
    const char *name;
    uint32_t material;
    bool smooth;
    text faces;
} group;

typedef struct obj {
    builder *build;
    statements file;
    text vertices;
    bool colored; /* some vertex has a colour, so all are given one */
    size_t counts[KIND_COUNT];
    /* A face may come before its vertices, so the highest indices are checked at the end. */
    size_t highest[KIND_COUNT], line_of_highest[KIND_COUNT];
    const char *name, *material_name;
    bool has_objects;
    unsigned long smoothing;
    ARRAY(group) groups;
    table group_indices;
    size_t current[2]; /* the groups for faces without and with normals, counted from 1 */
    material_uses uses;
    ARRAY(char *) libraries;
} obj;

static void add_string(text *to, const char *string) {
    text_add_bytes(to, string, strlen(string));
}

/* assimp needs a digit before the point. */
static void add_number(text *to, const char *word) {
    add_string(to, *word == '-' ? " -" : " ");
    word += *word == '-' || *word == '+';
    if (*word == '.')
        add_string(to, "0");
    add_string(to, word);
}

/* Gives the vertices so far the white that the rest would get. */
static void color_earlier_vertices(obj *reader) {
    text colored = {0};
    for (const char *line = text_string(&reader->vertices); *line;) {
        size_t length = strcspn(line, "\n");
        text_add_bytes(&colored, line, length);
        add_string(&colored, line[1] == ' ' ? " 1 1 1\n" : "\n");
        line += length + 1;
    }
    text_free(&reader->vertices);
    reader->vertices = colored;
    reader->colored = true;
}

static bool read_vertex(obj *reader, const char *keyword, int kind) {
    const char *words[MOST_NUMBERS];
    int count = 0, least = kind == UVS ? 1 : 3;
    for (char *word; count < MOST_NUMBERS && (word = statements_word(&reader->file)); count++) {
        words[count] = word;
        if (word_is_number(word))
            continue;
        /* Exporters write some spelling of NaN for the normals of degenerate faces. */
        if (kind == POSITIONS || !(strcasestr(word, "nan") || strstr(word, "#IND")))
            return statements_fail(&reader->file, "expected a number, found \"%s\"", word);
        words[count] = "0";
    }
    if (count < least)
        return statements_fail(&reader->file, "expected %d numbers for a %s, found %d", least,
                               kind_names[kind], count);
    bool has_color = kind == POSITIONS && count >= 6;
    if (has_color && !reader->colored)
        color_earlier_vertices(reader);
    int wanted = kind == UVS ? 2 : kind == POSITIONS && reader->colored ? 6 : 3;
    add_string(&reader->vertices, keyword);
    for (int i = 0; i < wanted; i++)
        add_number(&reader->vertices, i >= 3 && !has_color ? "1" : i < count ? words[i] : "0");
    add_string(&reader->vertices, "\n");
    reader->counts[kind]++;
    return true;
}

static uint32_t material_index(obj *reader) {
    const char *name = reader->material_name;
    size_t next = reader->build->made->material_count;
    size_t index = table_put(&reader->uses.indices, name, strlen(name), next);
    if (index == next)
        builder_add_material(reader->build, name);
    return (uint32_t)index;
}

/* Smoothing groups matter only to faces that have no normals. */
static group *current_group(obj *reader, bool has_normals) {
    size_t *current = &reader->current[has_normals];
    if (!*current) {
        uint32_t material = material_index(reader);
        unsigned long smoothing = has_normals ? 0 : reader->smoothing;
        char key[512];
        text_format(key, sizeof key, "%u %lu %s", material, smoothing, reader->name);
        *current = table_put(&reader->group_indices, key, strlen(key), reader->groups.count + 1);
        if (*current > reader->groups.count)
            *ARRAY_PUSH(reader->groups) = (group){reader->name, material, smoothing != 0, {0}};
    }
    return &reader->groups.items[*current - 1];
}

/* Reads "v", "v/vt", "v//vn" or "v/vt/vn" as indices from 1, with 0 for those left out. */
static bool read_corner(obj *reader, const char *word, size_t indices[KIND_COUNT]) {
    const char *at = word;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        char *end;
        long long given = strtoll(at, &end, 10), count = (long long)reader->counts[kind];
        if ((*end && (*end != '/' || kind == NORMALS)) || (end == at && kind == POSITIONS))
            return statements_fail(&reader->file, "expected a corner such as 1/2/3, found \"%s\"",
                                   word);
        if (given < -count || (given == 0 && kind == POSITIONS))
            return statements_fail(&reader->file, "%s %lld is out of range: there are %lld",
                                   kind_names[kind], given, count);
        indices[kind] = (size_t)(given < 0 ? count + 1 + given : given);
        if (indices[kind] > reader->highest[kind]) {
            reader->highest[kind] = indices[kind];
            reader->line_of_highest[kind] = reader->file.line;
        }
        at = *end ? end + 1 : end;
    }
    return true;
}

/* Written by hand, backwards, since printf would take most of a large file's time. */
static void add_corner(text *to, const size_t indices[KIND_COUNT]) {
    char digits[KIND_COUNT * (MOST_DIGITS + 1)], *end = digits + sizeof digits, *at = end;
    for (int kind = indices[NORMALS] ? NORMALS
                    : indices[UVS]   ? UVS
                                     : POSITIONS;
         kind >= 0; kind--) {
        for (size_t rest = indices[kind]; rest; rest /= 10)
            *--at = (char)('0' + rest % 10);
        *--at = kind == POSITIONS ? ' ' : '/';
    }
    text_add_bytes(to, at, (size_t)(end - at));
}

static bool read_face(obj *reader) {
    size_t count = 0, first[KIND_COUNT] = {0}, indices[KIND_COUNT] = {0};
    text *faces = NULL;
    for (const char *word; (word = statements_word(&reader->file)); count++) {
        if (!read_corner(reader, word, indices))
            return false;
        if (!faces) {
            memcpy(first, indices, sizeof first);
            faces = &current_group(reader, indices[NORMALS])->faces;
            add_string(faces, "f");
        }
        if (!indices[UVS] != !first[UVS] || !indices[NORMALS] != !first[NORMALS])
            return statements_fail(&reader->file, "the corner \"%s\" is not like the face's first",
                                   word);
        add_corner(faces, indices);
    }
    if (count < 3)
        return statements_fail(&reader->file, "a face needs 3 corners, found %zu", count);
    add_string(faces, "\n");
    return true;
}

static void read_setting(obj *reader, const char *keyword) {
    char *name = statements_name(&reader->file);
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

static bool read_statements(obj *reader) {
    static const char *const keywords[KIND_COUNT] = {"v", "vt", "vn"};
    for (const char *keyword; (keyword = statements_next(&reader->file));) {
        int kind = 0;
        while (kind < KIND_COUNT && !text_same_letters(keyword, keywords[kind]))
            kind++;
        if (kind == KIND_COUNT && !text_same_letters(keyword, "f"))
            read_setting(reader, keyword);
        else if (!(kind < KIND_COUNT ? read_vertex(reader, keywords[kind], kind)
                                     : read_face(reader)))
            return false;
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        reader->file.line = reader->line_of_highest[kind];
        if (reader->highest[kind] > reader->counts[kind])
            return statements_fail(&reader->file, "%s %zu is out of range: there are %zu",
                                   kind_names[kind], reader->highest[kind], reader->counts[kind]);
    }
    return true;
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
            builder_warn(reader->build, "no material library defines \"%s\"",
                         made->materials[i].name);
    return true;
}

static bool add_group(foreign *file, const group *part) {
    builder *build = file->build;
    model_node node = {.name = *part->name ? arena_string(&build->made->memory, part->name) : NULL,
                       .parent = VENEER_NONE,
                       .parent_from_local = AFFINE_IDENTITY,
                       .first_part = build->made->part_count,
                       .part_count = 1};
    mesh triangles;
    uint32_t unused;
    bool done = foreign_read_mesh(file, &triangles, &unused) &&
                foreign_check(file, triangles.index_count > 0) &&
                builder_add_part(build, &triangles, part->material, part->smooth) &&
                builder_add_node(build, &node);
    mesh_free(&triangles);
    return done;
}

static bool import_groups(obj *reader) {
    text *plain = &reader->vertices;
    for (size_t i = 0; i < reader->groups.count; i++) {
        text *faces = &reader->groups.items[i].faces;
        text_add(plain, "g %zu\n", i);
        text_add_bytes(plain, faces->bytes, faces->size);
        text_free(faces);
    }
    foreign file;
    bool done = foreign_open(&file, reader->build, "obj", plain->bytes, plain->size) &&
                foreign_check(&file, file.scene.mesh_count == reader->groups.count);
    text_free(plain);
    for (size_t i = 0; done && i < reader->groups.count; i++)
        done = add_group(&file, &reader->groups.items[i]);
    foreign_close(&file);
    return done || fail_within(reader->build->error, "%s", reader->build->path);
}

bool obj_read(builder *build, const char *bytes, size_t size) {
    obj reader = {.build = build, .name = "", .material_name = ""};
    bool done = statements_begin(&reader.file, bytes, size, build->path, build->error) &&
                read_statements(&reader) &&
                (!reader.groups.count || (read_materials(&reader) && import_groups(&reader)));
    for (size_t i = 0; i < reader.groups.count; i++)
        text_free(&reader.groups.items[i].faces);
    free(reader.groups.items);
    free(reader.libraries.items);
    free(reader.uses.defined);
    free(reader.file.text);
    text_free(&reader.vertices);
    table_free(&reader.group_indices);
    table_free(&reader.uses.indices);
    table_free(&reader.uses.files_read);
    return done;
}
