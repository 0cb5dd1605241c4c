#include "plugin/glsl/constant.h"

#include <locale.h>
#include <math.h>
#include <string.h>

enum { DEEPEST = 24 };

typedef struct parser {
    const glsl_file *file;
    token at;
    const char *end;     /* of a macro's text, or NULL */
    const char *used_at; /* names mean what they were last defined as before this place */
    int depth;
    veneer_error *error;
} parser;

static bool read_sum(parser *in, glsl_constant *value);

static bool take(parser *in, const char *mark) {
    if (!token_is(in->at, mark) || (in->end && in->at.start >= in->end))
        return false;
    in->at = token_next_code(in->at);
    return true;
}

static bool expected(const parser *in, const char *wanted) {
    return in->error && glsl_expected(in->file, wanted, in->at, in->error);
}

static bool expect(parser *in, const char *mark) {
    return take(in, mark) || expected(in, mark);
}

static bool refuse(const parser *in, token place, const char *reason) {
    if (!in->error)
        return false;
    fail(in->error, "cannot work out a default from \"%.*s\": %s", (int)place.length, place.start,
         reason);
    return glsl_fail_at(in->file, place.start, in->error);
}

static void read_number(parser *in, glsl_constant *value) {
    const char *spelling = glsl_spelling(in->file, in->at);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    value->numbers[0] = strtof_l(spelling, NULL, plain);
    freelocale(plain);
    value->is_whole = !strpbrk(spelling, ".eE");
    in->at = token_next_code(in->at);
}

/* The components of all the expressions up to `closing`. */
static bool read_list(parser *in, const char *closing, glsl_constant *all) {
    all->count = 0;
    do {
        glsl_constant one = {0};
        token first = in->at;
        if (all->count && token_is(first, closing))
            break;
        if (!read_sum(in, &one))
            return false;
        if (all->count + one.count > COUNT_OF(all->numbers))
            return refuse(in, first, "the array is too long");
        memcpy(all->numbers + all->count, one.numbers, one.count * sizeof(float));
        all->matrix_size = all->count ? 0 : one.matrix_size;
        all->count += one.count;
    } while (take(in, ","));
    return expect(in, closing);
}

static float to_radians(float degrees) {
    return degrees * (float)(M_PI / 180);
}

/* As GLSL's constructors do: from its components, from one number for the diagonal, or from a
 * matrix of another size. */
static bool make_matrix(const parser *in, token name, uint32_t size, glsl_constant *value) {
    uint32_t given = value->matrix_size;
    if (!given && value->count != 1) {
        value->matrix_size = size;
        return value->count == size * size ||
               refuse(in, name, "it has the wrong number of components");
    }
    float made[16];
    for (uint32_t column = 0; column < size; column++)
        for (uint32_t row = 0; row < size; row++)
            made[column * size + row] = column < given && row < given
                                            ? value->numbers[column * given + row]
                                        : column != row ? 0
                                        : given         ? 1
                                                        : value->numbers[0];
    value->count = size * size;
    value->matrix_size = size;
    memcpy(value->numbers, made, value->count * sizeof *made);
    return true;
}

static bool apply(const parser *in, token name, glsl_constant *value) {
    static const struct {
        const char *name;
        float (*of)(float);
    } functions[] = {{"radians", to_radians}, {"sqrt", sqrtf}, {"sin", sinf},  {"cos", cosf},
                     {"tan", tanf},           {"exp", expf},   {"abs", fabsf}, {"float", NULL},
                     {"int", truncf},         {"uint", truncf}};
    value->is_whole = token_is(name, "int") || token_is(name, "uint");
    if (glsl_matrix_size(name))
        return make_matrix(in, name, glsl_matrix_size(name), value);
    value->matrix_size = 0;
    if (name.length == 4 && strncmp(name.start, "vec", 3) == 0 && strchr("234", name.start[3])) {
        uint32_t size = (uint32_t)(name.start[3] - '0'), given = value->count;
        for (uint32_t i = 1; given == 1 && i < size; i++)
            value->numbers[i] = value->numbers[0];
        value->count = size;
        return given == 1 || given >= size || refuse(in, name, "it has too few components");
    }
    if (token_is(name, "normalize")) {
        float length = 0;
        for (uint32_t i = 0; i < value->count; i++)
            length = hypotf(length, value->numbers[i]);
        for (uint32_t i = 0; i < value->count; i++)
            value->numbers[i] /= length;
        return true;
    }
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        if (!token_is(name, functions[f].name))
            continue;
        for (uint32_t i = 0; functions[f].of && i < value->count; i++)
            value->numbers[i] = functions[f].of(value->numbers[i]);
        return true;
    }
    return refuse(in, name, "write the numbers out");
}

static bool read_named(const parser *in, token name, glsl_constant *value) {
    const glsl_definition *found =
        glsl_definition_before(&in->file->definitions, name, in->used_at);
    if (!found)
        return refuse(in, name, "it is no constant or macro of this file");
    parser inner = *in;
    inner.at = found->value;
    inner.end = found->macro_end;
    inner.used_at = found->macro_end ? in->used_at : found->value.start;
    return read_sum(&inner, value);
}

static bool read_factor(parser *in, glsl_constant *value) {
    token first = in->at;
    *value = (glsl_constant){.count = 1};
    bool negated = false;
    for (; take(in, "-") || take(in, "+"); first = in->at)
        negated ^= *first.start == '-';
    bool read = true;
    if (first.kind == TOKEN_NUMBER) {
        read_number(in, value);
    } else if (take(in, "true") || take(in, "false")) {
        value->numbers[0] = *first.start == 't';
    } else if (take(in, "(")) {
        read = read_sum(in, value) && expect(in, ")");
    } else if (take(in, "{")) {
        read = read_list(in, "}", value);
    } else if (first.kind != TOKEN_WORD) {
        return expected(in, "a value");
    } else {
        in->at = token_next_code(first);
        if (take(in, "["))
            read = (take(in, "]") || read_list(in, "]", value)) && expect(in, "(") &&
                   read_list(in, ")", value);
        else if (take(in, "("))
            read = read_list(in, ")", value) && apply(in, first, value);
        else
            read = read_named(in, first, value);
    }
    for (uint32_t i = 0; negated && i < value->count; i++)
        value->numbers[i] = 0 - value->numbers[i];
    return read;
}

/* A vector is a row on the left of a matrix, and a column on its right. */
static bool multiply_matrices(const parser *in, token mark, glsl_constant *left,
                              const glsl_constant *right) {
    uint32_t size = left->matrix_size ? left->matrix_size : right->matrix_size;
    uint32_t rows = left->matrix_size ? size : 1, columns = right->matrix_size ? size : 1;
    if (left->count != rows * size || right->count != size * columns)
        return refuse(in, mark, "its two sides differ in size");
    float product[16] = {0};
    for (uint32_t column = 0; column < columns; column++)
        for (uint32_t row = 0; row < rows; row++)
            for (uint32_t k = 0; k < size; k++)
                product[column * rows + row] +=
                    left->numbers[k * rows + row] * right->numbers[column * size + k];
    left->count = rows * columns;
    left->matrix_size = rows == columns ? size : 0;
    memcpy(left->numbers, product, left->count * sizeof *product);
    return true;
}

static bool combine(const parser *in, token mark, glsl_constant *left, const glsl_constant *right) {
    if (*mark.start == '*' && (left->matrix_size || right->matrix_size) && left->count > 1 &&
        right->count > 1)
        return multiply_matrices(in, mark, left, right);
    if (left->count != right->count && left->count != 1 && right->count != 1)
        return refuse(in, mark, "its two sides differ in size");
    uint32_t count = left->count > right->count ? left->count : right->count;
    left->is_whole &= right->is_whole;
    left->matrix_size = left->matrix_size ? left->matrix_size : right->matrix_size;
    for (uint32_t i = count; i-- > 0;) {
        float a = left->numbers[left->count == 1 ? 0 : i];
        float b = right->numbers[right->count == 1 ? 0 : i];
        float result = *mark.start == '+'   ? a + b
                       : *mark.start == '-' ? a - b
                       : *mark.start == '*' ? a * b
                                            : a / b;
        left->numbers[i] = left->is_whole ? truncf(result) : result;
    }
    left->count = count;
    return true;
}

static bool read_product(parser *in, glsl_constant *value) {
    glsl_constant right = {0};
    bool read = read_factor(in, value);
    for (token mark = in->at; read && (take(in, "*") || take(in, "/")); mark = in->at)
        read = read_factor(in, &right) && combine(in, mark, value, &right);
    return read;
}

static bool read_sum(parser *in, glsl_constant *value) {
    if (++in->depth > DEEPEST)
        return refuse(in, in->at, "it is nested too deeply, or defined by itself");
    glsl_constant right = {0};
    bool read = read_product(in, value);
    for (token mark = in->at; read && (take(in, "+") || take(in, "-")); mark = in->at)
        read = read_product(in, &right) && combine(in, mark, value, &right);
    in->depth--;
    return read;
}

uint32_t glsl_matrix_size(token type) {
    static const char *const names[][2] = {
        {"mat2", "mat2x2"}, {"mat3", "mat3x3"}, {"mat4", "mat4x4"}};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (token_is(type, names[i][0]) || token_is(type, names[i][1]))
            return i + 2;
    return 0;
}

bool glsl_evaluate(const glsl_file *file, token *at, glsl_constant *value, veneer_error *error) {
    parser in = {file, *at, .used_at = at->start, .error = error};
    bool read = read_sum(&in, value);
    *at = in.at;
    return read;
}
