/* Precedence climbing, over 32-bit integers as GLSL's preprocessor has them. */
#include "plugin/glsl/condition.h"

typedef struct operand {
    int32_t number;
    bool is_undecided;
} operand;

typedef struct parser {
    const token *at, *end;
    bool is_malformed;
} parser;

static const operand UNDECIDED = {.is_undecided = true};

/* Those of two characters come first, so that "<<" is not read as "<". */
static const struct {
    const char *spelling;
    int precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
                 {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

/* The tokeniser gives each character of an operator a token of its own. */
static bool is_next(const parser *in, const char *spelling) {
    size_t length = strlen(spelling);
    return (size_t)(in->end - in->at) >= length && strncmp(in->at->start, spelling, length) == 0;
}

static bool take(parser *in, const char *spelling) {
    bool found = is_next(in, spelling);
    in->at += found ? strlen(spelling) : 0;
    return found;
}

static operand decided(int64_t number) {
    return (operand){.number = (int32_t)(uint32_t)number};
}

static operand read_binary(parser *in, int min_precedence);

static operand read_unary(parser *in) {
    if (take(in, "(")) {
        operand inner = read_binary(in, 1);
        in->is_malformed |= !take(in, ")");
        return inner;
    }
    if (in->at == in->end) {
        in->is_malformed = true;
        return UNDECIDED;
    }
    token first = *in->at++;
    if (first.kind == TOKEN_WORD)
        return UNDECIDED;
    if (first.kind == TOKEN_NUMBER) {
        char *end;
        operand literal = decided(strtoll(first.start, &end, 0));
        in->is_malformed |= end + (*end == 'u' || *end == 'U') != token_end(first);
        return literal;
    }
    in->is_malformed |= !strchr("+-~!", *first.start);
    operand inner = read_unary(in);
    int64_t number = inner.number;
    return inner.is_undecided    ? inner
           : *first.start == '-' ? decided(-number)
           : *first.start == '~' ? decided(~number)
           : *first.start == '!' ? decided(!number)
                                 : inner;
}

/* One side alone can decide || and &&. `deciding` is the truth value that does so. */
static operand apply_logical(bool deciding, operand left, operand right) {
    if ((!left.is_undecided && (left.number != 0) == deciding) ||
        (!right.is_undecided && (right.number != 0) == deciding))
        return decided(deciding);
    return left.is_undecided || right.is_undecided ? UNDECIDED : decided(!deciding);
}

static operand apply(const char *spelling, operand left, operand right) {
    bool is_doubled = spelling[1] == spelling[0], or_equal = spelling[1] == '=';
    if (is_doubled && strchr("|&", spelling[0]))
        return apply_logical(spelling[0] == '|', left, right);
    if (left.is_undecided || right.is_undecided)
        return UNDECIDED;
    int64_t a = left.number, b = right.number;
    if (is_doubled && strchr("<>", spelling[0]))
        return b < 0 || b > 31 ? UNDECIDED : decided(spelling[0] == '<' ? a * (1LL << b) : a >> b);
    switch (spelling[0]) {
    case '=':
        return decided(a == b);
    case '!':
        return decided(a != b);
    case '<':
        return decided(a < b + or_equal);
    case '>':
        return decided(a + or_equal > b);
    case '|':
        return decided(a | b);
    case '^':
        return decided(a ^ b);
    case '&':
        return decided(a & b);
    case '+':
        return decided(a + b);
    case '-':
        return decided(a - b);
    case '*':
        return decided(a * b);
    default:
        return b == 0 ? UNDECIDED : decided(spelling[0] == '/' ? a / b : a % b);
    }
}

static operand read_binary(parser *in, int min_precedence) {
    operand left = read_unary(in);
    for (;;) {
        size_t i = 0;
        while (i < COUNT_OF(operators) && !is_next(in, operators[i].spelling))
            i++;
        if (i == COUNT_OF(operators) || operators[i].precedence < min_precedence)
            return left;
        take(in, operators[i].spelling);
        left = apply(operators[i].spelling, left, read_binary(in, operators[i].precedence + 1));
    }
}

glsl_truth glsl_condition(const glsl_macros *macros, const char *expression) {
    glsl_expansion tokens = {0};
    glsl_truth truth = GLSL_UNDECIDED;
    if (glsl_macros_expand(macros, expression, &tokens) && tokens.count) {
        parser in = {tokens.items, tokens.items + tokens.count, false};
        operand result = read_binary(&in, 1);
        if (!in.is_malformed && in.at == in.end && !result.is_undecided)
            truth = result.number ? GLSL_TRUE : GLSL_FALSE;
    }
    free(tokens.items);
    return truth;
}
