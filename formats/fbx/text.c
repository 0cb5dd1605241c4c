/* Text FBX. A record is `Name: value, value { children }`, and a semicolon begins a comment. A
 * value is a number, a quoted string, a bare word, or an array such as `*3 { a: 1,2,3 }`. */
#include "fbx/records.h"

#include "reader/bulk.h"
#include "reader/scan.h"

/* The version is among the first lines. A file that states none is read as this version. */
enum { VERSION_SEARCH_BYTES = 4096, USUAL_VERSION = 7400 };

typedef struct parser {
    fbx_file *file;
    const char *at;
    bulk values; /* of the record that is being read */
} parser;

static void skip_blanks(parser *in) {
    while (*(in->at = scan_skip_spaces(in->at)) == ';')
        in->at += strcspn(in->at, "\r\n");
}

static const char *word_end(const char *at) {
    return at + strcspn(at, " \t\n\v\f\r,:;{}\"");
}

static bool refuse(const parser *in, const char *expected) {
    fbx_file *file = in->file;
    if (in->at == file->bytes + file->size)
        return fbx_fail(file, in->at, "the file is cut off: expected %s", expected);
    if (!*in->at)
        return fbx_fail(file, in->at, "expected %s, found a zero byte", expected);
    return fbx_fail(file, in->at, "expected %s, found \"%.*s\"", expected,
                    scan_quoted_length(in->at), in->at);
}

const char *fbx_text_number(const char *at, double *number) {
    const char *end = scan_decimal(at, '.', number);
    if (end && (*end == ',' || word_end(end) == end))
        return end;
    char word[16] = {0};
    end = word_end(at);
    if ((size_t)(end - at) >= sizeof word)
        return NULL;
    memcpy(word, at, (size_t)(end - at));
    *number = NAN;
    return scan_is_not_a_number(word) ? end : NULL;
}

/* The numbers are only passed over here. arrays.c reads those that are needed. */
static bool read_array(parser *in, fbx_value *value) {
    in->at = word_end(in->at);
    skip_blanks(in);
    if (*in->at != '{')
        return refuse(in, "\"{\"");
    in->at++;
    skip_blanks(in);
    in->at += strncmp(in->at, "a:", 2) == 0 ? 2 : 0;
    *value = (fbx_value){.kind = FBX_ARRAY, .bytes = in->at};
    in->at += strcspn(in->at, "{}");
    value->size = (size_t)(in->at - value->bytes);
    if (*in->at != '}')
        return refuse(in, "the \"}\" that ends an array");
    in->at++;
    return true;
}

static bool read_string(parser *in, bool is_content, fbx_value *value) {
    const char *start = in->at + 1;
    in->at = start + strcspn(start, "\"");
    if (*in->at != '"')
        return refuse(in, "the quote that ends a string");
    value->kind = is_content ? FBX_BYTES : FBX_STRING;
    value->size = (size_t)(in->at++ - start);
    value->bytes = is_content ? start : fbx_copy_string(in->file, start, value->size);
    return value->bytes != NULL;
}

static bool read_word(parser *in, fbx_value *value) {
    const char *start = in->at;
    in->at = word_end(start);
    if (fbx_text_number(start, &value->number)) {
        value->id = strtoll(start, NULL, 10);
        return true;
    }
    if (scan_is_digit(start[*start == '-'])) {
        in->at = start;
        return refuse(in, "a number");
    }
    value->kind = FBX_STRING;
    value->bytes = fbx_copy_string(in->file, start, (size_t)(in->at - start));
    return value->bytes != NULL;
}

/* Passes over commas. Returns whether a value follows, and not a brace or the next record. */
static bool find_value(parser *in) {
    for (skip_blanks(in); *in->at == ','; skip_blanks(in))
        in->at++;
    const char *end = word_end(in->at);
    return *in->at == '"' || (end > in->at && *end != ':');
}

static bool read_values(parser *in, fbx_record *record) {
    bool is_content = strcmp(record->name, "Content") == 0;
    in->values.count = 0;
    while (find_value(in)) {
        fbx_value *value = bulk_push(&in->values, sizeof *value);
        if (!value) {
            error_set(in->file->build->error, VENEER_SYSTEM_FAULT, "out of memory for its values");
            return fbx_pass_error(in->file, in->at);
        }
        *value = (fbx_value){.kind = FBX_NUMBER};
        if (!(*in->at == '"'   ? read_string(in, is_content, value)
              : *in->at == '*' ? read_array(in, value)
                               : read_word(in, value)))
            return false;
    }
    fbx_value *values = fbx_allocate(in->file, in->values.count, sizeof *values);
    if (values && in->values.count) {
        record->values = memcpy(values, in->values.items, in->values.count * sizeof *values);
        record->value_count = in->values.count;
    }
    return values != NULL;
}

static bool read_records(parser *in, fbx_record *parent, int depth) {
    fbx_file *file = in->file;
    for (fbx_record **link = &parent->first_child;; link = &(*link)->next) {
        skip_blanks(in);
        if (depth ? *in->at == '}' : in->at == file->bytes + file->size) {
            in->at += depth > 0;
            return true;
        }
        const char *colon = word_end(in->at);
        if (*colon != ':' || colon == in->at)
            return refuse(in, depth ? "a name and a colon, or \"}\"" : "a name and a colon");
        if (depth == FBX_MAX_DEPTH)
            return fbx_fail(file, in->at, "records are nested over the limit of %d", FBX_MAX_DEPTH);
        fbx_record *record = *link = fbx_allocate(file, 1, sizeof *record);
        const char *name = fbx_copy_string(file, in->at, (size_t)(colon - in->at));
        if (!record || !name)
            return false;
        *record = (fbx_record){.name = name, .place = in->at};
        in->at = colon + 1;
        if (!read_values(in, record))
            return false;
        if (*in->at != '{')
            continue;
        in->at++;
        if (!read_records(in, record, depth + 1))
            return false;
    }
}

/* This comes before parsing, so that an old file is refused for its version and not its syntax. */
static uint32_t find_version(const fbx_file *file, const char *start) {
    static const char key[] = "FBXVersion:", comment[] = "; FBX ";
    size_t size = file->size < VERSION_SEARCH_BYTES ? file->size : VERSION_SEARCH_BYTES;
    const char *stated = memmem(file->bytes, size, key, sizeof key - 1);
    double number;
    if (stated && scan_decimal(scan_skip_spaces(stated + sizeof key - 1), '.', &number))
        return (uint32_t)fmin(fmax(number, 0), UINT32_MAX);
    if (strncmp(start, comment, sizeof comment - 1) == 0 &&
        scan_decimal(start + sizeof comment - 1, '.', &number))
        return (uint32_t)fmin(fmax(round(number * 1000), 0), UINT32_MAX);
    return USUAL_VERSION;
}

bool fbx_parse_text(fbx_file *file) {
    file->is_text = true;
    if (!scan_check_not_utf16(file->bytes, file->build->error))
        return fbx_pass_error(file, NULL);
    parser in = {.file = file, .at = scan_skip_mark(file->bytes)};
    file->version = find_version(file, in.at);
    skip_blanks(&in);
    if (*in.at && *word_end(in.at) != ':')
        return fbx_fail(file, NULL,
                        "not an FBX file: it begins as neither binary nor text FBX does");
    bool done = fbx_check_version(file) && read_records(&in, &file->root, 0);
    free(in.values.items);
    return done;
}
