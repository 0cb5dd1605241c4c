#include "fbx/records.h"

#include "base/text.h"
#include "reader/scan.h"

/* The same limit as for glTF. */
enum { FREE_WORK = 1 << 25, WORK_PER_BYTE = 64 };
enum { FIRST_VERSION = 7000, LAST_VERSION = 7999 };

fbx_file fbx_file_begin(builder *build, const char *bytes, size_t size) {
    return (fbx_file){.build = build,
                      .bytes = bytes,
                      .size = size,
                      .work_left = FREE_WORK + (uint64_t)WORK_PER_BYTE * size};
}

bool fbx_pass_error(fbx_file *file, const char *place) {
    veneer_error *error = file->build->error;
    const char *path = file->build->path;
    bool is_first = !file->failed;
    file->failed = true;
    if (!is_first || file->omits_place)
        return false;
    if (!place)
        return fail_within(error, "%s", path);
    if (!file->is_text)
        return fail_within(error, "%s: at byte %td", path, place - file->bytes);
    return fail_within(error, "%s:%zu", path, scan_line_number(file->bytes, place));
}

bool fbx_fail(fbx_file *file, const char *place, const char *format, ...) {
    if (file->failed)
        return false;
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(file->build->error, VENEER_BAD_INPUT, "%s", cause);
    return fbx_pass_error(file, place);
}

bool fbx_spend(fbx_file *file, uint64_t work) {
    if (work > file->work_left)
        return fbx_fail(file, NULL,
                        "it expands to more than the limit of 2^25 values and %d for each byte",
                        WORK_PER_BYTE);
    file->work_left -= work;
    return !file->failed;
}

void *fbx_allocate(fbx_file *file, size_t count, size_t size) {
    void *memory = file->failed ? NULL : arena_try(&file->memory, count ? count : 1, size);
    if (!memory && !file->failed) {
        error_set(file->build->error, VENEER_SYSTEM_FAULT, "out of memory for its contents");
        fbx_pass_error(file, NULL);
    }
    return memory;
}

const char *fbx_copy_string(fbx_file *file, const char *bytes, size_t size) {
    size = size < FBX_MAX_STRING_BYTES ? size : FBX_MAX_STRING_BYTES;
    char *copy = fbx_allocate(file, size + 1, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

bool fbx_check_version(fbx_file *file) {
    if (file->version >= FIRST_VERSION && file->version <= LAST_VERSION)
        return true;
    return fbx_fail(file, NULL,
                    "FBX %u.%u is not supported; export it again as FBX 7, which exporters call "
                    "FBX 2011 to FBX 2020, or convert it with Autodesk's FBX Converter",
                    file->version / 1000, file->version % 1000 / 100);
}

static const fbx_record *find_from(fbx_file *file, const fbx_record *record, const char *name) {
    for (; record && fbx_spend(file, 1); record = record->next)
        if (strcmp(record->name, name) == 0)
            return record;
    return NULL;
}

const fbx_record *fbx_child(fbx_file *file, const fbx_record *parent, const char *name) {
    return parent ? find_from(file, parent->first_child, name) : NULL;
}

const fbx_record *fbx_next_named(fbx_file *file, const fbx_record *previous, const char *name) {
    return previous ? find_from(file, previous->next, name) : NULL;
}

static bool has_value(const fbx_record *record, size_t index, fbx_value_kind kind) {
    return record && index < record->value_count && record->values[index].kind == kind;
}

const char *fbx_string(const fbx_record *record, size_t index) {
    return has_value(record, index, FBX_STRING) ? record->values[index].bytes : "";
}

double fbx_number(const fbx_record *record, size_t index, double otherwise) {
    return has_value(record, index, FBX_NUMBER) ? record->values[index].number : otherwise;
}
