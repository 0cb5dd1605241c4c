#include "obj/mtl.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "obj/material.h"
#include "obj/statements.h"
#include "reader/scan.h"

#include <float.h>
#include <strings.h>

static const char *const value_keywords[VALUE_COUNT] = {"Kd", "Ks", "Ke",  "Ka",    "Tf",    "Ps",
                                                        "Ns", "Ni", "d",   "Tr",    "illum", "Pr",
                                                        "Pm", "Pc", "Pcr", "aniso", "anisor"};

static const struct {
    const char *keyword;
    int map;
} map_keywords[] = {
    {"map_Kd", MAP_KD},   {"map_Ke", MAP_KE},   {"map_Ka", MAP_KA},     {"map_Ks", MAP_KS},
    {"map_Ps", MAP_PS},   {"map_d", MAP_D},     {"map_opacity", MAP_D}, {"map_Tr", MAP_TR},
    {"map_Pr", MAP_PR},   {"map_Pm", MAP_PM},   {"map_Ns", MAP_NS},     {"refl", REFL},
    {"map_refl", REFL},   {"norm", NORM},       {"map_Kn", NORM},       {"map_norm", NORM},
    {"map_normal", NORM}, {"bump", BUMP},       {"map_Bump", BUMP},     {"disp", DISP},
    {"map_disp", DISP},   {"decal", OTHER_MAP},
};

typedef struct library {
    builder *build;
    const char *path;
    statements file;
    mtl_entry current;
} library;

/* Reads up to `most` numbers, and returns how many there were. */
static int read_numbers(library *mtl, float *numbers, int most) {
    for (int count = 0; count < most; count++) {
        double number;
        const char *end = scan_number(scan_skip_spaces(mtl->file.rest), &number);
        if (!end || end != scan_word_end(end) || !(fabs(number) <= FLT_MAX))
            return count;
        numbers[count] = (float)number;
        mtl->file.rest += end - mtl->file.rest;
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
    bool other_form =
        !count && word &&
        (strcmp(word, "xyz") == 0 || strcmp(word, "spectral") == 0 || strcmp(word, "-halo") == 0);
    /* These matter too little to refuse a model for. */
    bool minor = which == TF || which == PS || which == NI || which >= PC;
    if (!other_form && !minor)
        return scan_fail(mtl->build->error, mtl->path, mtl->file.bytes,
                         statements_place(&mtl->file), "%s: expected %s", value_keywords[which],
                         which <= PS ? "1 or 3 numbers" : "a number");
    builder_warn(mtl->build, "\"%s %s\" is ignored", value_keywords[which], word ? word : "");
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

static void read_option_with_word(library *mtl, const char *option, mtl_map *map) {
    static const char channels[] = "rgbml"; /* from CHANNEL_RED on; m is the matte */
    const char *word = statements_word(&mtl->file);
    if (!word)
        return;
    const char *channel = strchr(channels, *word | ' ');
    bool is_channel = strcmp(option, "-imfchan") == 0, on = text_same_letters(word, "on");
    if (is_channel && (channel || *word == 'a'))
        map->texture.remap.channel =
            channel ? CHANNEL_RED + (int)(channel - channels) : CHANNEL_ALPHA;
    else if (on && strcmp(option, "-clamp") == 0)
        map->texture.wrap[0] = map->texture.wrap[1] = WRAP_CLAMP;
    else if (mtl->current.target && (is_channel || (on && strcmp(option, "-cc") == 0)))
        builder_warn(mtl->build, "\"%s %s\" is ignored", option, word);
}

static void read_options(library *mtl, mtl_map *map) {
    while (is_option(mtl->file.rest + strspn(mtl->file.rest, " \t"))) {
        const char *option = statements_word(&mtl->file);
        float numbers[3] = {0, 1};
        if (strcmp(option, "-s") == 0) {
            read_numbers(mtl, map->scale, 3);
        } else if (strcmp(option, "-o") == 0) {
            read_numbers(mtl, map->offset, 3);
        } else if (strcmp(option, "-bm") == 0) {
            map->has_strength = read_numbers(mtl, &map->strength, 1);
        } else if (!read_numbers(mtl, numbers, 3)) {
            read_option_with_word(mtl, option, map);
        } else if (strcmp(option, "-mm") == 0) {
            map->texture.remap.base = numbers[0];
            map->texture.remap.gain_over_one = numbers[1] - 1;
        } else if (mtl->current.target && strcmp(option, "-t") == 0 && numbers[0] != 0) {
            builder_warn(mtl->build, "\"-t\" is ignored");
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
        map->texture.file = builder_find_file(mtl->build, mtl->path, name);
    texture_set_tiling(&map->texture, map->scale, map->offset);
}

static void finish_entry(library *mtl) {
    mtl_entry *entry = &mtl->current;
    /* The format has "-imfchan" only for maps of one quantity. */
    for (int map = MAP_KD; map <= MAP_PS; map++)
        entry->maps[map].texture.remap.channel = CHANNEL_OF_ROLE;
    if (entry->target)
        mtl_state_material(mtl->build, entry);
    *entry = (mtl_entry){.by_blender = entry->by_blender,
                         .maps_replace_colors = entry->maps_replace_colors};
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
        return true;
    }
    for (int i = 0; mtl->current.target && i < VALUE_COUNT; i++)
        if (text_same_letters(keyword, value_keywords[i]))
            return read_value(mtl, i);
    int map = strncasecmp(keyword, "map_", 4) == 0 ? OTHER_MAP : MAP_COUNT;
    for (size_t i = 0; i < COUNT_OF(map_keywords); i++)
        if (text_same_letters(keyword, map_keywords[i].keyword))
            map = map_keywords[i].map;
    /* The maps of unused materials are found too, since the model names them. */
    if (map < MAP_COUNT)
        read_map(mtl, &mtl->current.maps[map]);
    if (mtl->current.target && map >= OTHER_MAP && !text_same_letters(keyword, "sharpness"))
        builder_warn(mtl->build, "\"%.40s\" is ignored", keyword);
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
        mtl->current.maps_replace_colors |= named;
        mtl->current.by_blender |= named && i == 0;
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
    library mtl = {.build = build, .path = path};
    bool done = bytes && statements_check_text(bytes, size, path, build->error) &&
                statements_begin(&mtl.file, bytes, size, build->error);
    if (done)
        note_exporter(&mtl);
    for (const char *keyword; done && (keyword = statements_next(&mtl.file));)
        done = read_statement(&mtl, keyword, uses);
    finish_entry(&mtl);
    free(mtl.file.text);
    free(bytes);
    return done || fail_within(build->error, "%s", build->path);
}
