#include "input/map_names.h"

#include "base/file.h"
#include "base/table.h"

#include <ctype.h>
#include <string.h>

enum { MOST_WORDS = 4 };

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
     "specularcolor sheencolor scatteringcolor ",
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

/* Each way to read the name, the longest ending last. */
static size_t list_readings(arena *pool, const char *file, named_map readings[MOST_WORDS]) {
    char *rest = path_stem(pool, file);
    const char *ending, *after = "";
    while (*(ending = cut_word(pool, rest)) &&
           (isdigit((unsigned char)*ending) || is_listed(pool, noise, ending)))
        after = ending;
    if (strcmp(ending, "mask") == 0 && strcmp(after, "map") == 0)
        ending = "maskmap";
    size_t count = 0;
    for (int words = 1; *ending && words <= MOST_WORDS; words++) {
        for (size_t i = 0; i < COUNT_OF(meanings); i++)
            if (is_listed(pool, meanings[i].endings, ending))
                readings[count++] = (named_map){file, &meanings[i], map_name_fold(pool, rest)};
        const char *word = cut_word(pool, rest);
        ending = *word ? arena_format(pool, "%s%s", word, ending) : "";
    }
    return count;
}

void map_names_read(arena *pool, named_map *maps, size_t count) {
    table votes = {0};
    named_map readings[MOST_WORDS];
    for (size_t i = 0; i < count; i++) {
        for (size_t r = list_readings(pool, maps[i].file, readings); r-- > 0;) {
            table_put(&votes, readings[r].set, strlen(readings[r].set), 0);
            ++*table_find(&votes, readings[r].set, strlen(readings[r].set));
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t most = 0;
        for (size_t r = list_readings(pool, maps[i].file, readings); r-- > 0;) {
            size_t own = *table_find(&votes, readings[r].set, strlen(readings[r].set));
            maps[i] = own > most ? readings[r] : maps[i];
            most = own > most ? own : most;
        }
    }
    table_free(&votes);
}
