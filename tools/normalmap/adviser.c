#include "normalmap/adviser.h"

#include <assert.h>

/* A fault that spoils less than this share of the surface is not even worth a note. */
static const double MIN_NOTE_SHARE = 0.001;

static const char *percent(arena *pool, double share) {
    if (share < 0.001)
        return "under 0.1%";
    return arena_format(pool, "%.*f%%", share < 0.0995, 100 * share);
}

static map_problem describe(const adviser *self, const char *code, double share, const char *text) {
    return (map_problem){code,
                         arena_format(self->pool, "%s (%s of the %s)", text,
                                      percent(self->pool, share),
                                      self->found->has_mesh ? "surface" : "map"),
                         NULL, share};
}

map_problem *adviser_add(adviser *self, const char *code, double share, const char *text) {
    assert(self->given.problem_count < MAX_PROBLEMS);
    map_problem *added = &self->given.problems[self->given.problem_count++];
    *added = describe(self, code, share, text);
    return added;
}

map_problem *adviser_add_local(adviser *self, const char *code, double share, const char *text) {
    if (share >= MIN_PROBLEM_SHARE)
        return adviser_add(self, code, share, text);
    if (share >= MIN_NOTE_SHARE)
        self->given.notes[self->given.note_count++] = describe(self, code, share, text);
    return NULL;
}

void adviser_offer_bake(const adviser *self, map_problem *problem) {
    if (!problem)
        return;
    problem->fix = fix_by_baking(self->pool, self->given.remedy.to.form, self->found->width,
                                 self->found->height, self->origin);
    if (!self->origin->high)
        problem->message = arena_format(self->pool, "%s; in the fix, HIGH stands for the high-poly",
                                        problem->message);
}
