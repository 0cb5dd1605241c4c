/* The verdicts on kind and green. The counts in docs/normal-maps.md are those printed
 * here. */
#include "normalmap/maps.h"

#include "base/memory.h"
#include "image/classify.h"
#include "normalmap/misuse.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

typedef struct score {
    int right, undetermined;
} score;

/* A wrong verdict ends the test. Each map is also judged with its green inverted. */
static void judge(score *total, const image *opengl, const char *name) {
    image directx = edited(opengl, flip_green);
    diagnosis both[] = {diagnosed(opengl), diagnosed(&directx)};
    map_green greens[] = {both[0].green, both[1].green};

    if (greens[0] == GREEN_DIRECTX || greens[1] == GREEN_OPENGL || both[0].mix || both[1].mix)
        stop_test("%s: the verdict is wrong", name);
    total->right += (greens[0] == GREEN_OPENGL) + (greens[1] == GREEN_DIRECTX);
    total->undetermined += !greens[0] + !greens[1];
}

static double decided(score total, const char *name) {
    print_message("%-32s %4d right, %3d undetermined\n", name, total.right, total.undetermined);
    return total.right / (double)(total.right + total.undetermined);
}

typedef struct labelled {
    const char *path;
    image opengl;
} labelled;

/* The published maps and the bakes, turned to OpenGL by their labels; ending with a zeroed one. */
static const labelled *labelled_maps(void) {
    static labelled maps[64];
    if (maps[0].path)
        return maps;
    glob_t found;
    assert_int_equal(glob(shared_data("{normalmaps/{opengl,directx}/*,bakes/*/*_tangent.png}"),
                          GLOB_BRACE, NULL, &found),
                     0);
    assert_in_range(found.gl_pathc, 21, COUNT_OF(maps) - 1);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        maps[i] = (labelled){format("%s", found.gl_pathv[i]), load_picture(found.gl_pathv[i])};
        if (strstr(maps[i].path, "/directx/"))
            maps[i].opengl = edited(&maps[i].opengl, flip_green);
    }
    globfree(&found);
    return maps;
}

TEST(published_maps_and_bakes_are_never_wrong_and_nearly_all_decided) {
    score total = {0};
    for (const labelled *map = labelled_maps(); map->path; map++) {
        diagnosis found = diagnosed(&map->opengl);
        assert_int_equal(found.kind, KIND_TANGENT);
        assert_true(encoding_is_sound(found.encoding));
        judge(&total, &map->opengl, map->path);
    }
    assert_true(decided(total, "as published") >= 0.95);
}

TEST(smaller_maps_are_never_wrong) {
    score quartered = {0}, crops[2] = {{0}};
    unsigned seed = 5;
    for (const labelled *map = labelled_maps(); map->path; map++) {
        image small = shrunk(&map->opengl, 4);
        judge(&quartered, &small, map->path);
        for (int i = 0; i < 8; i++) {
            int side = i % 2 ? 64 : 256;
            int left = rand_r(&seed) % (map->opengl.width - side),
                top = rand_r(&seed) % (map->opengl.height - side);
            image part = cropped(&map->opengl, left, top, side);
            judge(&crops[i % 2], &part, map->path);
        }
    }
    assert_true(decided(quartered, "a quarter of the size") >= 0.85);
    assert_true(decided(crops[0], "crops of 256x256") >= 0.85);
    /* Many are too small to hold any relief. */
    assert_true(decided(crops[1], "crops of 64x64") > 0);
}

TEST(recompressed_and_rotated_maps_are_never_wrong) {
    score compressed = {0}, turned = {0}, both = {0};
    for (const labelled *map = labelled_maps(); map->path; map++) {
        image part = cropped(&map->opengl, 0, 0, 512), slanted = rotated(&part, 35);
        image jpeg = through_jpeg(&part, 75), slanted_jpeg = through_jpeg(&slanted, 75);
        judge(&compressed, &jpeg, map->path);
        judge(&turned, &slanted, map->path);
        judge(&both, &slanted_jpeg, map->path);
    }
    assert_true(decided(compressed, "JPEG at quality 75") >= 0.7);
    assert_true(decided(turned, "rotated by 35 degrees") >= 0.85);
    assert_true(decided(both, "rotated, then JPEG") >= 0.7);
}

TEST(generated_reliefs_of_any_size_strength_and_depth_are_decided) {
    score total = {0};
    for (unsigned seed = 0; seed < 36; seed++) {
        static const int sides[] = {48, 100, 257};
        static const double slopes[] = {0.02, 0.2, 1.5};
        image map =
            wave_map(sides[seed % 3], seed, slopes[seed / 3 % 3], seed % 2 ? IMAGE_U16 : IMAGE_U8);
        judge(&total, &map, format("seed %u", seed));
    }
    image faint = wave_map(128, 1, 0.0005, IMAGE_U16), large = wave_map(1500, 2, 0.3, IMAGE_U8);
    judge(&total, &faint, "faint");
    judge(&total, &large, "large");
    assert_true(decided(total, "generated reliefs") == 1);
}

static image stripes(double degrees, double slope, double noise, unsigned seed) {
    image map = blank_map(160, 160, 3, IMAGE_U8);
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    for (int i = 0; i < 160 * 160; i++) {
        int x = i % 160, y = i / 160;
        double rise = slope * sin((x * c - y * s) / 3);
        vector normal = {rise * c, rise * s, 1};
        normal.x += noise * (rand_r(&seed) / (double)RAND_MAX - 0.5);
        normal.y += noise * (rand_r(&seed) / (double)RAND_MAX - 0.5);
        set_normal(&map, x, y, vector_unit(normal));
    }
    return map;
}

TEST(a_few_flatly_tilted_patches_are_undetermined) {
    for (int turn = 1; turn < 8; turn++) {
        image map = blank_map(256, 256, 3, IMAGE_U8);
        for (int i = 0; i < 256 * 256; i++) {
            int x = i % 256, y = i / 256, patch = (x + y) / 150;
            set_normal(&map, x, y,
                       vector_unit((vector){0.3 * cos(turn * patch), 0.3 * cos(turn * patch), 1}));
        }
        assert_int_equal(diagnosed(&map).green, GREEN_UNDETERMINED);
    }
}

TEST(flat_maps_noise_and_stripes_along_an_axis_are_undetermined) {
    for (unsigned seed = 0; seed < 36; seed++) {
        static const double noises[] = {0, 0.01, 0.3};
        image map = stripes(seed % 2 * 90, seed / 2 % 2 * 0.6, noises[seed / 4 % 3], seed);
        image jpeg = through_jpeg(&map, 60 + (int)seed);
        for (int i = 0; i < 2; i++) {
            diagnosis found = diagnosed(i ? &jpeg : &map);
            assert_int_equal(found.kind, KIND_TANGENT);
            assert_int_equal(found.green, GREEN_UNDETERMINED);
            assert_true(found.confidence == 0);
        }
    }
}

TEST(slanted_stripes_are_decided) {
    score total = {0};
    for (int degrees = 20; degrees < 180; degrees += 25) {
        image map = stripes(degrees, 0.6, 0, 0);
        judge(&total, &map, format("%d degrees", degrees));
    }
    assert_true(total.undetermined <= 2);
}

TEST(a_black_background_is_no_evidence) {
    image waves = wave_map(128, 3, 0.3, IMAGE_U8), flat = stripes(0, 0, 0, 0);
    for (int y = 0; y < 128; y++) {
        for (int x = y / 2; x < 128; x++) {
            set_normal(&waves, x, y, (vector){-1, -1, -1});
            set_normal(&flat, x + y / 2 - (x + y / 2 > 159) * 100, y, (vector){-1, -1, -1});
        }
    }
    score total = {0};
    judge(&total, &waves, "waves on black");
    assert_int_equal(total.right, 2);
    assert_int_equal(diagnosed(&flat).green, GREEN_UNDETERMINED);
}

TEST(object_maps_and_colour_textures_are_told_from_tangent_maps) {
    static const char *const assets[] = {"cube", "monkey", "rock"};
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        image map = load_picture(bake(assets[i], "_object.png"));
        image forms[] = {map, through_jpeg(&map, 80), shrunk(&map, 4), edited(&map, flip_green)};
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            assert_int_equal(diagnosed(&forms[form]).kind, KIND_OBJECT);
            assert_int_equal(diagnosed(&forms[form]).green, GREEN_UNDETERMINED);
        }
    }
    glob_t found;
    const char *pictures = "{normalmaps/not_normal/*,models/TextureTransformTest/*.png,models/*/"
                           "*BaseColor.png,models/*/*Roughness*.png}";
    assert_int_equal(glob(shared_data(pictures), GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        image picture = load_picture(found.gl_pathv[i]);
        map_kind kind = diagnosed(&picture).kind;
        if (kind != KIND_COLOR && kind != KIND_GREY)
            stop_test("%s is taken for a normal map", found.gl_pathv[i]);
    }
    globfree(&found);
}

TEST(the_glance_agrees_with_the_labels_and_never_warns_wrongly) {
    int warned = 0, count = 0;
    for (const labelled *map = labelled_maps(); map->path; map++, count++) {
        image directx = edited(&map->opengl, flip_green);
        veneer_normal_map use = {.label = "n.png", .image = image_lend(&map->opengl)};
        veneer_error warning;
        assert_int_equal(image_classify_bump(&map->opengl), BUMP_NORMALS);
        assert_false(normalmap_misused(NULL, &use, &warning));
        use.image = image_lend(&directx);
        warned += normalmap_misused(NULL, &use, &warning);
        use.directx_green = true;
        assert_false(normalmap_misused(NULL, &use, &warning));
    }
    assert_true(warned >= 0.95 * count);
}

TEST(maps_of_every_small_size_and_layout_are_safe) {
    static const int sides[] = {1, 2, 3, 7, 9, 127, 129};
    unsigned seed = 1;
    for (int i = 0; i < 49 * 3; i++) {
        image map = blank_map(sides[i % 7], sides[i / 7 % 7], 3 + i % 2, (image_type)(i / 49));
        for (int j = 0; j < map.width * map.height; j++)
            set_normal(&map, j % map.width, j / map.width,
                       vector_unit((vector){rand_r(&seed) % 3 - 1, rand_r(&seed) % 3 - 1, 100}));
        veneer_error warning;
        assert_int_equal(diagnosed(&map).kind, KIND_TANGENT);
        assert_false(normalmap_misused(
            NULL, &(veneer_normal_map){"n.png", .image = image_lend(&map)}, &warning));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(published_maps_and_bakes_are_never_wrong_and_nearly_all_decided),
        cmocka_unit_test(smaller_maps_are_never_wrong),
        cmocka_unit_test(recompressed_and_rotated_maps_are_never_wrong),
        cmocka_unit_test(generated_reliefs_of_any_size_strength_and_depth_are_decided),
        cmocka_unit_test(a_few_flatly_tilted_patches_are_undetermined),
        cmocka_unit_test(flat_maps_noise_and_stripes_along_an_axis_are_undetermined),
        cmocka_unit_test(slanted_stripes_are_decided),
        cmocka_unit_test(a_black_background_is_no_evidence),
        cmocka_unit_test(object_maps_and_colour_textures_are_told_from_tangent_maps),
        cmocka_unit_test(the_glance_agrees_with_the_labels_and_never_warns_wrongly),
        cmocka_unit_test(maps_of_every_small_size_and_layout_are_safe),
    };
    return RUN_TESTS(tests);
}
