/* Filtered levels against the integral that they stand for. */
#include "looks.h"

#include "base/memory.h"
#include "environment/filter.h"

/* One lit texel of FILTER_WIDEST, in the dark. */
typedef struct sun {
    int x, y;
} sun;

static void read_sun(const void *user, int y, panorama_texel *row) {
    const sun *light = user;
    for (int x = 0; x < FILTER_WIDEST; x++)
        row[x] = (panorama_texel){x == light->x && y == light->y, 0.5f, 0, 1};
}

static double lobe(double cosine, double roughness) {
    double alpha2 = pow(roughness, 4), n_h = cos(acos(fmin(cosine, 1)) / 2);
    return alpha2 / pow(n_h * n_h * (alpha2 - 1) + 1, 2) * fmax(cosine, 0);
}

static double lobe_integral(double roughness) {
    double sum = 0, step = M_PI / 2 / 20000;
    for (int i = 0; i < 20000; i++)
        sum += lobe(cos((i + 0.5) * step), roughness) * 2 * M_PI * sin((i + 0.5) * step) * step;
    return sum;
}

static double solid_angle(int y, int width) {
    return 2 * M_PI / width * (cos(2 * M_PI * y / width) - cos(2 * M_PI * (y + 1) / width));
}

typedef struct agreement {
    double energy;    /* found over true */
    double misplaced; /* the summed difference, over the true energy */
    double tail;      /* the worst ratio, less 1, within 60 degrees of the sun */
} agreement;

static agreement compare_level(const panorama *map, double roughness, sun light) {
    vector toward = panorama_direction(light.x, light.y, FILTER_WIDEST);
    double flux = solid_angle(light.y, FILTER_WIDEST), whole = lobe_integral(roughness);
    agreement result = {0};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            panorama_texel texel = map->texels[y * map->width + x];
            assert_near(texel[1] / texel[3], 0.5, 1e-4);
            double cosine = dot(toward, panorama_direction(x, y, map->width));
            double found = texel[0] / texel[3] / flux, expected = lobe(cosine, roughness) / whole;
            result.energy += found * solid_angle(y, map->width);
            result.misplaced += fabs(found - expected) * solid_angle(y, map->width);
            if (cosine > 0.5)
                result.tail = fmax(result.tail, fabs(found / expected - 1));
        }
    return result;
}

TEST(a_one_texel_sun_becomes_the_ggx_lobe_at_every_roughness) {
    /* Anywhere, on the seam, and at a pole. */
    const sun suns[] = {{301, 170}, {0, 255}, {700, 0}};
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        panorama_source source = {FILTER_WIDEST, FILTER_WIDEST / 2, &suns[i], read_sun};
        filtered_levels filtered;
        veneer_error error;
        assert_ok(filter_environment(&source, &filtered, &error), error);
        for (int level = 1; level < FILTER_LEVEL_COUNT; level++) {
            agreement found = compare_level(&filtered.levels[level], level / 8.0, suns[i]);
            /* Coarse grids have no texel at a pole, so they move a sun there by half of one. */
            bool polar = suns[i].y == 0;
            assert_near(found.energy, 1, 0.003);
            assert_near(found.misplaced, 0, polar ? 0.12 : 0.05);
            assert_near(found.tail, 0, polar ? 0.75 : 0.3);
            if (level == FILTER_LEVEL_COUNT - 1)
                assert_near(found.misplaced, 0, polar ? 0.05 : 0.005);
        }
        filter_free(&filtered);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_texel_sun_becomes_the_ggx_lobe_at_every_roughness),
    };
    return RUN_TESTS(tests);
}
