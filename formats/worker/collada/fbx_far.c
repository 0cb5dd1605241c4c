/* FBX has doubles and assimp only floats, so what lies far from the origin is taken out of the file
 * before assimp reads it. Vertices all move by one offset. A node's translation gives way to a
 * ticket, which comes back in its matrix. */
#include "worker/collada/import.h"

#include "reader/scan.h"

#include <libdeflate.h>

/* A ticket's X. Its Y is its number. */
static const float TICKET = 0x1p100f;

enum { BINARY_HEADER_BYTES = 27, WIDE_VERSION = 7500, DEEPEST = 8, MOST_EXPANSION = 1032 };

/* The file is gone through twice: to measure, and if need be to rewrite. */
typedef struct pass {
    import *job;
    bool rewriting, has_far_node;
    extent bounds;
    size_t word; /* the size of a binary record's numbers */
    text out;
} pass;

static void put(pass *work, const void *bytes, size_t size) {
    if (work->rewriting)
        text_add_bytes(&work->out, bytes, size);
}

static void visit_vertex(pass *work, double point[3]) {
    extent_include(&work->bounds, point);
    for (int i = 0; i < 3; i++)
        point[i] -= work->job->mesh_origin[i];
}

static void visit_translation(pass *work, double point[3]) {
    if (!(fmax(fmax(fabs(point[0]), fabs(point[1])), fabs(point[2])) > FAR_TRANSLATION))
        return;
    work->has_far_node = true;
    if (!work->rewriting)
        return;
    size_t number = work->job->tickets.count;
    memcpy(ARRAY_PUSH(work->job->tickets)->translation, point, sizeof(double[3]));
    memcpy(point, (const double[3]){TICKET, (double)number, 0}, sizeof(double[3]));
}

/* ---- Text ---- */

/* Three numbers with commas before them, or NULL. */
static const char *read_triple(const char *at, double point[3]) {
    for (int i = 0; i < 3 && at; i++) {
        char word[64];
        at += strspn(at, ", \t\r\n");
        size_t length = strspn(at, "0123456789+-.eE");
        text_format(word, sizeof word, "%.*s", (int)length, at);
        at = scan_number(word, &point[i]) ? at + length : NULL;
    }
    return at;
}

/* Where the numbers of the statement at `at` begin, or NULL if it is of no interest. */
static const char *numbers_of(const char *at, bool *are_vertices) {
    *are_vertices = strncmp(at, "Vertices:", 9) == 0;
    if (*are_vertices)
        return (at = strchr(at + 9, ':')) && at[-1] == 'a' ? at + 1 : NULL;
    if (strncmp(at, "P: \"Lcl Translation\"", 20) != 0)
        return NULL;
    for (at += strcspn(at, "\r\n"); *at != '"';)
        at--;
    return at + 1;
}

static void walk_text(pass *work, const char *at) {
    while (*at) {
        bool are_vertices;
        const char *numbers = numbers_of(scan_skip_spaces(at), &are_vertices), *end;
        double point[3];
        for (bool first = true; numbers && (end = read_triple(numbers, point)); first = false) {
            put(work, at, (size_t)(numbers - at));
            (are_vertices ? visit_vertex : visit_translation)(work, point);
            if (work->rewriting)
                text_add(&work->out, "%s%.9e,%.9e,%.9e", first && are_vertices ? " " : ",",
                         point[0], point[1], point[2]);
            at = numbers = end;
        }
        end = scan_skip_spaces(at);
        end += strcspn(end, "\r\n");
        put(work, at, (size_t)(end - at));
        at = end;
    }
}

/* ---- Binary: a record is its end, its count and bytes of values, its name, those values and its
 * children. ---- */

static size_t number_at(const char *bytes, size_t size) {
    size_t number = 0;
    return *(size_t *)memcpy(&number, bytes, size);
}

/* An array is "d", its count, whether it is deflated, its bytes and then those. */
static void walk_vertices(pass *work, const char *values, size_t size) {
    size_t count = number_at(values + 1, 4), bytes = count * sizeof(double);
    double *points = bytes / MOST_EXPANSION <= size ? malloc(bytes + 1) : NULL;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool read = points && inflater &&
                (number_at(values + 5, 4)
                     ? libdeflate_zlib_decompress(inflater, values + 13, size - 13, points, bytes,
                                                  NULL) == LIBDEFLATE_SUCCESS
                     : bytes == size - 13 && memcpy(points, values + 13, bytes));
    for (size_t i = 0; read && i + 3 <= count; i += 3)
        visit_vertex(work, points + i);
    if (read) {
        put(work, "d", 1);
        put(work, (const uint32_t[]){(uint32_t)count, 0, (uint32_t)bytes}, 12);
    }
    put(work, read ? (const void *)points : values, read ? bytes : size);
    libdeflate_free_decompressor(inflater);
    free(points);
}

/* It ends with three times "D" and a double. */
static void walk_translation(pass *work, const char *values, size_t size) {
    double point[3];
    for (size_t i = 0; i < 3; i++)
        memcpy(&point[i], values + size - 26 + 9 * i, sizeof *point);
    visit_translation(work, point);
    put(work, values, size - 27);
    for (size_t i = 0; i < 3; i++) {
        put(work, "D", 1);
        put(work, &point[i], sizeof *point);
    }
}

/* Returns where it stopped: at `limit`, or at a record that is empty or makes no sense. */
static size_t walk_records(pass *work, size_t at, size_t limit, int depth) {
    static const char translation[] = "S\17\0\0\0Lcl Translation";
    const char *file = work->job->bytes;
    size_t word = work->word, head = 3 * word + 1;
    while (depth < DEEPEST && limit - at >= head) {
        size_t end = number_at(file + at, word), size = number_at(file + at + 2 * word, word);
        size_t start = at + head + (uint8_t)file[at + head - 1], out_at = work->out.size;
        if (end > limit || start > end || size > end - start)
            break;
        const char *values = file + start;
        put(work, file + at, start - at);
        if (start - at - head == 8 && memcmp(values - 8, "Vertices", 8) == 0 && size >= 13 &&
            *values == 'd')
            walk_vertices(work, values, size);
        else if (size > 27 + sizeof translation &&
                 memcmp(values, translation, sizeof translation - 1) == 0 &&
                 values[size - 27] == 'D')
            walk_translation(work, values, size);
        else
            put(work, values, size);
        size_t new_size = work->out.size - out_at - (start - at);
        at = walk_records(work, start + size, end, depth + 1);
        put(work, file + at, end - at);
        at = end;
        if (work->rewriting) {
            memcpy(work->out.bytes + out_at, &work->out.size, word);
            memcpy(work->out.bytes + out_at + 2 * word, &new_size, word);
        }
    }
    return at;
}

static void walk(pass *work) {
    const import *job = work->job;
    if (job->size < BINARY_HEADER_BYTES || strncmp(job->bytes, "Kaydara FBX Binary", 18) != 0) {
        char *ended = memcpy(memory_take(job->size + 1, 1), job->bytes, job->size);
        walk_text(work, ended);
        free(ended);
        return;
    }
    work->word = number_at(job->bytes + BINARY_HEADER_BYTES - 4, 4) >= WIDE_VERSION ? 8 : 4;
    put(work, job->bytes, BINARY_HEADER_BYTES);
    size_t end = walk_records(work, BINARY_HEADER_BYTES, job->size, 0);
    put(work, job->bytes + end, job->size - end);
}

void fbx_take_far_numbers(import *job) {
    /* Skins, morphs and clips would need the numbers too. */
    if (memmem(job->bytes, job->size, "Deformer", 8) || memmem(job->bytes, job->size, "KeyTime", 7))
        return;
    pass work = {.job = job, .bounds = EXTENT_EMPTY};
    walk(&work);
    if (!extent_is_far(&work.bounds, job->mesh_origin) && !work.has_far_node)
        return;
    work.rewriting = true;
    walk(&work);
    job->bytes = work.out.bytes;
    job->size = work.out.size;
}

void fbx_redeem_ticket(const import *job, double translation[3]) {
    if (translation[0] > TICKET / 2 && translation[1] >= 0 &&
        translation[1] < (double)job->tickets.count)
        memcpy(translation, job->tickets.items[(size_t)translation[1]].translation,
               sizeof(double[3]));
}
