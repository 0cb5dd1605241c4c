/* STL as text, parsed in pieces on all processors. Only its words count, in any letter case and on
 * any lines. */
#include "stl/text.h"

#include "base/parallel.h"
#include "reader/bulk.h"
#include "reader/scan.h"

#include <float.h>

enum { PIECE_BYTES = 1 << 19 };

typedef struct solid {
    const char *name, *name_end;
    size_t facet, corner; /* its first, within its piece and later within the file */
} solid;

typedef struct piece {
    const char *start, *end;
    bulk corners, facet_sizes, solids; /* double[3], uint32_t and solid */
    extent bounds;
    size_t facets_before, corners_before;
    bool failed, ends_solid;
} piece;

typedef struct stl {
    builder *build;
    const char *bytes;
    ARRAY(piece) pieces;
    double origin[3];
    float (*positions)[3];
    uint32_t *facet_sizes;
} stl;

typedef struct parser {
    const stl *file;
    piece *own;
    veneer_error *error; /* NULL to fail with no message */
    const char *at;
    uint32_t open_corners;
} parser;

#define REFUSE(p, ...)                                                                             \
    ((p)->error &&                                                                                 \
     scan_fail((p)->error, (p)->file->build->path, (p)->file->bytes, (p)->at, __VA_ARGS__))

static bool out_of_memory(const parser *p) {
    return p->error &&
           fail_system(p->error, "%s: out of memory for its geometry", p->file->build->path);
}

/* What follows the letters, or NULL if the text has others. */
static inline const char *after_letters(const char *at, const char *letters) {
    for (; *letters; letters++, at++)
        if ((*at | ' ') != *letters)
            return NULL;
    return at;
}

static inline bool take(parser *p, const char *keyword) {
    const char *end = after_letters(p->at, keyword);
    if (end)
        p->at = scan_skip_spaces(end);
    return end != NULL;
}

static bool refuse_word(const parser *p, const char *expected) {
    if (!*scan_word_end(p->at))
        return REFUSE(p, "the file is cut off: expected %s", expected);
    return REFUSE(p, "expected %s, found \"%.*s\"", expected, scan_quoted_length(p->at), p->at);
}

static bool read_corner(parser *p) {
    double *position = bulk_push(&p->own->corners, sizeof(double[3]));
    if (!position)
        return out_of_memory(p);
    for (int i = 0; i < 3; i++) {
        const char *end = scan_number(p->at, &position[i]);
        if (!end || !scan_is_space(*end))
            return refuse_word(p, "a number");
        if (!(fabs(position[i]) <= FLT_MAX))
            return REFUSE(p, "a vertex's position is not a finite number");
        p->at = scan_skip_spaces(end);
    }
    extent_include(&p->own->bounds, position);
    p->open_corners++;
    return true;
}

static bool read_facet(parser *p) {
    while (*p->at && !after_letters(p->at, "outer") && !after_letters(p->at, "vertex") &&
           !after_letters(p->at, "end"))
        p->at = scan_skip_spaces(scan_word_end(p->at));
    take(p, "outer");
    take(p, "loop");
    for (p->open_corners = 0; take(p, "vertex");)
        if (!read_corner(p))
            return false;
    if (p->open_corners < 3)
        return refuse_word(p, "\"vertex\"");
    bool ended = take(p, "end");
    if (ended && take(p, "loop"))
        ended = take(p, "end");
    if (!ended || !take(p, "facet"))
        return refuse_word(p, "\"endfacet\"");
    uint32_t *size = bulk_push(&p->own->facet_sizes, sizeof *size);
    if (size)
        *size = p->open_corners;
    return size || out_of_memory(p);
}

/* A name runs to the end of its line, or in a file of one line to its first facet. */
static solid read_name(parser *p, const char *at) {
    solid named = {.facet = p->own->facet_sizes.count, .corner = p->own->corners.count};
    named.name = named.name_end = at += strspn(at, " \t");
    while (*at && !scan_is_space(*at)) {
        const char *facet = after_letters(at, "facet");
        if (facet && after_letters(scan_skip_spaces(facet), "normal"))
            break;
        named.name_end = scan_word_end(at);
        at = named.name_end + strspn(named.name_end, " \t");
    }
    p->at = scan_skip_spaces(at);
    return named;
}

static bool parse_piece(const stl *file, piece *own, veneer_error *error) {
    own->corners.count = own->facet_sizes.count = own->solids.count = 0;
    own->bounds = EXTENT_EMPTY;
    parser p = {.file = file, .own = own, .error = error, .at = scan_skip_spaces(own->start)};
    while (p.at < own->end) {
        own->ends_solid = take(&p, "end");
        const char *name = after_letters(p.at, "solid");
        if (name) {
            solid named = read_name(&p, name);
            solid *kept = own->ends_solid ? &named : bulk_push(&own->solids, sizeof named);
            if (!kept)
                return out_of_memory(&p);
            *kept = named;
        } else if (own->ends_solid || !take(&p, "facet")) {
            return refuse_word(&p, "\"facet\" or \"endsolid\"");
        } else if (!read_facet(&p)) {
            return false;
        }
        /* DOS marks the end of a file. */
        if (own->ends_solid && *p.at == '\x1a')
            break;
    }
    return true;
}

static void parse_quietly(void *shared, size_t index) {
    const stl *file = shared;
    file->pieces.items[index].failed = !parse_piece(file, &file->pieces.items[index], NULL);
}

/* Each but the first begins with "facet normal". */
static void cut_pieces(stl *file, const char *start, const char *end) {
    while (start < end) {
        const char *cut = end - start > PIECE_BYTES ? start + PIECE_BYTES : end;
        while (cut < end && !(scan_is_space(cut[-1]) && after_letters(cut, "facet normal")))
            cut++;
        *ARRAY_PUSH(file->pieces) = (piece){.start = start, .end = cut};
        start = cut;
    }
}

static void join_piece(void *shared, size_t index) {
    const stl *file = shared;
    const piece *own = &file->pieces.items[index];
    const double *corners = own->corners.items;
    for (size_t i = 0; i < own->corners.count; i++)
        for (size_t k = 0; k < 3; k++)
            file->positions[own->corners_before + i][k] =
                (float)(corners[3 * i + k] - file->origin[k]);
    if (own->facet_sizes.count)
        memcpy(file->facet_sizes + own->facets_before, own->facet_sizes.items,
               own->facet_sizes.count * sizeof(uint32_t));
}

static bool add_solid(const stl *file, const solid *own, const solid *next) {
    builder *build = file->build;
    uint32_t count = (uint32_t)(next->corner - own->corner);
    if (!count)
        return true;
    mesh made = {.vertex_count = count,
                 .index_count = count,
                 .indices = memory_try(count, sizeof(uint32_t), build->error),
                 .positions = memory_try(count, sizeof(float[3]), build->error)};
    bool done = made.indices && made.positions;
    if (done)
        memcpy(made.positions, file->positions + own->corner, count * sizeof(float[3]));
    for (uint32_t corner = 0; done && corner < count; corner++)
        made.indices[corner] = corner;
    arena scratch = {0};
    const char *name = arena_format(&scratch, "%.*s", (int)(own->name_end - own->name), own->name);
    done = done &&
           mesh_cut_polygons(&made, file->facet_sizes + own->facet, next->facet - own->facet,
                             build->error) &&
           builder_add_part(build, &made, 0, false) &&
           builder_show_last_part(build, name, file->origin);
    arena_free(&scratch);
    mesh_free(&made);
    return done;
}

static bool add_solids(stl *file) {
    extent bounds = EXTENT_EMPTY;
    solid end = {0}, open = {file->bytes, file->bytes, 0, 0};
    for (size_t i = 0; i < file->pieces.count; i++) {
        piece *own = &file->pieces.items[i];
        own->facets_before = end.facet;
        own->corners_before = end.corner;
        end.facet += own->facet_sizes.count;
        end.corner += own->corners.count;
        extent_join(&bounds, &own->bounds);
    }
    extent_is_far(&bounds, file->origin);
    file->positions = memory_try(end.corner, sizeof *file->positions, file->build->error);
    file->facet_sizes = memory_try(end.facet, sizeof *file->facet_sizes, file->build->error);
    if (!file->positions || !file->facet_sizes)
        return false;
    parallel_for(file->pieces.count, join_piece, file);
    builder_add_material(file->build, "");
    for (size_t i = 0; i < file->pieces.count; i++) {
        const piece *own = &file->pieces.items[i];
        for (size_t k = 0; k < own->solids.count; k++) {
            solid next = ((const solid *)own->solids.items)[k];
            next.facet += own->facets_before;
            next.corner += own->corners_before;
            if (!add_solid(file, &open, &next))
                return false;
            open = next;
        }
    }
    return add_solid(file, &open, &end);
}

bool stl_read_text(builder *build, const char *bytes, size_t size) {
    stl file = {.build = build, .bytes = bytes};
    cut_pieces(&file, scan_skip_mark(bytes), bytes + size);
    parallel_for(file.pieces.count, parse_quietly, &file);
    bool done = true, ended = false;
    for (size_t i = 0; done && i < file.pieces.count; i++) {
        piece *own = &file.pieces.items[i];
        done = !own->failed || parse_piece(&file, own, build->error);
        ended = own->ends_solid;
    }
    if (done && !ended)
        done = fail(build->error, "%s: the file is cut off: it does not end with \"endsolid\"",
                    build->path);
    done = done && (add_solids(&file) || fail_within(build->error, "%s", build->path));
    for (size_t i = 0; i < file.pieces.count; i++) {
        free(file.pieces.items[i].corners.items);
        free(file.pieces.items[i].facet_sizes.items);
        free(file.pieces.items[i].solids.items);
    }
    free(file.pieces.items);
    free(file.positions);
    free(file.facet_sizes);
    return done;
}
