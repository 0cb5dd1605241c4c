/* Telling STL's two forms apart, and the binary one. */
#include "stl/stl.h"

#include "base/color.h"
#include "base/limits.h"
#include "reader/scan.h"
#include "stl/text.h"

#include <strings.h>

enum { COMMENT_BYTES = 80, HEADER_BYTES = 84, FACET_BYTES = 50 };
/* Within a facet. */
enum { CORNERS_AT = 12, ATTRIBUTE_AT = 48 };
enum { COLOR_FLAG = 1 << 15 };

static unsigned attribute_of(const uint8_t *file, size_t facet) {
    const uint8_t *word = file + HEADER_BYTES + facet * FACET_BYTES + ATTRIBUTE_AT;
    return word[0] | (unsigned)word[1] << 8;
}

/* Magics names a colour in the header, and flags the facets that have it; their own has red in the
 * low bits. VisCAM and SolidView flag the facets that have their own, with blue there. */
static bool read_colors(const uint8_t *file, mesh *made, veneer_error *error) {
    const uint8_t *magics = memmem(file, COMMENT_BYTES - 3, "COLOR=", 6);
    unsigned bits_seen = 0;
    for (size_t facet = 0; facet < made->vertex_count / 3; facet++)
        bits_seen |= attribute_of(file, facet);
    if (!magics && !(bits_seen & COLOR_FLAG))
        return true;
    made->colors = memory_try(made->vertex_count, sizeof *made->colors, error);
    float levels[32], plain[3];
    for (int i = 0; i < 32; i++)
        levels[i] = linear_from_srgb((float)i / 31);
    for (int i = 0; i < 3; i++)
        plain[i] = magics ? linear_from_srgb((float)magics[6 + i] / 255) : 1;
    for (size_t vertex = 0; made->colors && vertex < made->vertex_count; vertex++) {
        unsigned bits = attribute_of(file, vertex / 3);
        bool has_own = magics ? bits_seen && !(bits & COLOR_FLAG) : bits & COLOR_FLAG;
        for (int i = 0; i < 3; i++)
            made->colors[vertex][i] =
                has_own ? levels[bits >> 5 * (magics ? i : 2 - i) & 31] : plain[i];
        made->colors[vertex][3] = 1;
    }
    return made->colors != NULL;
}

static bool read_facets(const uint8_t *file, size_t count, mesh *made, veneer_error *error) {
    if (count > LIMIT_TRIANGLES)
        return fail(error, "the triangle count is over the limit of %d", LIMIT_TRIANGLES);
    made->vertex_count = made->index_count = (uint32_t)(3 * count);
    made->indices = memory_try(3 * count, sizeof *made->indices, error);
    made->positions = memory_try(3 * count, sizeof *made->positions, error);
    if (!made->indices || !made->positions)
        return false;
    for (uint32_t corner = 0; corner < made->index_count; corner++)
        made->indices[corner] = corner;
    for (size_t facet = 0; facet < count; facet++) {
        float corners[9];
        memcpy(corners, file + HEADER_BYTES + facet * FACET_BYTES + CORNERS_AT, sizeof corners);
        if (!all_finite(corners, 9))
            return fail(error, "triangle %zu: a vertex's position is not a finite number", facet);
        memcpy(made->positions + 3 * facet, corners, sizeof corners);
    }
    return read_colors(file, made, error);
}

static uint32_t stated_count(const char *bytes) {
    uint32_t count;
    memcpy(&count, bytes + COMMENT_BYTES, sizeof count);
    return count;
}

static bool read_binary(builder *build, const char *bytes, size_t size) {
    size_t stated = stated_count(bytes), held = (size - HEADER_BYTES) / FACET_BYTES;
    /* A program that writes to a pipe cannot go back to fill in the count. */
    if (stated != held && (stated || (size - HEADER_BYTES) % FACET_BYTES))
        return fail(build->error,
                    "the file is %s: its header gives %zu triangles, but it holds %zu",
                    stated > held ? "cut off" : "damaged", stated, held);
    if (!held)
        return true;
    builder_add_material(build, "");
    mesh made = {0};
    bool done = read_facets((const uint8_t *)bytes, held, &made, build->error) &&
                builder_add_part(build, &made, 0, false) &&
                builder_show_last_part(build, "", (const double[3]){0});
    mesh_free(&made);
    return done;
}

bool stl_read(builder *build, const char *bytes, size_t size) {
    /* Many a binary header begins with "solid" too, and some text ends with its terminator. */
    size_t text_size = strlen(bytes);
    bool fits =
        size >= HEADER_BYTES && HEADER_BYTES + (size_t)stated_count(bytes) * FACET_BYTES == size;
    bool is_text = !fits && text_size + 1 >= size;
    if (is_text && strncasecmp(scan_skip_spaces(scan_skip_mark(bytes)), "solid", 5) == 0)
        return stl_read_text(build, bytes, text_size);
    bool done = fits || scan_check_not_utf16(bytes, build->error);
    if (done && (is_text || size < HEADER_BYTES))
        done = fail(build->error,
                    "not an STL file: it has neither \"solid\" nor a whole binary header");
    return (done && read_binary(build, bytes, size)) ||
           fail_within(build->error, "%s", build->path);
}
