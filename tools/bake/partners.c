#include "bake/partners.h"

/* A body's partner follows at least this share of all that the low-poly follows of it. */
static const double PARTNER_SHARE = 0.8;
/* The low-poly follows a sample if their normals' cosine is above this. */
static const double FOLLOWING_COSINE = 0.5;

typedef struct low_tally {
    double area;      /* that it follows of the high-poly shell in hand */
    double best_area; /* the most that it follows of any high-poly shell */
    uint32_t best;    /* that shell */
} low_tally;

/* The low-poly shell that follows the sample, or VENEER_NONE. */
static uint32_t follower_of(const shell_sample *sample, const shell *piece,
                            const shell_list *lows) {
    double cosine = vector_dot(sample->normal, sample->low.face_normal) * (piece->turned ? -1 : 1);
    return sample->is_nearest && cosine > FOLLOWING_COSINE
               ? shell_number(lows, sample->low.part, sample->low.triangle)
               : VENEER_NONE;
}

static uint32_t find_partner(const shell_samples *samples, uint32_t number, const shell_list *lows,
                             low_tally *tallies) {
    const shell *piece = &samples->shells->items[number];
    const shell_sample *first = samples->items + samples->firsts[number];
    const shell_sample *end = samples->items + samples->firsts[number + 1];
    double total = 0;
    for (const shell_sample *sample = first; sample < end; sample++) {
        uint32_t follower = follower_of(sample, piece, lows);
        if (follower != VENEER_NONE) {
            tallies[follower].area += sample->area;
            total += sample->area;
        }
    }
    uint32_t partner = VENEER_NONE;
    for (const shell_sample *sample = first; sample < end; sample++) {
        uint32_t follower = follower_of(sample, piece, lows);
        if (follower == VENEER_NONE)
            continue;
        low_tally *tally = &tallies[follower];
        partner = tally->area > PARTNER_SHARE * total ? follower : partner;
        if (tally->area > tally->best_area)
            *tally = (low_tally){.best_area = tally->area, .best = number};
        tally->area = 0;
    }
    return partner;
}

bool partners_find(const shell_samples *samples, const shell_list *lows, shell_list *highs,
                   veneer_error *error) {
    low_tally *tallies = memory_try(lows->count, sizeof *tallies, error);
    if (!tallies)
        return false;
    for (uint32_t i = 0; i < highs->count; i++)
        highs->items[i].partner = highs->items[i].kind == SHELL_BODY
                                      ? find_partner(samples, i, lows, tallies)
                                      : VENEER_NONE;
    /* A sculpt in one piece is the best match of all its low-poly shells, however small some are.
     */
    for (uint32_t i = 0; i < lows->count; i++)
        if (tallies[i].best_area > 0 && highs->items[tallies[i].best].partner != i)
            highs->items[tallies[i].best].partner = VENEER_NONE;
    free(tallies);
    return true;
}
