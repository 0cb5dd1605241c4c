#include "normalmap/panels.h"

#include "base/color.h"
#include "image/label.h"

enum { MOST_SAMPLES_A_SIDE = 4 };

static const vector BLUE = {0.15, 0.6, 1}, ORANGE = {1, 0.55, 0.1}, RED = {1, 0.15, 0.15},
                    GREEN = {0.2, 0.9, 0.35};

/* A texel's colour on the sheet, in sRGB. */
typedef vector shader(const panel *place, const void *user, int x, int y);

static vector mix(vector from, vector to, double share) {
    share = fmin(fmax(share, 0), 1);
    return vector_add(vector_scale(from, 1 - share), to, share);
}

static vector grey(double level) {
    return (vector){level, level, level};
}

static void paint(const panel *place, shader *shade, const void *user) {
    const image *picture = place->picture;
    int samples = (int)fmin(MOST_SAMPLES_A_SIDE, ceil((double)picture->width / place->width));
    for (int i = 0; i < place->width * place->height; i++) {
        int column = i % place->width, row = i / place->width;
        vector sum = {0};
        for (int j = 0; j < samples * samples; j++) {
            int x = (column * samples + j % samples) * picture->width / (place->width * samples);
            int y = (row * samples + j / samples) * picture->height / (place->height * samples);
            bool outside = place->layout && !atlas_owner(place->layout, x, y);
            sum = vector_add(sum, shade(place, user, x, y), outside ? 0.3 : 1);
        }
        float rgba[4] = {0};
        vector_store(vector_scale(sum, 1.0 / (samples * samples)), rgba);
        image_set(place->sheet, place->left + column, place->top + row, rgba);
    }
}

static vector stored_color(const panel *place, const void *user, int x, int y) {
    (void)user;
    float rgba[4];
    image_get(place->picture, x, y, rgba);
    return vector_load(rgba);
}

void panel_colors(const panel *place) {
    paint(place, stored_color, NULL);
}

/* The light is nearly overhead, so that a wrong green turns every bump into a dent. */
static vector lit_color(const panel *place, const void *gain, int x, int y) {
    vector normal = encoding_direction((map_encoding){0}, place->picture, x, y);
    normal.y *= place->directx ? -1 : 1;
    normal.z /= *(const double *)gain;
    double facing = vector_dot(vector_unit(normal), vector_unit((vector){-0.25, 0.8, 0.5}));
    return grey(srgb_from_linear((float)(0.02 + 0.7 * pow(fmax(facing, 0), 1.5))));
}

void panel_lit(const panel *place, double gain) {
    paint(place, lit_color, &gain);
}

double panel_gain(const image *picture) {
    enum { SIDE = 97 };
    double squares = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vector normal =
            encoding_direction((map_encoding){0}, picture, i % SIDE * picture->width / SIDE,
                               i / SIDE * picture->height / SIDE);
        squares += normal.x * normal.x + normal.y * normal.y;
    }
    return fmax(1, floor(0.12 / fmax(sqrt(squares / (SIDE * SIDE)), 0.012)));
}

static vector backdrop(const panel *place, int x, int y) {
    double gain = 1;
    return vector_scale(lit_color(place, &gain, x, y), 0.35);
}

static vector vote_color(const panel *place, const void *user, int x, int y) {
    const curl_votes *votes = user;
    double sum = 0;
    for (int i = 0; i < CURL_SCALES; i++) {
        const curl_scale *scale = &votes->scales[i];
        int tile = (y / CURL_TILE >> i) * scale->width + (x / CURL_TILE >> i);
        sum += scale->tiles[tile].vote / (1 << i);
    }
    vector behind = backdrop(place, x, y);
    return mix(behind, vector_scale(sum > 0 ? BLUE : ORANGE, 0.5 + 2 * behind.x),
               0.75 * tanh(1.5 * fabs(sum)));
}

void panel_votes(const panel *place, const curl_votes *votes) {
    paint(place, vote_color, votes);
}

static vector fault_color(const panel *place, const void *user, int x, int y) {
    (void)user;
    float rgba[4];
    image_get(place->picture, x, y, rgba);
    vector normal = encoding_decode((map_encoding){0}, rgba);
    bool counts =
        place->layout ? atlas_owner(place->layout, x, y) != NULL : !encoding_is_blank(rgba);
    double miss = counts ? fabs(sqrt(vector_dot(normal, normal)) - 1) : 0;
    return mix(backdrop(place, x, y), (vector){0.8, 0.2, 0.9}, (miss - 0.03) / 0.25);
}

static void mark_probe(const panel *place, const float at[2], vector color) {
    int width = place->picture->width, height = place->picture->height;
    int x = wrap_around((int)(at[0] > 1 ? at[0] - 0.5f : at[0]), width) * place->width / width;
    int y = wrap_around((int)(at[1] > 1 ? at[1] - 0.5f : at[1]), height) * place->height / height;
    label_fill(place->sheet, place->left + x - 1, place->top + y - 1, 2, 2,
               (label_color){(uint8_t)(color.x * 255), (uint8_t)(color.y * 255),
                             (uint8_t)(color.z * 255), 255});
}

void panel_faults(const panel *place, const seam_fit *seams) {
    paint(place, fault_color, NULL);
    for (size_t i = 0; i < seams->probes.count; i++) {
        const seam_probe *probe = &seams->probes.items[i];
        for (int side = 0; side < 2; side++)
            mark_probe(place, probe->places[side],
                       mix(GREEN, RED, probe->degrees[BASIS_FILE][place->directx] / 10));
    }
}
