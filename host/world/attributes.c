#include "world/attributes.h"

#include "plugin/glsl/tokens.h"

#include <string.h>

static unsigned add(attribute_list *list, token type, token name, arena *memory) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    uint32_t width = COUNT_OF(types), index = 0;
    while (width && !token_is(type, types[width - 1]))
        width--;
    while (index < list->count && !token_is(name, list->items[index].name))
        index++;
    const char *spelling = arena_format(memory, "%.*s", (int)name.length, name.start);
    if (!width || (index < list->count && list->items[index].width != width)) {
        list->fault = arena_format(
            memory, "the attribute \"%s\" must have one type, of float, vec2, vec3 and vec4",
            spelling);
        return 0;
    }
    if (index == MAX_ATTRIBUTES) {
        list->fault =
            arena_format(memory, "the attribute \"%s\" is over the limit of %d for one material",
                         spelling, MAX_ATTRIBUTES);
        return 0;
    }
    list->items[index] = (declared_attribute){spelling, types[width - 1], width};
    list->count += index == list->count;
    return 1u << index;
}

unsigned attributes_declare(attribute_list *list, const char *code, arena *memory) {
    unsigned declared = 0;
    for (token at = token_first_code(code); at.kind; at = token_next_code(at)) {
        if (!token_is(at, "attribute"))
            continue;
        token type = at = token_next_code(at);
        do {
            at = token_next_code(at);
            declared |= add(list, type, at, memory);
            at = token_next_code(at);
        } while (token_is(at, ","));
    }
    return declared;
}

/* glTF writes _HEAT where PLY writes heat. */
static bool is_alike(const char *a, const char *b) {
    return text_same_letters(a + (*a == '_'), b + (*b == '_'));
}

/* Counts from 1, and is 0 if there is none. A name that is spelled exactly comes first. */
static uint32_t find_name(const mesh *triangles, const char *name) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < triangles->custom_count; i++) {
        if (strcmp(triangles->custom_names[i], name) == 0)
            return i + 1;
        if (!found && is_alike(triangles->custom_names[i], name))
            found = i + 1;
    }
    return found;
}

static uint32_t find_component(const mesh *triangles, const char *name, uint32_t component) {
    uint32_t first = find_name(triangles, name), last = first + component;
    if (first)
        return last <= triangles->custom_count && strcmp(triangles->custom_names[last - 1],
                                                         triangles->custom_names[first - 1]) == 0
                   ? last
                   : 0;
    /* PLY has no vectors, so each component is a property with a suffix. */
    static const char *const suffixes[] = {"xyzw", "0123", "rgba"};
    for (size_t i = 0; i < COUNT_OF(suffixes) && !first; i++) {
        char suffixed[256];
        text_format(suffixed, sizeof suffixed, "%s_%c", name, suffixes[i][component]);
        first = find_name(triangles, suffixed);
    }
    return first;
}

static bool fail_missing(const mesh *triangles, const char *name, veneer_error *error) {
    text names = {0};
    for (uint32_t i = 0; i < triangles->custom_count; i++)
        if (!i || strcmp(triangles->custom_names[i], triangles->custom_names[i - 1]) != 0)
            text_add(&names, "%s%.40s", i ? ", " : "", triangles->custom_names[i]);
    fail(error, "the vertex step reads the attribute \"%s\", which the mesh lacks; it has %.400s",
         name, names.size ? names.bytes : "no custom attributes");
    text_free(&names);
    return false;
}

bool attributes_find(const attribute_list *list, const mesh *triangles,
                     uint8_t columns[MAX_ATTRIBUTES][4], veneer_error *error) {
    if (list->fault)
        return fail(error, "%s", list->fault);
    for (uint32_t i = 0; i < list->count; i++) {
        for (uint32_t k = 0; k < list->items[i].width; k++)
            columns[i][k] = (uint8_t)find_component(triangles, list->items[i].name, k);
        if (!columns[i][0])
            return fail_missing(triangles, list->items[i].name, error);
    }
    return true;
}
