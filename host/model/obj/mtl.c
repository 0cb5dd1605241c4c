/* MTL is read here because assimp loses textures and their options, and invents values. */
#include "model/obj/mtl.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/statements.h"

#include <locale.h>
#include <math.h>
#include <string.h>

enum { KD, KS, KE, KA, NS, DISSOLVE, TR, ILLUM, PR, PM, VALUE_COUNT };
static const char *const value_keywords[VALUE_COUNT] = {"Kd", "Ks", "Ke",    "Ka", "Ns",
                                                        "d",  "Tr", "illum", "Pr", "Pm"};

enum { MAP_KD, MAP_KE, MAP_D, MAP_PR, MAP_PM, MAP_NS, REFL, MAP_KS, NORM, BUMP, DISP, MAP_COUNT };
static const struct {
    const char *keyword;
    int map;
} map_keywords[] = {
    {"map_Kd", MAP_KD}, {"map_Ke", MAP_KE}, {"map_d", MAP_D}, {"map_Pr", MAP_PR},
    {"map_Pm", MAP_PM}, {"map_Ns", MAP_NS}, {"refl", REFL},   {"map_refl", REFL},
    {"map_Ks", MAP_KS}, {"norm", NORM},     {"map_Kn", NORM}, {"map_norm", NORM},
    {"bump", BUMP},     {"map_Bump", BUMP}, {"disp", DISP},   {"map_disp", DISP},
};

static const float white[3] = {1, 1, 1}, black[3] = {0, 0, 0};

typedef struct mtl_map {
    texture_desc texture; /* its file is NULL if there is none */
    float scale[3], offset[3], strength;
    bool has_strength;
} mtl_map;

/* One `newmtl` as it was written. */
typedef struct entry {
    model_material *target; /* NULL if no face uses it */
    bool has[VALUE_COUNT];
    float values[VALUE_COUNT][3];
    mtl_map maps[MAP_COUNT];
} entry;

typedef struct library {
    builder *build;
    statements file;
    locale_t locale;
    bool by_blender;
    bool maps_replace_colors; /* in the program that wrote it; the format has them multiply */
    entry current;
} library;

/* Reads up to `most` numbers, and returns how many there were. */
static int read_numbers(library *mtl, float *numbers, int most) {
    for (int count = 0; count < most; count++) {
        char *start = mtl->file.rest + strspn(mtl->file.rest, " \t"), word[64];
        size_t length = strcspn(start, " \t");
        text_format(word, sizeof word, "%.*s", (int)length, start);
        float number = word_is_number(word) ? strtof_l(word, NULL, mtl->locale) : NAN;
        if (!isfinite(number))
            return count;
        numbers[count] = number;
        mtl->file.rest = start + length;
    }
    return most;
}

static bool read_value(library *mtl, int which) {
    float *value = mtl->current.values[which];
    int count = read_numbers(mtl, value, 3);
    mtl->current.has[which] = count > 0;
    if (count == 1)
        value[1] = value[2] = value[0];
    if (count == 1 || count == 3)
        return true;
    const char *word = statements_word(&mtl->file);
    if (count || !word ||
        (strcmp(word, "xyz") != 0 && strcmp(word, "spectral") != 0 && strcmp(word, "-halo") != 0))
        return statements_fail(&mtl->file, "%s: expected %s", value_keywords[which],
                               which <= KA ? "1 or 3 numbers" : "a number");
    builder_warn(mtl->build, "\"%s %s\" is ignored", value_keywords[which], word);
    return true;
}

static bool is_option(const char *word) {
    static const char *const options[] = {"-s",    "-o",      "-t",      "-mm",     "-bm",
                                          "-cc",   "-clamp",  "-blendu", "-blendv", "-boost",
                                          "-type", "-texres", "-imfchan"};
    size_t length = strcspn(word, " \t");
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strlen(options[i]) == length && strncmp(options[i], word, length) == 0)
            return true;
    return false;
}

static void read_options(library *mtl, mtl_map *map) {
    while (is_option(mtl->file.rest + strspn(mtl->file.rest, " \t"))) {
        const char *option = statements_word(&mtl->file);
        float unused[3];
        if (strcmp(option, "-s") == 0) {
            read_numbers(mtl, map->scale, 3);
        } else if (strcmp(option, "-o") == 0) {
            read_numbers(mtl, map->offset, 3);
        } else if (strcmp(option, "-bm") == 0) {
            map->has_strength = read_numbers(mtl, &map->strength, 1);
        } else if (!read_numbers(mtl, unused, 3)) {
            const char *word = statements_word(&mtl->file);
            if (word && strcmp(option, "-clamp") == 0 && text_same_letters(word, "on"))
                map->texture.wrap[0] = map->texture.wrap[1] = WRAP_CLAMP;
        }
    }
}

/* The file's name may have spaces or quotes, and options on either side. */
static void read_map(library *mtl, mtl_map *map) {
    *map = (mtl_map){.scale = {1, 1, 1}};
    read_options(mtl, map);
    char *name = statements_name(&mtl->file), *end = name;
    while (*end && !(strchr(" \t", *end) && is_option(end + strspn(end, " \t"))))
        end += strchr(" \t", *end) ? strspn(end, " \t") : 1;
    mtl->file.rest = end;
    read_options(mtl, map);
    if (end - name >= 2 && *name == '"' && end[-1] == '"') {
        name++;
        end--;
    }
    *end = '\0';
    /* Old versions of Blender write "." for an image that has no file. */
    if (*name && strcmp(name, ".") != 0)
        map->texture.file = builder_find_file(mtl->build, mtl->file.path, name);
    texture_set_tiling(&map->texture, map->scale, map->offset);
}

static bool is_black(const entry *given, int which) {
    const float *rgb = given->values[which];
    return given->has[which] && rgb[0] <= 0 && rgb[1] <= 0 && rgb[2] <= 0;
}

/* A black colour beside a map is a placeholder, whoever wrote it. */
static void state_color(const library *mtl, int which, int map, int role, int map_role) {
    const entry *given = &mtl->current;
    if (given->has[which])
        material_state_color(given->target, role, given->values[which]);
    if (!given->maps[map].texture.file)
        return;
    material_state_texture(given->target, map_role, &given->maps[map].texture);
    if (!given->has[which] || is_black(given, which) || mtl->maps_replace_colors)
        material_state_color(given->target, role, white);
}

static void state_scalar_map(const entry *given, int map, int role, int map_role) {
    if (given->maps[map].texture.file) {
        material_state_number(given->target, role, 1);
        material_state_texture(given->target, map_role, &given->maps[map].texture);
    }
}

/* Blender puts its roughness and metalness into statements that meant something else. */
static void state_blender_finish(const entry *given) {
    if (given->has[NS])
        material_state_number(given->target, VENEER_ROLE_ROUGHNESS,
                              1 - sqrt(fmax(given->values[NS][0], 0) / 1000));
    if (given->has[KA] && (given->values[ILLUM][0] == 3 || given->values[ILLUM][0] == 6))
        material_state_number(given->target, VENEER_ROLE_METALLIC, given->values[KA][0]);
    state_scalar_map(given, MAP_NS, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP);
    state_scalar_map(given, REFL, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP);
}

static void state_finish(const library *mtl) {
    const entry *given = &mtl->current;
    model_material *material = given->target;
    if (given->has[KS])
        material_state_color(material, VENEER_ROLE_SPECULAR, given->values[KS]);
    if (given->has[NS])
        material_state_shininess(material, given->values[NS][0]);
    if ((is_black(given, KS) && !given->maps[MAP_KS].texture.file) ||
        (given->has[ILLUM] && given->values[ILLUM][0] < 2)) {
        material_state_color(material, VENEER_ROLE_SPECULAR, black);
        material_state_number(material, VENEER_ROLE_ROUGHNESS, 1);
    } else if (mtl->by_blender) {
        state_blender_finish(given);
    }
    if (given->has[PR])
        material_state_number(material, VENEER_ROLE_ROUGHNESS, given->values[PR][0]);
    if (given->has[PM])
        material_state_number(material, VENEER_ROLE_METALLIC, given->values[PM][0]);
    state_scalar_map(given, MAP_PR, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP);
    state_scalar_map(given, MAP_PM, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP);
    bool unused = given->maps[MAP_NS].texture.file || given->maps[REFL].texture.file;
    if (given->maps[MAP_KS].texture.file || (unused && !mtl->by_blender))
        builder_warn(mtl->build, "specular, shininess and reflection maps are ignored");
}

static void state_relief(const entry *given) {
    for (int map = NORM; map <= DISP; map++) {
        const mtl_map *bump = &given->maps[map];
        if (!bump->texture.file)
            continue;
        if (bump->has_strength && !given->target->roles[VENEER_ROLE_NORMAL_MAP].stated)
            material_state_number(given->target, VENEER_ROLE_NORMAL_STRENGTH, bump->strength);
        material_state_bump(given->target, &bump->texture);
    }
}

static void state_opacity(const entry *given) {
    /* Tr is 1 - d, except to the exporters that write "Tr 1" for opaque. */
    if (given->has[DISSOLVE])
        material_state_number(given->target, VENEER_ROLE_OPACITY, given->values[DISSOLVE][0]);
    else if (given->has[TR] && given->values[TR][0] < 1)
        material_state_number(given->target, VENEER_ROLE_OPACITY, 1 - given->values[TR][0]);
    if (given->maps[MAP_D].texture.file) {
        material_state_texture(given->target, VENEER_ROLE_OPACITY_MAP, &given->maps[MAP_D].texture);
        if (is_black(given, DISSOLVE))
            material_state_number(given->target, VENEER_ROLE_OPACITY, 1);
    }
    material_infer_alpha_mode(given->target);
}

static void finish_entry(library *mtl) {
    if (mtl->current.target) {
        state_color(mtl, KD, MAP_KD, VENEER_ROLE_BASE_COLOR, VENEER_ROLE_BASE_COLOR_MAP);
        state_color(mtl, KE, MAP_KE, VENEER_ROLE_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP);
        state_finish(mtl);
        state_relief(&mtl->current);
        state_opacity(&mtl->current);
    }
    mtl->current = (entry){0};
}

static bool read_statement(library *mtl, const char *keyword, material_uses *uses) {
    if (text_same_letters(keyword, "newmtl")) {
        finish_entry(mtl);
        const char *name = statements_name(&mtl->file);
        const size_t *index = table_find(&uses->indices, name, strlen(name));
        if (index && !uses->defined[*index]) {
            uses->defined[*index] = true;
            mtl->current.target = &mtl->build->made->materials[*index];
        }
    }
    for (int i = 0; mtl->current.target && i < VALUE_COUNT; i++)
        if (text_same_letters(keyword, value_keywords[i]))
            return read_value(mtl, i);
    for (size_t i = 0; mtl->current.target && i < COUNT_OF(map_keywords); i++)
        if (text_same_letters(keyword, map_keywords[i].keyword))
            read_map(mtl, &mtl->current.maps[map_keywords[i].map]);
    return true;
}

/* Exporters sign the comments at the top. */
static void note_exporter(library *mtl) {
    static const char *const replacers[] = {"Blender", "3ds Max", "SketchUp", "Cinema 4D"};
    const char *start = mtl->file.next_line, *end = start;
    while (*(end += strspn(end, " \t\r\n")) == '#')
        end += strcspn(end, "\r\n");
    for (size_t i = 0; i < COUNT_OF(replacers); i++) {
        bool named = memmem(start, (size_t)(end - start), replacers[i], strlen(replacers[i]));
        mtl->maps_replace_colors |= named;
        mtl->by_blender |= named && i == 0;
    }
}

bool mtl_read(builder *build, const char *path, material_uses *uses) {
    file_stamp stamp = file_stamp_of(path);
    size_t fresh = uses->files_read.count;
    if (table_put(&uses->files_read, &stamp, sizeof stamp, fresh) != fresh)
        return true;
    builder_note_file(build, path);
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, build->error);
    library mtl = {.build = build, .locale = newlocale(LC_ALL_MASK, "C", NULL)};
    bool done = bytes && statements_begin(&mtl.file, bytes, size, path, build->error);
    if (done)
        note_exporter(&mtl);
    for (const char *keyword; done && (keyword = statements_next(&mtl.file));)
        done = read_statement(&mtl, keyword, uses);
    finish_entry(&mtl);
    freelocale(mtl.locale);
    free(mtl.file.text);
    free(bytes);
    return done || fail_within(build->error, "%s", build->path);
}
