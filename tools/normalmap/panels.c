#include "normalmap/panels.h"

#include "base/color.h"
#include "image/label.h"

enum { MAX_SAMPLES_A_SIDE = 4 };

static const vector BLUE = {0.15, 0.6, 1}, ORANGE = {1, 0.55, 0.1}, RED = {1, 0.15, 0.15},
                    GREEN = {0.2, 0.9, 0.35}, YELLOW = {1, 0.9, 0.1}, CYAN = {0.1, 0.95, 1},
                    VIOLET = {0.8, 0.2, 0.9}, WHITE = {1, 1, 1};

/* Gives a texel's colour on the sheet, in sRGB. */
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
    int samples = (int)fmin(MAX_SAMPLES_A_SIDE, ceil((double)picture->width / place->width));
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

/* The light comes from the top of the picture, so that a wrong green turns every bump into a dent.
 */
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

typedef struct fault_view {
    map_reading map;
    const diagnosis *found;
    const map_reference *reference;
} fault_view;

static vector fault_color(const panel *place, const void *user, int x, int y) {
    const fault_view *view = user;
    const diagnosis *found = view->found;
    const facet *owner = place->layout ? atlas_owner(place->layout, x, y) : NULL;
    if (found->missed_share ? coverage_is_miss(&view->map, &found->cover, x, y)
                            : owner && lost_detail_at(&found->lost, x, y))
        return YELLOW;
    vector color = backdrop(place, x, y);
    if (owner && found->directx_charts && found->directx_charts[owner->chart] != place->directx)
        color = mix(color, ORANGE, 0.5);
    if (view->reference)
        color =
            mix(color, WHITE,
                reference_degrees(&view->map, view->reference, diagnosis_flips(found), x, y) / 15);
    float rgba[4];
    image_get(place->picture, x, y, rgba);
    vector normal = encoding_decode((map_encoding){0}, rgba);
    bool counts = place->layout ? owner != NULL : !encoding_is_blank(rgba);
    double miss = counts ? fabs(sqrt(vector_dot(normal, normal)) - 1) : 0;
    return mix(color, VIOLET, (miss - 0.03) / 0.25);
}

static void mark_probe(const panel *place, const float at[2], vector color) {
    int width = place->picture->width, height = place->picture->height;
    int x = wrap_around((int)(at[0] > 1 ? at[0] - 0.5f : at[0]), width) * place->width / width;
    int y = wrap_around((int)(at[1] > 1 ? at[1] - 0.5f : at[1]), height) * place->height / height;
    label_fill(place->sheet, place->left + x - 1, place->top + y - 1, 2, 2,
               (label_color){(uint8_t)(color.x * 255), (uint8_t)(color.y * 255),
                             (uint8_t)(color.z * 255), 255});
}

void panel_faults(const panel *place, const diagnosis *found, const map_reference *reference) {
    fault_view view = {diagnosis_reading(found, place->picture, place->layout), found, reference};
    paint(place, fault_color, &view);
    chart_flips drawn = {place->directx ? FLIP_GREEN : FLIP_NONE, NULL};
    for (size_t i = 0; i < found->seams.count; i++) {
        const seam_probe *probe = &found->seams.items[i];
        for (int side = 0; !probe->sharp && side < 2; side++)
            mark_probe(place, probe->places[side],
                       mix(GREEN, RED, seam_degrees(probe, BASIS_FILE, drawn) / 10));
    }
    for (size_t i = 0; i < found->fit.edges.count; i++) {
        const edge_probe *probe = &found->fit.edges.items[i];
        if (found->mismatch == MISMATCH_BAKED_SMOOTH
                ? probe->edge->hard
                : found->mismatch == MISMATCH_BAKED_HARD &&
                      edge_was_hard(probe, diagnosis_flips(found)))
            mark_probe(place, probe->place, BLUE);
    }
    for (int y = 0; found->cover.unpadded_share && y < place->picture->height; y++)
        for (int x = 0; x < place->picture->width; x++)
            if (coverage_lacks_padding(&view.map, &found->cover, x, y))
                mark_probe(place, (float[2]){x + 1, y + 1}, CYAN);
}

const char *panel_faults_legend(arena *pool, const diagnosis *found, bool has_reference) {
    return arena_format(pool, "In the faults, violet is not unit length%s%s%s%s%s%s.",
                        found->seams.count ? "; seams run from green to red at 10 degrees" : "",
                        has_reference ? "; white is 15 degrees from a new bake" : "",
                        found->missed_share ? "; yellow is missed rays"
                        : found->lost.count ? "; yellow is missing detail"
                                            : "",
                        found->cover.unpadded_share ? "; cyan has no padding" : "",
                        found->directx_charts ? "; orange has the wrong green" : "",
                        found->mismatch == MISMATCH_BAKED_HARD     ? "; blue edges should be hard"
                        : found->mismatch == MISMATCH_BAKED_SMOOTH ? "; blue edges should be smooth"
                                                                   : "");
}
