/* Checking a 2048x2048 map against only decoding it.
 *
 * usage: bench_map_check [MAP...]
 * Times are processor time of all threads, so parallel work gains nothing. Each is the least of
 * several runs. "check" includes the decoding; "glance" is what loading a scene adds to it.
 * The result is the check and the decoding of the map with the worst ratio. */
#include "normalmap/maps.h"

#include "base/file.h"
#include "normalmap/advice.h"
#include "normalmap/misuse.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <time.h>

enum { SIDE = 2048, RUNS = 7 };

static double worst_check, worst_decode = 1;

static double milliseconds(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static void measure(const char *path) {
    double decode = INFINITY, examine = INFINITY, glance = INFINITY;
    for (int i = 0; i < RUNS; i++) {
        image picture;
        veneer_error error;
        arena pool = {0};
        double start = milliseconds();
        assert_ok(image_load(path, &picture, &error), error);
        double decoded = milliseconds();
        diagnosis found = diagnosed(&picture);
        advise(&pool, &found, EXPECT_OPENGL, &(map_origin){.file = path});
        double examined = milliseconds();
        normalmap_misused(NULL,
                          &(veneer_normal_map){path, .image = image_lend(&picture),
                                               .directx_green = found.green == GREEN_DIRECTX},
                          &error);
        glance = fmin(glance, milliseconds() - examined);
        examine = fmin(examine, examined - decoded);
        decode = fmin(decode, decoded - start);
        arena_free(&pool);
        image_free(&picture);
    }
    double check = decode + examine;
    fprintf(stderr, "%-22s %9.1f %9.1f %7.2f %10.2f\n", path_name(path), decode, check,
            check / decode, glance);
    if (check / decode > worst_check / worst_decode) {
        worst_check = check;
        worst_decode = decode;
    }
}

static void measure_generated(void) {
    support_begin();
    image shallow = wave_map(SIDE, 1, 0.4, IMAGE_U8), deep = wave_map(SIDE, 1, 0.4, IMAGE_U16);
    image flat = wave_map(SIDE, 1, 0, IMAGE_U8);
    measure(save("relief-8.png", &shallow));
    measure(save("relief-16.png", &deep));
    for (int quality = 95; quality >= 75; quality -= 20) {
        const char *path = format("relief-q%d.jpg", quality);
        stbi_write_jpg(path, SIDE, SIDE, 3, shallow.pixels, quality);
        measure(path);
    }
    /* The worst cases: quick to decode, and no part of them settles anything. */
    measure(save("flat-8.png", &flat));
    stbi_write_jpg("flat-q75.jpg", SIDE, SIDE, 3, flat.pixels, 75);
    measure("flat-q75.jpg");
    unsigned seed = 1;
    for (size_t i = 0; i < (size_t)SIDE * SIDE * 3; i++)
        ((uint8_t *)flat.pixels)[i] -= i % 3 < 2 ? rand_r(&seed) % 16 : 0;
    stbi_write_jpg("noise-q75.jpg", SIDE, SIDE, 3, flat.pixels, 75);
    measure("noise-q75.jpg");
    support_end(0);
}

int main(int count, char **words) {
    fprintf(stderr, "%-22s %9s %9s %7s %10s\n", "map", "decode ms", "check ms", "ratio",
            "glance ms");
    for (int i = 1; i < count; i++)
        measure(words[i]);
    if (count == 1)
        measure_generated();
    printf("%.1f %.1f\n", worst_check, worst_decode);
    return 0;
}
