/* A piece is first parsed alone. Few need to know what came before them: those are parsed again
 * once all are counted, and so are those with a fault, to word it. */
#include "obj/geometry.h"

#include "base/parallel.h"
#include "obj/statements.h"
#include "reader/scan.h"

#include <float.h>

enum { PIECE_BYTES = 1 << 19, MOST_NUMBERS = 7 };

static const char *const kind_names[OBJ_KIND_COUNT] = {"vertex", "texture coordinate", "normal"};

typedef struct parser {
    const obj_geometry *file;
    obj_piece *piece;
    bool counted;
    veneer_error *error; /* NULL to fail with no message */
    const char *statement, *at;
} parser;

#define REFUSE(p, ...)                                                                             \
    ((p)->error &&                                                                                 \
     scan_fail((p)->error, (p)->file->path, (p)->file->bytes, (p)->statement, __VA_ARGS__))

static bool out_of_memory(const parser *p) {
    return p->error && fail_system(p->error, "%s: out of memory for its geometry", p->file->path);
}

static bool is_line_end(char character) {
    return character == '\n' || character == '\r' || !character;
}

static bool ends_word(const char *at) {
    return scan_is_space(*at) || !*at || (*at == '\\' && is_line_end(at[1]));
}

/* Passes blanks and joined lines. Returns whether a word follows. */
static inline bool next_word(parser *p) {
    for (const char *at = p->at;; at++) {
        if (*at == ' ' || (scan_is_space(*at) && !is_line_end(*at)))
            continue;
        if (*at == '\\' && is_line_end(at[1])) {
            at += !at[1] ? 0 : at[1] == '\r' && at[2] == '\n' ? 2 : 1;
            continue;
        }
        p->at = at;
        return !is_line_end(*at) && *at != '#';
    }
}

static float to_float(double number) {
    return fabs(number) <= FLT_MAX ? (float)number : 0;
}

static bool add_color(const parser *p, const double rgb[3]) {
    obj_piece *piece = p->piece;
    while (piece->colors.count < piece->values[OBJ_POSITIONS].count) {
        float *color = bulk_push(&piece->colors, sizeof(float[3]));
        if (!color)
            return out_of_memory(p);
        bool is_own = piece->colors.count == piece->values[OBJ_POSITIONS].count;
        for (int i = 0; i < 3; i++) {
            color[i] = is_own ? fmaxf(to_float(rgb[i]), 0) : -1;
            piece->brightest = fmaxf(piece->brightest, color[i]);
        }
    }
    return true;
}

static bool add_position(const parser *p, const double *numbers, int count) {
    if (!(fabs(numbers[0]) <= FLT_MAX && fabs(numbers[1]) <= FLT_MAX &&
          fabs(numbers[2]) <= FLT_MAX))
        return REFUSE(p, "a vertex's position is not a finite number");
    double *position = bulk_push(&p->piece->values[OBJ_POSITIONS], sizeof(double[3]));
    if (!position)
        return out_of_memory(p);
    memcpy(position, numbers, sizeof(double[3]));
    extent_include(&p->piece->bounds, position);
    return count < 6 || add_color(p, numbers + 3);
}

static bool read_vertex(parser *p, int kind) {
    double numbers[MOST_NUMBERS] = {0};
    int count = 0, least = kind == OBJ_UVS ? 1 : 3, width = kind == OBJ_UVS ? 2 : 3;
    for (; count < MOST_NUMBERS && next_word(p); count++) {
        const char *word = p->at;
        p->at = scan_number(word, &numbers[count]);
        if (p->at && ends_word(p->at))
            continue;
        /* Exporters write some spelling of NaN for the normals of degenerate faces. */
        if (kind == OBJ_POSITIONS || !scan_is_not_a_number(word))
            return REFUSE(p, "expected a number, found \"%.*s\"", scan_quoted_length(word), word);
        numbers[count] = 0;
        p->at = scan_word_end(word);
    }
    if (count < least)
        return REFUSE(p, "expected %d numbers for a %s, found %d", least, kind_names[kind], count);
    if (kind == OBJ_POSITIONS)
        return add_position(p, numbers, count);
    float *values = bulk_push(&p->piece->values[kind], (size_t)width * sizeof(float));
    for (int i = 0; values && i < width; i++)
        values[i] = to_float(numbers[i]);
    return values || out_of_memory(p);
}

static bool resolve(const parser *p, int kind, int64_t given, uint32_t *index) {
    obj_piece *piece = p->piece;
    if (!p->counted) {
        piece->needs_counts |= given < 0 || (given == 0 && kind == OBJ_POSITIONS);
        if (given > (int64_t)piece->highest[kind])
            piece->highest[kind] = (size_t)given;
        *index = (uint32_t)given;
        return true;
    }
    /* A face may come before its vertices. */
    int64_t so_far = (int64_t)(piece->before[kind] + piece->values[kind].count);
    int64_t count = given < 0 ? so_far : (int64_t)p->file->counts[kind];
    if (given < -count || given > count || (given == 0 && kind == OBJ_POSITIONS))
        return REFUSE(p, "%s %lld is out of range: there are %lld", kind_names[kind],
                      (long long)given, (long long)count);
    *index = (uint32_t)(given < 0 ? count + 1 + given : given);
    return true;
}

/* Reads "v", "v/vt", "v//vn" or "v/vt/vn". */
static bool read_corner(parser *p, obj_corner *corner) {
    const char *at = p->at;
    int64_t given[OBJ_KIND_COUNT] = {0};
    bool sound = true;
    for (int kind = 0;; kind++, at++) {
        bool negative = *at == '-', has_sign = negative || *at == '+';
        const char *digits = at += has_sign;
        int64_t number = 0;
        for (; scan_is_digit(*at); at++)
            number = number < INT64_MAX / 10 ? number * 10 + (*at - '0') : number;
        sound &= at > digits || (kind != OBJ_POSITIONS && !has_sign);
        given[kind] = negative ? -number : number;
        if (*at != '/' || kind == OBJ_NORMALS)
            break;
    }
    if (!sound || !ends_word(at))
        return REFUSE(p, "expected a corner such as 1/2/3, found \"%.*s\"",
                      scan_quoted_length(p->at), p->at);
    p->at = at;
    for (int kind = 0; kind < OBJ_KIND_COUNT; kind++)
        if (!resolve(p, kind, given[kind], &corner->indices[kind]))
            return false;
    return true;
}

static bool read_face(parser *p) {
    uint32_t count = 0;
    for (; next_word(p); count++) {
        const char *word = p->at;
        obj_corner *corner = bulk_push(&p->piece->corners, sizeof *corner);
        if (!corner)
            return out_of_memory(p);
        if (!read_corner(p, corner))
            return false;
        const uint32_t *own = corner->indices, *first = (corner - count)->indices;
        if (!own[OBJ_UVS] != !first[OBJ_UVS] || !own[OBJ_NORMALS] != !first[OBJ_NORMALS])
            return REFUSE(p, "the corner \"%.*s\" is not like the face's first",
                          scan_quoted_length(word), word);
    }
    if (count < 3)
        return REFUSE(p, "a face needs 3 corners, found %u", count);
    uint32_t *size = bulk_push(&p->piece->face_sizes, sizeof *size);
    if (size)
        *size = count;
    return size || out_of_memory(p);
}

static bool read_statement(parser *p) {
    const char *at = p->statement = p->at;
    int first = at[0] | ' ', second = at[1] | ' ';
    if ((first == 'v' || first == 'f') && ends_word(at + 1)) {
        p->at++;
        return first == 'v' ? read_vertex(p, OBJ_POSITIONS) : read_face(p);
    }
    if (first == 'v' && (second == 't' || second == 'n') && ends_word(at + 2)) {
        p->at += 2;
        return read_vertex(p, second == 't' ? OBJ_UVS : OBJ_NORMALS);
    }
    p->at = statement_end(at);
    obj_setting *setting = bulk_push(&p->piece->settings, sizeof *setting);
    if (setting)
        *setting = (obj_setting){at, p->at, p->piece->face_sizes.count};
    return setting || out_of_memory(p);
}

static bool parse_piece(const obj_geometry *file, obj_piece *piece, bool counted,
                        veneer_error *error) {
    for (int kind = 0; kind < OBJ_KIND_COUNT; kind++)
        piece->values[kind].count = 0;
    piece->colors.count = piece->corners.count = piece->face_sizes.count = 0;
    piece->settings.count = 0;
    piece->bounds = EXTENT_EMPTY;
    parser p = {.file = file, .piece = piece, .counted = counted, .error = error};
    for (p.at = piece->start; p.at < piece->end; p.at++) {
        if (next_word(&p) && !read_statement(&p))
            return false;
        if (!is_line_end(*p.at))
            p.at += strcspn(p.at, "\r\n");
    }
    return true;
}

static void parse_alone(void *shared, size_t index) {
    const obj_geometry *file = shared;
    obj_piece *piece = &file->pieces.items[index];
    piece->failed = !parse_piece(file, piece, false, NULL);
}

static void parse_counted(void *shared, size_t index) {
    const obj_geometry *file = shared;
    obj_piece *piece = &file->pieces.items[index];
    for (int kind = 0; kind < OBJ_KIND_COUNT; kind++)
        piece->needs_counts |= piece->highest[kind] > file->counts[kind];
    piece->failed = piece->needs_counts && !parse_piece(file, piece, true, NULL);
}

/* Pieces end at a line's end that no backslash can have joined to the next. */
static void cut_pieces(obj_geometry *parsed, const char *start, const char *end) {
    while (start < end) {
        const char *cut = end - start > PIECE_BYTES ? start + PIECE_BYTES : end;
        while (cut < end && (!is_line_end(*cut) || cut[-1] == '\\' || is_line_end(cut[-1])))
            cut++;
        *ARRAY_PUSH(parsed->pieces) = (obj_piece){.start = start, .end = cut};
        start = cut;
    }
}

static bool word_first_fault(const obj_geometry *parsed, bool counted, veneer_error *error) {
    for (size_t i = 0; i < parsed->pieces.count; i++)
        if (parsed->pieces.items[i].failed &&
            !parse_piece(parsed, &parsed->pieces.items[i], counted, error))
            return false;
    return true;
}

bool obj_parse(obj_geometry *parsed, const char *bytes, size_t size, const char *path,
               veneer_error *error) {
    *parsed = (obj_geometry){.path = path, .bytes = bytes};
    if (!statements_check_text(bytes, size, path, error))
        return false;
    cut_pieces(parsed, scan_skip_mark(bytes), bytes + size);
    parallel_for(parsed->pieces.count, parse_alone, parsed);
    if (!word_first_fault(parsed, false, error))
        return false;
    for (size_t i = 0; i < parsed->pieces.count; i++) {
        for (int kind = 0; kind < OBJ_KIND_COUNT; kind++) {
            parsed->pieces.items[i].before[kind] = parsed->counts[kind];
            parsed->counts[kind] += parsed->pieces.items[i].values[kind].count;
        }
    }
    parallel_for(parsed->pieces.count, parse_counted, parsed);
    return word_first_fault(parsed, true, error);
}

void obj_geometry_free(obj_geometry *parsed) {
    for (size_t i = 0; i < parsed->pieces.count; i++) {
        obj_piece *piece = &parsed->pieces.items[i];
        for (int kind = 0; kind < OBJ_KIND_COUNT; kind++)
            free(piece->values[kind].items);
        free(piece->colors.items);
        free(piece->corners.items);
        free(piece->face_sizes.items);
        free(piece->settings.items);
    }
    free(parsed->pieces.items);
}
