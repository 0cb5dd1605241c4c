/* Props, meshes and faults paired at random: no fix may leave a map further from the truth.
 * TRIALS and FIRST_TRIAL in the environment choose other pairings than the usual ones. The table of
 * faulty bakes in docs/normal-maps.md is the one printed here. */
#include "normalmap/props.h"

#include "normalmap/advice.h"

#include <stdio.h>

enum { SIDE = 320, USUAL_TRIALS = 96 };

typedef enum fault {
    FAULT_NONE,
    FAULT_DIRECTX,
    FAULT_RED,
    FAULT_RED_AND_GREEN,
    FAULT_SRGB,
    FAULT_UPSIDE_DOWN,
    FAULT_V_FLIPPED,
    FAULT_MIRRORED,
    FAULT_ISLAND_GREEN,
    FAULT_DIRECTX_BOLTS,
    FAULT_DIRECTX_PANELS,
    FAULT_SMOOTHING,
    FAULT_SMOOTHING_AND_DIRECTX,
    FAULT_OTHER_UVS,
    FAULT_UNPADDED,
    FAULT_NONE_IN_JPEG,
    FAULT_COUNT
} fault;

static const struct {
    const char *name, *code;
} fault_table[FAULT_COUNT] = {
    {"none", NULL},
    {"DirectX", "directx_green"},
    {"red flipped", "red_flipped"},
    {"red and green flipped", "inverted"},
    {"sRGB", "srgb"},
    {"upside down", "upside_down"},
    {"baked with V flipped", "upside_down"},
    {"mirrored or turned", "mirrored"},
    {"one island DirectX", "mixed_green"},
    {"DirectX bolts", "mixed_green"},
    {"DirectX but for bolts", "mixed_green"},
    {"other hard edges", "smoothing"},
    {"other hard edges, DirectX", "smoothing"},
    {"other UVs", "wrong_mesh"},
    {"no padding", "padding"},
    {"none, in a JPEG", NULL},
};

typedef struct trial {
    unsigned seed;
    fault kind;
    prop shape;
    prop_edges edges;
    atlas layout;
    image truth, map;
} trial;

static void flip_red(float rgba[4]) {
    rgba[0] = 1 - rgba[0];
}

static image bake_for(const prop *shape, prop_edges edges, int padding) {
    atlas layout = prop_lay_out(shape, edges, "other.obj", SIDE);
    image map = prop_bake(shape, &layout, padding);
    atlas_free(&layout);
    return map;
}

/* Flips green in the first island, on the bolts, or everywhere but on the bolts. */
static image with_mixed_green(const trial *test) {
    prop plain = test->shape;
    plain.bolt_radius = 0;
    image map = mirrored(&test->truth, false, false), bare = prop_bake(&plain, &test->layout, 0);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const facet *owner = atlas_owner(&test->layout, x, y);
            vector normal = normal_at(&map, x, y);
            bool on_bolt = owner && degrees_between(normal, normal_at(&bare, x, y)) > 0.1;
            bool flips = test->kind == FAULT_ISLAND_GREEN
                             ? owner && owner->chart == 0
                             : on_bolt == (test->kind == FAULT_DIRECTX_BOLTS);
            set_normal(&map, x, y, (vector){normal.x, flips ? -normal.y : normal.y, normal.z});
        }
    }
    return map;
}

static image spoil(trial *test, int padding) {
    image map = test->truth;
    prop other = test->shape;
    switch (test->kind) {
    case FAULT_DIRECTX:
        return edited(&map, flip_green);
    case FAULT_RED_AND_GREEN:
        map = edited(&map, flip_green);
        return edited(&map, flip_red);
    case FAULT_RED:
        return edited(&map, flip_red);
    case FAULT_SRGB:
        return edited(&map, save_through_srgb);
    case FAULT_V_FLIPPED:
        map = edited(&map, flip_green);
        return mirrored(&map, true, false);
    case FAULT_UPSIDE_DOWN:
        return mirrored(&map, true, false);
    case FAULT_MIRRORED:
        return mirrored(&map, rand_r(&test->seed) % 2, true);
    case FAULT_ISLAND_GREEN:
    case FAULT_DIRECTX_BOLTS:
    case FAULT_DIRECTX_PANELS:
        return with_mixed_green(test);
    case FAULT_SMOOTHING:
    case FAULT_SMOOTHING_AND_DIRECTX: {
        bool has_sharp_edges = other.shape == PROP_DRUM || other.shape == PROP_BOX;
        prop_edges hard = has_sharp_edges && rand_r(&test->seed) % 2 ? EDGES_SPLIT : EDGES_FLAT;
        map = bake_for(&other, test->edges == EDGES_SMOOTH ? hard : EDGES_SMOOTH, padding);
        return test->kind == FAULT_SMOOTHING ? map : edited(&map, flip_green);
    }
    case FAULT_OTHER_UVS:
        other.layout_seed++;
        return bake_for(&other, test->edges, padding);
    case FAULT_UNPADDED:
        return prop_bake(&other, &test->layout, 0);
    case FAULT_NONE_IN_JPEG:
        return through_jpeg(&map, 92);
    default:
        return map;
    }
}

static trial trial_create(unsigned number) {
    static const int paddings[] = {4, 8, 16, SIDE};
    trial test = {.seed = number * 2654435761u + 1, .kind = number % FAULT_COUNT};
    /* Close seeds begin with related numbers. */
    test.seed = (test.seed ^ test.seed >> 15) * 2246822519u;
    test.seed ^= test.seed >> 13;
    test.shape = prop_random(rand_r(&test.seed) % PROP_SHAPE_COUNT, &test.seed);
    if (test.kind == FAULT_DIRECTX_BOLTS || test.kind == FAULT_DIRECTX_PANELS) {
        test.shape.bolt_radius = random_between(&test.seed, 0.17, 0.26);
        test.shape.groove_depth = random_between(&test.seed, 0.01, 0.03);
    }
    test.edges = rand_r(&test.seed) % PROP_EDGES_COUNT;
    /* Nobody splits the normals of a round shape along its UV seams alone. */
    if (test.edges == EDGES_SPLIT && test.shape.shape > PROP_BOX)
        test.edges = EDGES_SMOOTH;
    int padding = paddings[rand_r(&test.seed) % COUNT_OF(paddings)];
    test.layout = prop_lay_out(&test.shape, test.edges, "low.obj", SIDE);
    test.truth = prop_bake(&test.shape, &test.layout, padding);
    test.map = spoil(&test, padding);
    if (rand_r(&test.seed) % 2) {
        image deep = test.map;
        test.map = blank_map(SIDE, SIDE, 3, IMAGE_U8);
        for (int i = 0; i < SIDE * SIDE; i++)
            set_normal(&test.map, i % SIDE, i / SIDE, normal_at(&deep, i % SIDE, i / SIDE));
    }
    return test;
}

/* Whether the fixed map is further from the truth on average, or breaks texels that were right. */
static bool is_harmed(const trial *test, const image *fixed) {
    double before = 0, after = 0, broken = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (!atlas_owner(&test->layout, i % SIDE, i / SIDE))
            continue;
        vector truth = normal_at(&test->truth, i % SIDE, i / SIDE);
        double was = degrees_between(normal_at(&test->map, i % SIDE, i / SIDE), truth);
        double is = degrees_between(normal_at(fixed, i % SIDE, i / SIDE), truth);
        before += was;
        after += is;
        broken += was < 1 && is > 10;
    }
    double texels = (double)test->layout.covered;
    /* A map for other hard edges is wrong anyway, and is right here and there only by chance. */
    if (test->kind == FAULT_SMOOTHING_AND_DIRECTX)
        return after > before + 0.5 * texels;
    return after > before + 0.05 * texels || broken > 0.005 * texels;
}

typedef enum verdict { NAMED, MISSED, MISNAMED, WITHHELD, HARMED, VERDICT_COUNT } verdict;

static verdict judge(const trial *test, unsigned number) {
    arena pool = {0};
    diagnosis found;
    veneer_error error;
    assert_ok(diagnose(&test->map, &test->layout, NULL, &found, &error), error);
    advice given =
        advise(&pool, &found, EXPECT_OPENGL, &(map_origin){.file = "n.png", .mesh = "low.obj"});
    const char *expected = fault_table[test->kind].code, *codes = "";
    verdict result = given.problem_count ? MISNAMED : expected ? MISSED : NAMED;
    for (size_t i = 0; i < given.problem_count; i++) {
        codes = format("%s %s", codes, given.problems[i].code);
        if (expected && strcmp(expected, given.problems[i].code) == 0)
            result = NAMED;
    }
    image fixed = {0};
    if (given.command) {
        assert_ok(convert_map(&test->map, &test->layout, &given.remedy, &fixed, &error), error);
        result = is_harmed(test, &fixed) ? HARMED : result;
    }
    /* Where the mesh holds no evidence, a flipped red is the very same picture as a DirectX map of
     * dents in place of bumps. Nothing can tell them apart, so the finding must say so. */
    if (result != HARMED && given.problem_count &&
        strstr(given.problems[0].fix, "whether green or red"))
        result = WITHHELD;
    if (result == HARMED || (result != NAMED && getenv("TRIALS")))
        printf("trial %u, %s, shape %d, edges %d, bevel %.3f: %s%s\n", number,
               fault_table[test->kind].name, test->shape.shape, test->edges, test->shape.bevel,
               result == HARMED ? "HARMED by" : "found", codes);
    image_free(&fixed);
    diagnosis_free(&found);
    arena_free(&pool);
    return result;
}

static unsigned setting(const char *name, unsigned otherwise) {
    const char *value = getenv(name);
    return value ? (unsigned)strtoul(value, NULL, 10) : otherwise;
}

TEST(no_offered_fix_leaves_a_map_further_from_the_truth) {
    unsigned first = setting("FIRST_TRIAL", 0), count = setting("TRIALS", USUAL_TRIALS);
    unsigned counts[FAULT_COUNT][VERDICT_COUNT] = {0}, totals[VERDICT_COUNT] = {0};
    for (unsigned number = first; number < first + count; number++) {
        trial test = trial_create(number);
        if (count == 1)
            save("map.png", &test.map);
        verdict result = judge(&test, number);
        counts[test.kind][result]++;
        totals[result]++;
        atlas_free(&test.layout);
    }
    printf("| Fault | Right | Not noticed | Another name | No flip advised | Harmful fix |\n");
    for (fault kind = 0; kind < FAULT_COUNT; kind++)
        printf("| %s | %u | %u | %u | %u | %u |\n", fault_table[kind].name, counts[kind][NAMED],
               counts[kind][MISSED], counts[kind][MISNAMED], counts[kind][WITHHELD],
               counts[kind][HARMED]);
    assert_int_equal(totals[HARMED], 0);
    assert_int_equal(counts[FAULT_NONE][MISNAMED] + counts[FAULT_NONE_IN_JPEG][MISNAMED], 0);
    /* Silence is never harmful, so it must not pass either. */
    assert_true(totals[NAMED] * 5 >= count * 4);
}

/* Each of these maps looks as if one flip would repair it, and that flip would make it worse. */
TEST(a_flip_that_cannot_be_proved_is_withheld) {
    static const unsigned numbers[] = {
        4122,  4266,  /* OpenGL bolts, hidden by the gradients of a smooth box that is DirectX */
        4018,  4098,  /* a flipped red that only the seams hint at */
        16098, 16450, /* a flipped red on a smooth ball, whose edges hardly bend */
        64802,        /* the same on a box, whose padding happens to continue across the edges */
        4349,  32157,
        48861 /* a map for other UVs, which fits a little better when it is mirrored */
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        trial test = trial_create(numbers[i]);
        verdict result = judge(&test, numbers[i]);
        assert_true(result != MISSED && result != HARMED);
        atlas_free(&test.layout);
    }
}

TEST(a_good_map_that_fits_something_else_by_chance_is_not_accused) {
    static const unsigned numbers[] = {
        16016, 16335, /* another tangent basis closes the seams a little better */
        16079         /* JPEG blocks look like the borders of another mesh's islands */
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        trial test = trial_create(numbers[i]);
        assert_int_equal(judge(&test, numbers[i]), NAMED);
        atlas_free(&test.layout);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_offered_fix_leaves_a_map_further_from_the_truth),
        cmocka_unit_test(a_flip_that_cannot_be_proved_is_withheld),
        cmocka_unit_test(a_good_map_that_fits_something_else_by_chance_is_not_accused),
    };
    return RUN_TESTS(tests);
}
