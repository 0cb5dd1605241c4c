/* cJSON's trees over a scanned text.
 *
 * cJSON's allocator hooks are one global that cannot be read back, so setting them would break a
 * program that embeds Veneer and has hooks of its own. Parsing long arrays an item at a time needs
 * none: the same few blocks are used over and over. */
#include "base/json.h"

#include "base/json_scan.h"

#include <assert.h>
#include <string.h>

enum { VALUES_BETWEEN_MARKS = 256 };

static int compare_spans(const void *a, const void *b) {
    json_place first = ((const json_span *)a)->place, second = ((const json_span *)b)->place;
    return (first > second) - (first < second);
}

static const json_span *find_span(const json_document *document, json_place place) {
    if (!document->spans.count)
        return NULL;
    return bsearch(&(json_span){.place = place}, document->spans.items, document->spans.count,
                   sizeof(json_span), compare_spans);
}

static bool scan(json_document *document, json_dialect dialect, bool lazily, veneer_error *error) {
    json_scanner scanner = {
        .text = document->text,
        .end = document->text + document->size,
        .typed = dialect == JSON_TYPED,
        .spans = lazily ? &document->spans : NULL,
    };
    json_place next_mark = 0;
    for (bool more = json_scan_begin(&scanner); more; more = json_scan_next(&scanner)) {
        if (scanner.place < next_mark)
            continue;
        json_add_mark(document, &scanner);
        /* Deep marks are large, so they lie further apart. */
        next_mark = scanner.place + VALUES_BETWEEN_MARKS + 16 * scanner.depth;
    }
    if (scanner.fault != JSON_FINE)
        json_explain(&scanner, document->file, error);
    else if (document->spans.count)
        qsort(document->spans.items, document->spans.count, sizeof(json_span), compare_spans);
    return scanner.fault == JSON_FINE;
}

static void number_places(cJSON *value, json_place *place) {
    value->valueint = (int)(*place)++;
    for (cJSON *child = value->child; child; child = child->next)
        number_places(child, place);
}

/* Parses the next key or value, whole. */
static cJSON *parse_token(json_cursor *cursor) {
    const json_document *document = cursor->document;
    const char *at = document->text + cursor->offset;
    while (*at <= ' ' || *at == ',' || *at == ':')
        at++;
    size_t left = document->size + 1 - (size_t)(at - document->text);
    cJSON *value = cJSON_ParseWithLengthOpts(at, left, &at, false);
    cursor->offset = (uint32_t)(at - document->text);
    return value;
}

static cJSON *parse_value(json_cursor *cursor);

static json_cursor enter_span(const json_document *document, const json_span *span) {
    return (json_cursor){.document = document,
                         .offset = span->start + 1,
                         .items_left = span->count,
                         .place = span->place + 1};
}

/* Member by member, since long arrays may be among them. */
static cJSON *parse_large_object(json_cursor inside) {
    cJSON *object = cJSON_CreateObject();
    for (; object && inside.items_left; inside.items_left--) {
        cJSON *key = parse_token(&inside);
        cJSON *value = key ? parse_value(&inside) : NULL;
        if (!value || !cJSON_AddItemToObject(object, key->valuestring, value)) {
            cJSON_Delete(value);
            cJSON_Delete(object);
            object = NULL;
        }
        cJSON_Delete(key);
    }
    return object;
}

/* The text is known to be sound, so NULL means that memory ran out. */
static cJSON *parse_value(json_cursor *cursor) {
    const json_document *document = cursor->document;
    const json_span *span = find_span(document, cursor->place);
    if (!span) {
        cJSON *value = parse_token(cursor);
        if (value)
            number_places(value, &cursor->place);
        return value;
    }
    cJSON *value = document->text[span->start] == '['
                       ? cJSON_CreateArray()
                       : parse_large_object(enter_span(document, span));
    if (value)
        value->valueint = (int)span->place;
    cursor->offset = span->end;
    cursor->place = span->place_after;
    return value;
}

static bool fill_document(json_document *document, const char *bytes, size_t size,
                          json_dialect dialect, bool lazily, veneer_error *error) {
    if (size > LIMIT_FILE_BYTES)
        return fail(error, "%s: over the file size limit of %zu MiB", document->file,
                    LIMIT_FILE_BYTES >> 20);
    size_t mark_length = size >= 3 && memcmp(bytes, "\ufeff", 3) == 0 ? 3 : 0;
    document->size = size - mark_length;
    document->text = memory_try(document->size + 1, 1, error);
    if (!document->text)
        return fail_within(error, "%s", document->file);
    if (size)
        memcpy(document->text, bytes + mark_length, document->size);
    if (!scan(document, dialect, lazily, error))
        return false;
    document->root = parse_value(&(json_cursor){.document = document});
    return document->root || fail_system(error, "%s: out of memory for its JSON", document->file);
}

static json_document *parse(const char *bytes, size_t size, const char *file, json_dialect dialect,
                            bool lazily, veneer_error *error) {
    json_document *document = memory_take(1, sizeof *document);
    document->file = arena_string(&document->memory, file);
    if (fill_document(document, bytes, size, dialect, lazily, error))
        return document;
    json_free(document);
    return NULL;
}

json_document *json_parse(const char *bytes, size_t size, const char *file, json_dialect dialect,
                          veneer_error *error) {
    return parse(bytes, size, file, dialect, false, error);
}

json_document *json_parse_lazily(const char *bytes, size_t size, const char *file,
                                 json_dialect dialect, veneer_error *error) {
    return parse(bytes, size, file, dialect, true, error);
}

void json_free(json_document *document) {
    if (!document)
        return;
    cJSON_Delete(document->root);
    free(document->text);
    free(document->spans.items);
    free(document->marks.items);
    arena_free(&document->memory);
    free(document);
}

const cJSON *json_root(const json_document *document) {
    return document->root;
}

json_place json_place_of(const cJSON *value) {
    return (json_place)value->valueint;
}

void json_drop_tree(json_document *document) {
    cJSON_Delete(document->root);
    document->root = NULL;
}

size_t json_length(const json_document *document, const cJSON *array) {
    const json_span *span = array->child ? NULL : find_span(document, json_place_of(array));
    return span ? span->count : (size_t)cJSON_GetArraySize(array);
}

json_cursor json_items(const json_document *document, const cJSON *array) {
    assert(cJSON_IsArray(array));
    const json_span *span = array->child ? NULL : find_span(document, json_place_of(array));
    return span ? enter_span(document, span) : (json_cursor){.next = array->child};
}

bool json_next(json_cursor *cursor) {
    json_cursor_free(cursor);
    if (cursor->items_left) {
        cursor->items_left--;
        cursor->item = cursor->parsed = parse_value(cursor);
        cursor->out_of_memory = !cursor->item;
    } else {
        cursor->item = cursor->next;
        cursor->next = cursor->item ? cursor->item->next : NULL;
    }
    return cursor->item != NULL;
}

void json_cursor_free(json_cursor *cursor) {
    cJSON_Delete(cursor->parsed);
    cursor->parsed = NULL;
}
