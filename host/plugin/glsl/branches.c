#include "plugin/glsl/branches.h"

#include "base/text.h"
#include "plugin/glsl/condition.h"

/* One #if ... #endif. */
typedef struct glsl_conditional {
    glsl_truth earlier_branch_taken;
    bool is_live;
    size_t own_branch;       /* its number in the macros if this branch is undecided, else 0 */
    size_t innermost_branch; /* that, or else the number of an undecided branch around it */
} glsl_conditional;

void glsl_branches_free(glsl_branches *branches) {
    glsl_macros_free(&branches->macros);
    free(branches->open.items);
}

static glsl_conditional innermost(const glsl_branches *branches) {
    return branches->open.count ? branches->open.items[branches->open.count - 1]
                                : (glsl_conditional){.is_live = true};
}

bool glsl_branches_are_live(const glsl_branches *branches) {
    return innermost(branches).is_live;
}

static glsl_truth condition_of(glsl_macros *macros, token directive) {
    token keyword = token_in_directive(directive);
    if (token_is(keyword, "else"))
        return GLSL_TRUE;
    const char *operand =
        arena_format(&macros->memory, "%s%.*s",
                     token_is(keyword, "ifdef")    ? "defined"
                     : token_is(keyword, "ifndef") ? "!defined"
                                                   : "",
                     (int)(token_end(directive) - token_end(keyword)), token_end(keyword));
    return glsl_condition(macros, operand);
}

static void begin_branch(glsl_branches *branches, token directive, glsl_truth earlier_taken) {
    glsl_conditional outer = innermost(branches);
    glsl_truth holds = !outer.is_live || earlier_taken == GLSL_TRUE
                           ? GLSL_FALSE
                           : condition_of(&branches->macros, directive);
    bool is_undecided =
        holds == GLSL_UNDECIDED || (holds == GLSL_TRUE && earlier_taken == GLSL_UNDECIDED);
    size_t own_branch = is_undecided ? glsl_macros_enter(&branches->macros) : 0;
    *ARRAY_PUSH(branches->open) = (glsl_conditional){
        .earlier_branch_taken = holds == GLSL_FALSE ? earlier_taken : holds,
        .is_live = holds != GLSL_FALSE,
        .own_branch = own_branch,
        .innermost_branch = own_branch ? own_branch : outer.innermost_branch,
    };
}

/* Returns whether this branch or an earlier one of its #if was taken. */
static glsl_truth end_branch(glsl_branches *branches) {
    glsl_conditional ended = branches->open.items[--branches->open.count];
    if (ended.own_branch)
        glsl_macros_leave(&branches->macros, ended.own_branch);
    return ended.earlier_branch_taken;
}

bool glsl_branches_follow(glsl_branches *branches, token directive) {
    token keyword = token_in_directive(directive);
    if (keyword.start >= token_end(directive))
        return false;
    if (token_is(keyword, "if") || token_is(keyword, "ifdef") || token_is(keyword, "ifndef")) {
        begin_branch(branches, directive, GLSL_FALSE);
    } else if (branches->open.count && (token_is(keyword, "elif") || token_is(keyword, "else"))) {
        begin_branch(branches, directive, end_branch(branches));
    } else if (branches->open.count && token_is(keyword, "endif")) {
        end_branch(branches);
    } else {
        glsl_conditional here = innermost(branches);
        if (here.is_live && (token_is(keyword, "define") || token_is(keyword, "undef")))
            glsl_macros_follow(&branches->macros, directive, here.innermost_branch);
        return false;
    }
    return true;
}

const char *glsl_without_dead_branches(arena *pool, const char *code,
                                       const char *const *undecided) {
    glsl_branches branches = {0};
    for (; undecided && *undecided; undecided++)
        glsl_macros_leave_undecided(&branches.macros, *undecided);
    text live = {0};
    for (token at = token_at(code); at.kind; at = token_after(at)) {
        bool is_kept = glsl_branches_are_live(&branches);
        if (at.kind == TOKEN_DIRECTIVE)
            is_kept |= glsl_branches_follow(&branches, at);
        token_copy(&live, &code, at, is_kept);
    }
    const char *copy = arena_string(pool, text_string(&live));
    text_free(&live);
    glsl_branches_free(&branches);
    return copy;
}
