/* From a place to its line, column and path. */
#include "base/json_locate.h"

#include "base/json_scan.h"
#include "base/text.h"

#include <string.h>

enum { PATH_ENDS_SHOWN = 12, LONGEST_KEY_SHOWN = 80 };

json_position json_advance(const char *source, json_position from, size_t offset) {
    for (const char *at = source + from.offset; at < source + offset; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            from.line++;
            from.column = 0;
        }
        from.column += (*at & 0xc0) != 0x80;
    }
    from.offset = (uint32_t)offset;
    return from;
}

/* Where the current value is said to be: at its key, if it has one. */
static uint32_t shown_offset(const json_scanner *scanner) {
    uint32_t key = scanner->depth ? scanner->levels[scanner->depth - 1].key : 0;
    return key ? key : (uint32_t)(scanner->at - scanner->text);
}

void json_add_mark(json_document *document, const json_scanner *scanner) {
    size_t count = document->marks.count;
    json_position last = count ? document->marks.items[count - 1].position : JSON_START;
    json_level *levels = arena_take(&document->memory, scanner->depth, sizeof *levels);
    *ARRAY_PUSH(document->marks) = (json_mark){
        .position = json_advance(document->text, last, shown_offset(scanner)),
        .offset = (uint32_t)(scanner->at - scanner->text),
        .place = scanner->place,
        .depth = scanner->depth,
        .levels = memcpy(levels, scanner->levels, scanner->depth * sizeof *levels),
    };
}

/* Leaves the scanner at the value, and returns the mark that it set out from. */
static const json_mark *scan_to(const json_document *document, json_place place,
                                json_scanner *scanner) {
    size_t low = 0, high = document->marks.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(document->marks.items[middle].place <= place ? &low : &high) = middle;
    }
    const json_mark *mark = &document->marks.items[low];
    *scanner = (json_scanner){
        .text = document->text,
        .at = document->text + mark->offset,
        .end = document->text + document->size,
        .place = mark->place,
        .depth = mark->depth,
    };
    memcpy(scanner->levels, mark->levels, mark->depth * sizeof *mark->levels);
    while (scanner->place < place && json_scan_next(scanner))
        continue;
    return mark;
}

/* As it was typed, so that it can be searched for. */
static void add_key(text *path, const char *quoted) {
    size_t length = 0;
    bool plain = true;
    for (const char *key = quoted + 1; key[length] != '"' && length < LONGEST_KEY_SHOWN;) {
        plain &= !strchr(" .[]\\:", key[length]);
        length += key[length] == '\\' ? 2 : 1;
    }
    if (plain && length)
        text_add(path, "%s%.*s", path->size ? "." : "", (int)length, quoted + 1);
    else
        text_add(path, "[\"%.*s\"]", (int)length, quoted + 1);
}

void json_locate(const json_document *document, json_place place, veneer_error *error) {
    json_scanner scanner;
    const json_mark *mark = scan_to(document, place, &scanner);
    text path = {0};
    for (uint32_t i = 0; i < scanner.depth; i++) {
        const json_level *level = &scanner.levels[i];
        if (i >= PATH_ENDS_SHOWN && i + PATH_ENDS_SHOWN < scanner.depth)
            text_add(&path, "%s", i == PATH_ENDS_SHOWN ? ".." : "");
        else if (level->key)
            add_key(&path, document->text + level->key);
        else
            text_add(&path, "[%u]", level->count - 1);
    }
    if (path.size)
        error_prefix(error, "%s", text_string(&path));
    text_free(&path);
    json_position position = json_advance(document->text, mark->position, shown_offset(&scanner));
    error_prefix(error, "%s:%u:%u", document->file, position.line, position.column);
}

bool json_has_decimal_comma(const json_document *document, json_place list) {
    json_scanner scanner;
    scan_to(document, list, &scanner);
    bool tight = false, spaced = false;
    for (const char *at = scanner.at; *at && *at != ']'; at++) {
        tight |= *at == ',' && at[1] >= '0' && at[1] <= '9';
        spaced |= *at == ',' && at[1] <= ' ';
    }
    return tight && spaced;
}
