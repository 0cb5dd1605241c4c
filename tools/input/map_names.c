#include "input/map_names.h"

#include "base/file.h"
#include "base/table.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* A map's kind takes up to MOST_WORDS words, as in "occlusion roughness metallic", and may be
 * followed by up to MOST_SUFFIX_WORDS that are not in the list of noise words. */
enum {
    MOST_WORDS = 4,
    MOST_SUFFIX_WORDS = 2,
    MOST_READINGS = MOST_WORDS * (1 + MOST_SUFFIX_WORDS)
};

#define PACKED(occlusion, roughness, metallic)                                                     \
    { [SLOT_OCCLUSION] = (occlusion), [SLOT_ROUGHNESS] = (roughness), [SLOT_METALLIC] = (metallic) }

static const map_meaning meanings[] = {
    {" basecolor basecolour albedo albedotransparency base bc ", {[SLOT_COLOR] = '*'}, .rank = 3},
    {" color colour col diffuse diff dif alb d c ", {[SLOT_COLOR] = '*'}, .rank = 2},
    {" normalgl normalopengl normalogl norgl nrmgl ",
     {[SLOT_NORMAL] = '*'},
     3,
     .green = NAMED_OPENGL},
    {" normal normals nor nrm norm nml n ", {[SLOT_NORMAL] = '*'}, .rank = 1},
    {" normaldx normaldirectx nordx nrmdx ", {[SLOT_NORMAL] = '*'}, 2, .green = NAMED_DIRECTX},
    {" roughness rough rgh r ", {[SLOT_ROUGHNESS] = '*'}, .rank = 3},
    {" glossiness gloss smoothness ", {[SLOT_ROUGHNESS] = '*'}, 1, .is_gloss = true},
    {" metallic metalness metal metalic mtl m ", {[SLOT_METALLIC] = '*'}, .rank = 3},
    {" ambientocclusion occlusion mixedao ao occ ", {[SLOT_OCCLUSION] = '*'}, .rank = 3},
    {" height displacement disp displace h ", {[SLOT_HEIGHT] = '*'}, .rank = 3},
    {" bump ", {[SLOT_HEIGHT] = '*'}, .rank = 2},
    {" emissive emission emit e ", {[SLOT_EMISSIVE] = '*'}, .rank = 3},
    {" opacity alpha ", {[SLOT_OPACITY] = '*'}, .rank = 3},
    {" arm orm occlusionroughnessmetallic aoroughmetal ", PACKED('*', '*', '*'), .rank = 2},
    {" metallicroughness roughnessmetallic metalroughness metalrough ", PACKED(0, '*', '*'),
     .rank = 2},
    {" rma rmao ", PACKED('b', 'r', 'g'), .rank = 2},
    {" mra mrao ", PACKED('b', '*', 'r'), .rank = 2},
    {" metallicsmoothness ", PACKED(0, 'a', 'r'), 2, .is_gloss = true},
    {" maskmap ", PACKED('g', 'a', 'r'), 2, .is_gloss = true},
    /* These end like one above, and fill nothing. */
    {" roughao bentnormal worldnormal objectnormal worldspacenormal worldspacenormals "
     "specularcolor sheencolor scatteringcolor normalobject normalobjectspace normalworld "
     "normalworldspace normalbent normalos normalws colorid ",
     .rank = 0},
};

/* Sizes, depths, formats and variants, which may follow the word that tells. */
static const char noise[] = " k px bit bits png jpg jpeg exr tif tiff tga map var udim srgb raw ";

static bool is_letter_or_digit(char letter) {
    return isalnum((unsigned char)letter) || (unsigned char)letter >= 128;
}

char *map_name_fold(arena *pool, const char *name) {
    char *folded = arena_string(pool, name), *end = folded;
    for (; *name; name++)
        if (is_letter_or_digit(*name))
            *end++ = (char)tolower((unsigned char)*name);
    *end = '\0';
    return folded;
}

/* Cuts the last word off: "GL" off "Brick_NormalGL", then "Normal". Empty when none is left. */
static const char *cut_word(arena *pool, char *name) {
    unsigned char *first = (unsigned char *)name, *at = first + strlen(name);
    while (at > first && !is_letter_or_digit((char)at[-1]))
        *--at = '\0';
    bool digits = at > first && isdigit(at[-1]), small = at > first && islower(at[-1]);
    while (at > first && (digits ? isdigit(at[-1]) : small ? islower(at[-1]) : isupper(at[-1])))
        at--;
    at -= small && at > first && isupper(at[-1]);
    const char *word = map_name_fold(pool, (char *)at);
    *at = '\0';
    return word;
}

static bool is_listed(arena *pool, const char *list, const char *word) {
    return strstr(list, arena_format(pool, " %s ", word)) != NULL;
}

/* Cuts off the last word that is not a number or a noise word, and all that follows it. */
static const char *cut_telling_word(arena *pool, char *name) {
    const char *word, *after = "";
    while (*(word = cut_word(pool, name)) &&
           (isdigit((unsigned char)*word) || is_listed(pool, noise, word)))
        after = word;
    return strcmp(word, "mask") == 0 && strcmp(after, "map") == 0 ? "maskmap" : word;
}

/* Every way to read the name. Those with shorter suffixes come first, and among them those with
 * longer kinds. */
static size_t list_readings(arena *pool, const char *file, named_map readings[MOST_READINGS]) {
    const char *stem = path_stem(pool, file), *suffix = "";
    char *before_kind = arena_string(pool, stem);
    size_t count = 0;
    for (int skipped = 0; skipped <= MOST_SUFFIX_WORDS; skipped++) {
        const char *kind = cut_telling_word(pool, before_kind);
        char *rest = arena_string(pool, before_kind);
        size_t first = count;
        for (int words = 1; *kind && words <= MOST_WORDS; words++) {
            for (size_t i = 0; i < COUNT_OF(meanings); i++) {
                /* A single letter in the middle of a name is too weak a sign. */
                if (!is_listed(pool, meanings[i].endings, kind) || (skipped && !kind[1]))
                    continue;
                memmove(&readings[first + 1], &readings[first],
                        (count++ - first) * sizeof *readings);
                readings[first] =
                    (named_map){file, &meanings[i], map_name_fold(pool, rest), suffix};
            }
            const char *word = cut_word(pool, rest);
            kind = *word ? arena_format(pool, "%s%s", word, kind) : "";
        }
        suffix = map_name_fold(pool, stem + strlen(before_kind));
    }
    return count;
}

/* Megascans adds a level of detail, and Poliigon adds its workflow in capitals. */
static bool has_known_suffix(const named_map *reading) {
    return strncmp(reading->suffix, "lod", 3) == 0 ||
           (strcmp(reading->suffix, "metalness") == 0 && strstr(reading->file, "_METALNESS.")) ||
           (strcmp(reading->suffix, "specular") == 0 && strstr(reading->file, "_SPECULAR."));
}

/* A reading is the more likely the more kinds of map its set has. A suffix that we do not know is
 * believed only if it puts a file that would otherwise be alone into a set. */
static double likelihood(const named_map *reading, int kinds_in_set) {
    if (!*reading->suffix)
        return kinds_in_set;
    if (has_known_suffix(reading))
        return kinds_in_set + 0.5;
    return kinds_in_set < 2 ? 0 : 2 - 1.0 / kinds_in_set;
}

void map_names_read(arena *pool, named_map *maps, size_t count) {
    static_assert(COUNT_OF(meanings) <= 32, "each meaning needs a bit");
    table kinds = {0}; /* from a set's name to a bit for each meaning that it may have */
    named_map readings[MOST_READINGS];
    for (size_t i = 0; i < count; i++) {
        for (size_t r = list_readings(pool, maps[i].file, readings); r-- > 0;) {
            const char *set = readings[r].set;
            table_put(&kinds, set, strlen(set), 0);
            *table_find(&kinds, set, strlen(set)) |= (size_t)1 << (readings[r].meaning - meanings);
        }
    }
    for (size_t i = 0; i < count; i++) {
        double best = 0;
        size_t reading_count = list_readings(pool, maps[i].file, readings);
        for (const named_map *each = readings; each < readings + reading_count; each++) {
            size_t bits = *table_find(&kinds, each->set, strlen(each->set));
            double own = likelihood(each, __builtin_popcount((unsigned)bits));
            if (own > best) {
                best = own;
                maps[i] = *each;
            }
        }
    }
    table_free(&kinds);
}
