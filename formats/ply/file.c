#include "ply/file.h"

#include "base/text.h"
#include "reader/scan.h"

#include <strings.h>

enum { MOST_WORDS = 5 };

static const ply_type types[] = {
    {{"char", "int8"}, 1, true, false},    {{"uchar", "uint8"}, 1, false, false},
    {{"short", "int16"}, 2, true, false},  {{"ushort", "uint16"}, 2, false, false},
    {{"int", "int32"}, 4, true, false},    {{"uint", "uint32"}, 4, false, false},
    {{"long", "int64"}, 8, true, false},   {{"ulong", "uint64"}, 8, false, false},
    {{"float", "float32"}, 4, true, true}, {{"double", "float64"}, 8, true, true},
};

bool ply_fail(const ply_file *file, const char *format, ...) {
    const builder *build = file->build;
    char cause[512], item[128] = "";
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (file->element)
        text_format(item, sizeof item, "%.40s %zu: ", file->element->name, file->item);
    if (file->element && file->encoding != PLY_TEXT)
        return fail(build->error, "%s: %s%s", build->path, item, cause);
    return scan_fail(build->error, build->path, file->bytes, file->at, "%s%s", item, cause);
}

static const ply_type *type_named(const ply_file *file, const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_same_letters(name, types[i].names[0]) ||
            text_same_letters(name, types[i].names[1]))
            return &types[i];
    ply_fail(file, "expected a type such as float or uchar, found \"%.40s\"", name);
    return NULL;
}

static bool read_format(ply_file *file, const char *name) {
    static const char *const names[] = {
        [PLY_TEXT] = "ascii", "binary_little_endian", "binary_big_endian"};
    for (int encoding = PLY_TEXT; encoding <= PLY_BIG_ENDIAN; encoding++)
        if (text_same_letters(name, names[encoding]))
            file->encoding = (ply_encoding)encoding;
    return file->encoding ||
           ply_fail(file,
                    "expected ascii, binary_little_endian or binary_big_endian, found \"%.40s\"",
                    name);
}

static bool read_element(ply_file *file, const char *const words[MOST_WORDS]) {
    double count = 0;
    const char *end = scan_number(words[2], &count);
    if (!end || *end || count < 0 || count != floor(count))
        return ply_fail(file, "expected a name and a count, as in \"element vertex 8\"");
    if (count > (double)(file->end - file->at))
        return ply_fail(file, "the file is cut off: it is too short for %.0f of \"%.40s\"", count,
                        words[1]);
    *ARRAY_PUSH(file->elements) = (ply_element){.name = words[1], .count = (size_t)count};
    return true;
}

static bool read_property(ply_file *file, const char *const words[MOST_WORDS]) {
    if (!file->elements.count)
        return ply_fail(file, "a property comes before any element");
    bool is_list = text_same_letters(words[1], "list");
    ply_property property = {.name = words[is_list ? 4 : 2]};
    if (!(property.type = type_named(file, words[is_list ? 3 : 1])) ||
        (is_list && !(property.length_type = type_named(file, words[2]))))
        return false;
    *ARRAY_PUSH(file->elements.items[file->elements.count - 1].properties) = property;
    return true;
}

/* MeshLab's "comment TextureFile NAME", whose name may have spaces. */
static void read_comment(ply_file *file, const char *line) {
    const char *word = scan_skip_spaces(scan_word_end(line));
    const char *name = scan_skip_spaces(scan_word_end(word)), *end = name + strlen(name);
    while (end > name && scan_is_space(end[-1]))
        end--;
    if (strncasecmp(word, "TextureFile", 11) == 0 && end > name)
        *ARRAY_PUSH(file->textures) = arena_format(&file->names, "%.*s", (int)(end - name), name);
}

/* Sets `*ended` at the header's last line. Exporters write remarks with no "comment", too. */
static bool read_line(ply_file *file, size_t length, bool *ended) {
    char *line = memcpy(arena_take(&file->names, length + 1, 1), file->at, length);
    line += strspn(line, " \t");
    if (strncasecmp(line, "comment", 7) == 0)
        read_comment(file, line);
    const char *words[MOST_WORDS];
    char *rest = NULL;
    for (int i = 0; i < MOST_WORDS; i++) {
        const char *word = strtok_r(i ? NULL : line, " \t", &rest);
        words[i] = word ? word : "";
    }
    *ended = text_same_letters(words[0], "end_header");
    return text_same_letters(words[0], "format")     ? read_format(file, words[1])
           : text_same_letters(words[0], "element")  ? read_element(file, words)
           : text_same_letters(words[0], "property") ? read_property(file, words)
                                                     : true;
}

bool ply_open(ply_file *file, builder *build, const char *bytes, size_t size) {
    *file = (ply_file){.build = build,
                       .bytes = bytes,
                       .at = scan_skip_spaces(scan_skip_mark(bytes)),
                       .end = bytes + size};
    if (!scan_check_not_utf16(bytes, build->error))
        return fail_within(build->error, "%s", build->path);
    if (strncasecmp(file->at, "ply", 3) != 0)
        return fail(build->error, "%s: not a PLY file: it does not begin with \"ply\"",
                    build->path);
    /* Binary data may begin with the byte of a line feed, so the first line tells how all end. */
    bool only_returns = strncmp(file->at + 3, "\r", 1) == 0 && file->at[4] != '\n';
    for (bool ended = false; !ended;) {
        size_t length = strcspn(file->at, "\r\n");
        if (!file->at[length])
            return ply_fail(file, "the file is cut off: its header has no \"end_header\"");
        if (!read_line(file, length, &ended))
            return false;
        file->at += length + 1;
        file->at += !only_returns && file->at[-1] == '\r' && *file->at == '\n';
    }
    return file->encoding || ply_fail(file, "its header has no \"format\"");
}

void ply_close(ply_file *file) {
    for (size_t i = 0; i < file->elements.count; i++)
        free(file->elements.items[i].properties.items);
    free(file->elements.items);
    free(file->textures.items);
    arena_free(&file->names);
}

static bool read_text_value(ply_file *file, double *value) {
    const char *word = file->at = scan_skip_spaces(file->at), *end = scan_number(word, value);
    if (word == file->end)
        return ply_fail(file, "the file is cut off");
    if (!end || (*end && !scan_is_space(*end))) {
        if (!scan_is_not_a_number(word))
            return ply_fail(file, "expected a number, found \"%.*s\"", scan_quoted_length(word),
                            word);
        *value = NAN;
        end = scan_word_end(word);
    }
    file->at = end;
    return true;
}

bool ply_read_value(ply_file *file, const ply_type *type, double *value) {
    if (file->encoding == PLY_TEXT)
        return read_text_value(file, value);
    if ((size_t)(file->end - file->at) < type->size)
        return ply_fail(file, "the file is cut off");
    union {
        uint64_t bits;
        double number;
    } wide = {0};
    for (size_t i = 0; i < type->size; i++)
        wide.bits = wide.bits << 8 |
                    (uint8_t)file->at[file->encoding == PLY_BIG_ENDIAN ? i : type->size - 1 - i];
    file->at += type->size;
    if (type->is_float && type->size == sizeof(float)) {
        float narrow;
        memcpy(&narrow, &(uint32_t){(uint32_t)wide.bits}, sizeof narrow);
        *value = narrow;
    } else if (type->is_float) {
        *value = wide.number;
    } else {
        double range = (double)(UINT64_MAX >> (64 - 8 * type->size) % 64) + 1;
        *value = (double)wide.bits;
        *value -= type->is_signed && *value >= range / 2 ? range : 0;
    }
    return true;
}

bool ply_read_length(ply_file *file, const ply_property *property, size_t *length) {
    double given = 1;
    if (property->length_type && !ply_read_value(file, property->length_type, &given))
        return false;
    if (!(given >= 0) || given != floor(given))
        return ply_fail(file, "expected the length of a list, found %g", given);
    if (given > (double)(file->end - file->at))
        return ply_fail(file, "the file is cut off");
    *length = (size_t)given;
    return true;
}
