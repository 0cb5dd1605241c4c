/* Properties that hold for any mix of passes, repeats, discards, vertex steps, mirrored nodes,
 * skins, shadows and channels. SEEDS=N tries more scenes. */
#include "mixes.h"

#include "base/memory.h"

enum { SIDE = 48, PIXELS = SIDE * SIDE, DEFAULT_SEEDS = 3 };

static const veneer_camera usual_camera = {.position = {2, 7, 11}};
static const veneer_frame usual = {SIDE, SIDE, .samples = 1, .camera = &usual_camera, .time = 1.5};

static unsigned seed_count(void) {
    const char *given = getenv("SEEDS");
    return given ? (unsigned)strtoul(given, NULL, 10) : DEFAULT_SEEDS;
}

typedef struct picture {
    uint8_t bytes[PIXELS][4];
} picture;

static picture draw(veneer_scene *scene, veneer_frame frame) {
    picture made;
    memcpy(&made, stage_capture(scene, frame)->pixels, sizeof made);
    return made;
}

static int count_differing(const picture *a, const picture *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += abs(a->bytes[i][0] - b->bytes[i][0]) > tolerance ||
                 abs(a->bytes[i][1] - b->bytes[i][1]) > tolerance;
    return count;
}

enum { EARLIER_FRAMES = 7 };

/* Each differs from the usual frame in one way, so that no other change hides a stale cache. */
static veneer_frame earlier_frame(size_t index) {
    static const veneer_camera across = {.position = {-9, 7, 6}};
    static const veneer_camera close = {.position = {1, 0, 2.5f}}; /* which needs cascades */
    veneer_frame frame = usual;
    frame.camera = index == 0 ? &across : index == 1 ? &close : usual.camera;
    frame.time = index == 2 ? 0.4 : usual.time;
    frame.light_rotation[2] = index == 3 ? 0.3f : 0;
    frame.light_rotation[3] = index == 3 ? 0.954f : 0;
    frame.quality = index == 4 ? VENEER_QUALITY_DRAFT : usual.quality;
    frame.width = index == 5 ? SIDE / 2 : SIDE;
    frame.channel = index == 6 ? VENEER_CHANNEL_OBJECT_ID : usual.channel;
    return frame;
}

TEST(a_frame_does_not_depend_on_earlier_frames) {
    for (unsigned seed = 1; seed <= seed_count(); seed++) {
        veneer_scene *fresh = mix_load(seed, (mix_options){.with_floor = true});
        picture expected = draw(fresh, usual);
        for (size_t i = 0; i < EARLIER_FRAMES; i++) {
            /* A new scene's caches hold only what the earlier frame leaves in them. */
            veneer_scene *scene = mix_load(seed, (mix_options){.with_floor = true});
            stage_capture(scene, earlier_frame(i));
            picture found = draw(scene, usual);
            if (count_differing(&found, &expected, 0))
                stop_test("seed %u: %d pixels differ after the earlier frame %zu", seed,
                          count_differing(&found, &expected, 0), i);
            veneer_unload(scene);
        }
        veneer_unload(fresh);
    }
}

TEST(the_shared_shadow_caster_equals_the_materials_own) {
    for (unsigned seed = 1; seed <= seed_count(); seed++) {
        picture drawn[2];
        for (int own = 0; own < 2; own++) {
            veneer_scene *scene =
                mix_load(seed, (mix_options){.with_floor = true, .own_programs = own});
            drawn[own] = draw(scene, usual);
            veneer_unload(scene);
        }
        if (count_differing(&drawn[0], &drawn[1], 1))
            stop_test("seed %u: %d pixels differ", seed, count_differing(&drawn[0], &drawn[1], 1));
    }
}

/* Where two surfaces cross, a pixel's centre may lie in both, and the later node is then in front.
 */
TEST(transparency_depends_on_neither_the_order_of_nodes_nor_earlier_frames) {
    enum { PIXELS_ON_CROSSINGS = 4 };
    veneer_frame antialiased = usual;
    antialiased.samples = 4;
    for (unsigned seed = 1; seed <= seed_count(); seed++) {
        picture drawn[2];
        for (int reversed = 0; reversed < 2; reversed++) {
            veneer_scene *scene = mix_load(
                seed, (mix_options){.with_floor = true, .transparent = true, .reversed = reversed});
            if (reversed)
                stage_capture(scene, (veneer_frame){SIDE * 2, SIDE / 2, .samples = 4});
            drawn[reversed] = draw(scene, antialiased);
            veneer_unload(scene);
        }
        if (count_differing(&drawn[0], &drawn[1], 1) > PIXELS_ON_CROSSINGS)
            stop_test("seed %u: %d pixels differ", seed, count_differing(&drawn[0], &drawn[1], 1));
    }
}

static void find_coverage(veneer_scene *scene, veneer_channel channel, bool covered[PIXELS]) {
    veneer_frame frame = usual;
    frame.channel = channel;
    frame.transparent = true;
    const image *drawn = stage_capture(scene, frame);
    for (int i = 0; i < PIXELS; i++)
        covered[i] = channel == VENEER_CHANNEL_OBJECT_ID
                         ? object_at(drawn, i % SIDE, i / SIDE) != VENEER_NONE
                         : is_drawn(drawn, i % SIDE, i / SIDE);
}

TEST(every_channel_covers_the_same_pixels) {
    /* The default seeds take every channel between them. The wireframe is left out, since its lines
     * reach half a pixel beyond the surface. */
    enum { CHANNELS_A_SEED = 5, CHANNELS = VENEER_CHANNEL_WIREFRAME - 1 };
    for (unsigned seed = 1; seed <= seed_count(); seed++) {
        veneer_scene *scene = mix_load(seed, (mix_options){0});
        bool in_color[PIXELS], in_channel[PIXELS];
        find_coverage(scene, VENEER_CHANNEL_COLOR, in_color);
        assert_non_null(memchr(in_color, true, sizeof in_color));
        for (unsigned i = 0; i < CHANNELS_A_SEED; i++) {
            veneer_channel channel = 1 + (seed * CHANNELS_A_SEED + i) % CHANNELS;
            find_coverage(scene, channel, in_channel);
            if (memcmp(in_color, in_channel, sizeof in_color) != 0)
                stop_test("seed %u: the channel %s covers other pixels than the colour", seed,
                          veneer_channel_name(channel));
        }
        veneer_unload(scene);
    }
}

TEST(a_skin_that_its_clip_mirrors_still_shows_its_front) {
    veneer_scene *scene = stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': '%s', 'animation': 0}]}",
                                     mix_write_mirroring_skin());
    const double times[] = {0.5, 1.5, 0.5};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        veneer_frame frame = {8, 8, .channel = VENEER_CHANNEL_NORMAL, .time = times[i]};
        assert_near(degrees_between(normal_at(stage_capture(scene, frame), 4, 4), (vec){0, 0, 1}),
                    0, 0.02);
        frame.channel = VENEER_CHANNEL_TANGENT;
        assert_near(normal_at(stage_capture(scene, frame), 4, 4).x, times[i] > 1 ? -1 : 1, 1e-3);
    }
    veneer_unload(scene);
}

int main(void) {
    /* llvmpipe would spend longer optimising each program than drawing with it. */
    setenv("GALLIVM_PERF", "nopt", 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_does_not_depend_on_earlier_frames),
        cmocka_unit_test(the_shared_shadow_caster_equals_the_materials_own),
        cmocka_unit_test(transparency_depends_on_neither_the_order_of_nodes_nor_earlier_frames),
        cmocka_unit_test(every_channel_covers_the_same_pixels),
        cmocka_unit_test(a_skin_that_its_clip_mirrors_still_shows_its_front),
    };
    return RUN_STAGED_TESTS(tests);
}
