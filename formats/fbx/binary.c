/* Binary FBX. After a short header come the records. Each has the offset of its end, the count and
 * the size in bytes of its values, its name, its values, and its children. A record of zeros ends a
 * list. Each value begins with a letter for its type, in lower case for an array. */
#include "fbx/records.h"

#include "reader/cursor.h"

static const char MAGIC[] = "Kaydara FBX Binary";
enum { BYTE_ORDER_OFFSET = 22, VERSION_OFFSET = 23, HEADER_BYTES = 27, ARRAY_HEADER_BYTES = 12 };
/* From this version on, a record's three numbers have 64 bits and not 32. */
enum { FIRST_WIDE_VERSION = 7500 };
enum { MAX_PLAUSIBLE_VERSION = 99999 };

bool fbx_is_binary(const char *bytes, size_t size) {
    return size >= sizeof MAGIC - 1 && memcmp(bytes, MAGIC, sizeof MAGIC - 1) == 0;
}

static uint64_t read_unsigned(const fbx_file *file, const char *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (uint8_t)bytes[file->is_big_endian ? i : size - 1 - i];
    return number;
}

size_t fbx_binary_size(char type) {
    switch (type) {
    case 'b':
    case 'c':
    case 'z':
        return 1;
    case 'y':
        return 2;
    case 'i':
    case 'f':
        return 4;
    case 'l':
    case 'd':
        return 8;
    default:
        return 0;
    }
}

double fbx_binary_number(const fbx_file *file, const char *bytes, char type) {
    uint64_t bits = read_unsigned(file, bytes, fbx_binary_size(type));
    float single;
    double number;
    switch (type) {
    case 'f':
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return single;
    case 'd':
        memcpy(&number, &bits, sizeof number);
        return number;
    case 'y':
        return (int16_t)bits;
    case 'i':
        return (int32_t)bits;
    default:
        return (double)(int64_t)bits;
    }
}

static bool read_array(const fbx_file *file, cursor *rest, char type, fbx_value *value) {
    const char *header = cursor_take(rest, ARRAY_HEADER_BYTES);
    if (!header)
        return false;
    uint64_t encoding = read_unsigned(file, header + 4, 4);
    *value = (fbx_value){.kind = FBX_ARRAY,
                         .element_type = type,
                         .count = (uint32_t)read_unsigned(file, header, 4),
                         .is_deflated = encoding == 1,
                         .size = read_unsigned(file, header + 8, 4)};
    value->bytes = cursor_take(rest, value->size);
    return value->bytes && encoding <= 1;
}

static bool read_value(fbx_file *file, cursor *rest, bool is_content, fbx_value *value) {
    const char *type = cursor_take(rest, 1);
    if (!type)
        return false;
    if (fbx_binary_size(*type))
        return read_array(file, rest, *type, value);
    if (*type == 'S' || *type == 'R') {
        const char *length = cursor_take(rest, 4);
        value->size = length ? read_unsigned(file, length, 4) : 0;
        value->bytes = length ? cursor_take(rest, value->size) : NULL;
        value->kind = *type == 'R' || is_content ? FBX_BYTES : FBX_STRING;
        if (value->bytes && value->kind == FBX_STRING)
            value->bytes = fbx_copy_string(file, value->bytes, value->size);
        return value->bytes != NULL;
    }
    char lower_type = (char)(*type - 'A' + 'a');
    size_t size = fbx_binary_size(lower_type);
    const char *bytes = size ? cursor_take(rest, size) : NULL;
    if (!bytes)
        return false;
    value->number = fbx_binary_number(file, bytes, lower_type);
    value->id = (int64_t)read_unsigned(file, bytes, size);
    return true;
}

static bool read_values(fbx_file *file, fbx_record *record, cursor rest, uint64_t count) {
    bool is_content = strcmp(record->name, "Content") == 0;
    fbx_value *values = count <= (uint64_t)(rest.end - rest.at) / 2
                            ? fbx_allocate(file, count, sizeof *values)
                            : NULL;
    bool is_valid = values != NULL;
    for (size_t i = 0; is_valid && i < count; i++)
        is_valid = read_value(file, &rest, is_content, &values[i]);
    record->values = values;
    record->value_count = count;
    return is_valid ||
           fbx_fail(file, record->place, "the values of \"%s\" are damaged", record->name);
}

static bool fail_cut_off(fbx_file *file) {
    return fbx_fail(file, NULL, "the file is cut off after %zu bytes", file->size);
}

/* Reads the records from offset `at` up to `limit` as the children of `parent`. */
static bool read_records(fbx_file *file, fbx_record *parent, size_t at, size_t limit, int depth) {
    size_t word = file->version >= FIRST_WIDE_VERSION ? 8 : 4, header_bytes = 3 * word + 1;
    for (fbx_record **link = &parent->first_child; limit - at >= header_bytes;
         link = &(*link)->next) {
        const char *header = file->bytes + at;
        uint64_t end = read_unsigned(file, header, word);
        uint64_t value_count = read_unsigned(file, header + word, word);
        uint64_t value_bytes = read_unsigned(file, header + 2 * word, word);
        size_t name_length = (uint8_t)header[3 * word], values = at + header_bytes + name_length;
        if (end == 0)
            return true;
        if (end > limit && depth == 0)
            return fail_cut_off(file);
        if (end > limit || values > end || value_bytes > end - values)
            return fbx_fail(file, header, "a record is damaged: it does not fit where it lies");
        if (depth == FBX_MAX_DEPTH)
            return fbx_fail(file, header, "records are nested over the limit of %d", FBX_MAX_DEPTH);
        fbx_record *record = *link = fbx_allocate(file, 1, sizeof *record);
        const char *name = fbx_copy_string(file, header + header_bytes, name_length);
        if (!record || !name)
            return false;
        *record = (fbx_record){.name = name, .place = header};
        const uint8_t *first = (const uint8_t *)file->bytes + values;
        cursor rest = {first, first + value_bytes};
        if (!read_values(file, record, rest, value_count) ||
            !read_records(file, record, values + value_bytes, end, depth + 1))
            return false;
        at = end;
    }
    return depth > 0 || fail_cut_off(file);
}

bool fbx_parse_binary(fbx_file *file) {
    if (file->size < HEADER_BYTES)
        return fail_cut_off(file);
    file->is_big_endian = file->bytes[BYTE_ORDER_OFFSET] != 0;
    file->version = (uint32_t)read_unsigned(file, file->bytes + VERSION_OFFSET, 4);
    if (file->version > MAX_PLAUSIBLE_VERSION)
        return fbx_fail(file, NULL,
                        "its header is damaged, as when a binary file is saved as text");
    return fbx_check_version(file) && read_records(file, &file->root, HEADER_BYTES, file->size, 0);
}
