#include "scenes.h"

#include "base/text.h"

#include <string.h>

__attribute__((format(printf, 1, 0))) static scene_graph *
try_parse(const char *pattern, va_list arguments, veneer_error *error) {
    text source = {0};
    text_vadd(&source, pattern, arguments);
    for (size_t i = 0; i < source.size; i++)
        if (source.bytes[i] == '\'')
            source.bytes[i] = '"';
    scene_graph *graph =
        scene_parse(source.bytes, source.size, "room.json", &(faults){.first = error});
    text_free(&source);
    return graph;
}

scene_graph *parse_scene(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    veneer_error error;
    scene_graph *graph = try_parse(pattern, arguments, &error);
    va_end(arguments);
    assert_ok(graph, error);
    return graph;
}

const char *scene_refusal(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    veneer_error error;
    scene_graph *graph = try_parse(pattern, arguments, &error);
    va_end(arguments);
    assert_null(graph);
    assert_int_equal(error.cause, VENEER_BAD_INPUT);
    return format("%s", error.message);
}

const char *repeated(const char *piece, size_t count) {
    text whole = {0};
    for (size_t i = 0; i < count; i++)
        text_add_bytes(&whole, piece, strlen(piece));
    const char *kept = format("%s", text_string(&whole));
    text_free(&whole);
    return kept;
}
