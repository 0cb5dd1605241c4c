/* Normals lie on the unit sphere, and those of a tangent-space map gather around +Z. The colours of
 * any other picture do not. Each transfer function is tried until one puts the colours on the
 * sphere. Medians are used throughout, so that backgrounds and stray rays do not count. */
#include "normalmap/survey.h"

#include "base/memory.h"
#include "normalmap/sample.h"

enum { BINS = 1024, MIN_TILTED = 24 };

/* A histogram of values from -2 to 2. */
typedef struct histogram {
    uint32_t bins[BINS], count;
} histogram;

/* Statistics of a sample whose colours are read as vectors. */
typedef struct vector_statistics {
    double off_center;       /* how far X and Y are from zero: the lesser of mean and median */
    double z[5];             /* percentiles 2, 10, 50, 90 and 98 */
    double length, longest;  /* percentiles 50 and 98 */
    double length_error;     /* median distance from the unit sphere */
    double length_variation; /* half the interquartile range of length, over the length */
    double too_long;         /* share over 1.15 long */
    double backward;         /* share with Z clearly below zero */
    double tilted;           /* share clearly away from +Z */
    double spread;           /* standard deviation of the vectors */
    double fullness;         /* 1 for directions all round, 0 for those in a plane */
    bool follows_light;      /* all channels rise and fall together, as in a photograph */
    bool yellow_varies;      /* red and green rise and fall together */
} vector_statistics;

enum { Z_MIN, Z_LOW, Z_MEDIAN, Z_HIGH, Z_MAX };

static void histogram_add(histogram *values, double value) {
    double bin = (value + 2) * (BINS / 4.0);
    values->bins[bin > 0 ? (bin < BINS ? (int)bin : BINS - 1) : 0]++;
    values->count++;
}

static double histogram_quantile(const histogram *values, double share) {
    int bin = 0;
    for (double seen = values->bins[0]; seen < share * values->count && bin + 1 < BINS;)
        seen += values->bins[++bin];
    return (bin + 0.5) * (4.0 / BINS) - 2;
}

static void describe_moments(vector sum, const vector products[3], double count,
                             vector_statistics *stats) {
    vector mean = vector_scale(sum, 1 / count), rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = vector_scale(products[i], 1 / count);
    double trace = rows[0].x + rows[1].y + rows[2].z;
    stats->fullness = vector_dot(rows[0], vector_cross(rows[1], rows[2])) / pow(trace / 3, 3);
    vector x = vector_add(rows[0], mean, -mean.x), y = vector_add(rows[1], mean, -mean.y),
           z = vector_add(rows[2], mean, -mean.z);
    stats->off_center = fmin(stats->off_center, hypot(mean.x, mean.y));
    stats->yellow_varies = x.y > 0.8 * sqrt(x.x * y.y);
    stats->spread = sqrt(fmax(0, x.x + y.y + z.z));
    stats->follows_light = z.z > 1e-4 && x.z > 0.6 * sqrt(x.x * z.z) && y.z > 0.6 * sqrt(y.y * z.z);
}

static vector_statistics describe(const sample *taken, map_encoding encoding) {
    histogram x = {0}, y = {0}, z = {0}, lengths = {0}, length_errors = {0};
    vector sum = {0}, products[3] = {{0}};
    double share = 1.0 / (double)taken->count;
    vector_statistics stats = {0};
    for (size_t i = 0; i < taken->count; i++) {
        vector v = encoding_decode(encoding, taken->colors[i]);
        double length = sqrt(vector_dot(v, v));
        histogram_add(&x, v.x);
        histogram_add(&y, v.y);
        histogram_add(&z, v.z);
        histogram_add(&lengths, length);
        histogram_add(&length_errors, fabs(length - 1));
        stats.too_long += length > 1.15 ? share : 0;
        stats.backward += v.z < -0.15 * length ? share : 0;
        stats.tilted += v.z < 0.97 * length ? share : 0;
        sum = vector_add(sum, v, 1);
        products[0] = vector_add(products[0], v, v.x);
        products[1] = vector_add(products[1], v, v.y);
        products[2] = vector_add(products[2], v, v.z);
    }
    static const double shares[] = {0.02, 0.1, 0.5, 0.9, 0.98};
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        stats.z[i] = histogram_quantile(&z, shares[i]);
    stats.off_center = hypot(histogram_quantile(&x, 0.5), histogram_quantile(&y, 0.5));
    stats.length = histogram_quantile(&lengths, 0.5);
    stats.longest = histogram_quantile(&lengths, 0.98);
    stats.length_error = histogram_quantile(&length_errors, 0.5);
    stats.length_variation =
        (histogram_quantile(&lengths, 0.75) - histogram_quantile(&lengths, 0.25)) / 2 /
        stats.length;
    describe_moments(sum, products, (double)taken->count, &stats);
    return stats;
}

/* Blue is zero, or is filled with one value that cannot be the Z of these X and Y. */
static bool lacks_blue(const vector_statistics *stats) {
    /* A bake that met only back faces has little blue too, but lies on the sphere. */
    if (stats->z[Z_HIGH] < 0 && stats->longest < 1.012 && stats->length_error < 0.004 &&
        stats->spread > 0.12)
        return false;
    if (stats->z[Z_HIGH] < -0.75)
        return stats->off_center < (stats->z[Z_HIGH] < -0.97 && !stats->yellow_varies ? 0.3 : 0.04);
    if (stats->z[Z_MAX] - stats->z[Z_MIN] > 0.02)
        return false;
    return stats->z[Z_MEDIAN] > 0.98 ? stats->too_long > 0.05 && stats->off_center < 0.2
                                     : fabs(stats->z[Z_MEDIAN]) < 0.02 && stats->off_center < 0.05;
}

/* Colours can meet the sphere by chance, but they do not follow it as they vary. */
static bool follows_sphere(const vector_statistics *stats) {
    return stats->length_error < 0.012 &&
           (stats->spread < 0.01 || stats->length_error < stats->spread / 8);
}

static bool is_object(const vector_statistics *stats) {
    bool all_round = stats->fullness > 0.1 && stats->length_variation < 0.05 &&
                     stats->length > 0.3 && stats->length < 1.1;
    /* The second condition is for islands on a background of flat blue. */
    bool faces_away = stats->backward > 0.15 ||
                      (stats->backward > 0.03 && stats->backward > 0.25 * stats->tilted);
    if (all_round || follows_sphere(stats))
        return faces_away || stats->z[Z_MEDIAN] < 0.45 * stats->length;
    return faces_away && stats->length_error < 0.012 && stats->fullness > 0.01;
}

static bool is_tangent(const vector_statistics *stats) {
    if (stats->backward > 0.15 || stats->z[Z_MEDIAN] < 0.2)
        return false;
    if (follows_sphere(stats) || (stats->length_error < 0.03 && stats->off_center < 0.3))
        return true;
    /* Heavy JPEG compression shortens the vectors, but leaves them centred. */
    if (stats->off_center < 0.06 && stats->z[Z_MEDIAN] > 0.75)
        return true;
    /* A map may lean as a whole, if blue stays at its top while red and green go their own ways. */
    if (stats->z[Z_MEDIAN] > 0.9 && stats->off_center < 0.45 && stats->length_error < 0.1 &&
        stats->spread > 0.02 && !stats->yellow_varies && !stats->follows_light)
        return true;
    return !stats->follows_light && stats->off_center < (stats->length_error < 0.15 ? 0.3 : 0.1);
}

/* Z stored as 0..1 makes tilted vectors too short by an exact amount. Filtering shortens them too,
 * but by any amount, so reading Z the other way must bring them all back to the sphere. */
static bool blue_is_unsigned(const sample *taken, map_transfer transfer) {
    size_t tilted = 0;
    double as_signed = 0, as_unsigned = 0;
    for (size_t i = 0; i < taken->count; i++) {
        vector v = encoding_decode((map_encoding){.transfer = transfer}, taken->colors[i]);
        double sideways = v.x * v.x + v.y * v.y;
        if (sideways < 0.06 || sideways > 0.95)
            continue;
        tilted++;
        as_signed += pow(sqrt(sideways + v.z * v.z) - 1, 2);
        as_unsigned += pow(sqrt(sideways + pow((v.z + 1) / 2, 2)) - 1, 2);
    }
    bool matters = as_signed > 0.025 * 0.025 * (double)taken->count;
    return tilted >= MIN_TILTED && matters && as_signed > 25 * as_unsigned;
}

static survey try_transfer(const sample *taken, map_transfer transfer, vector_statistics *stats) {
    survey found = {.kind = KIND_COLOR, .encoding = {.transfer = transfer}};
    *stats = describe(taken, found.encoding);
    if (lacks_blue(stats))
        found.encoding.blue = BLUE_ABSENT;
    else if (stats->off_center < 0.3 && stats->z[Z_MAX] > 0.95 && blue_is_unsigned(taken, transfer))
        found.encoding.blue = BLUE_UNSIGNED;
    if (found.encoding.blue != BLUE_SIGNED)
        *stats = describe(taken, found.encoding);
    if (is_object(stats))
        found.kind = KIND_OBJECT;
    else if (is_tangent(stats))
        found.kind = KIND_TANGENT;
    else
        return (survey){.kind = KIND_COLOR,
                        .beyond_doubt = stats->length_error > 0.05 &&
                                        (stats->off_center > 0.4 || stats->z[Z_MEDIAN] < 0.2)};
    found.length = stats->length;
    found.encoding.not_unit =
        stats->length_error > 0.125 || (found.kind == KIND_TANGENT && stats->too_long > 0.1);
    found.beyond_doubt =
        found.kind == KIND_OBJECT
            ? stats->fullness > 0.1 && stats->backward > 0.1 && stats->length_error < 0.03
            : stats->off_center < 0.15 && stats->backward < 0.05;
    return found;
}

static survey classify(const sample *taken) {
    vector_statistics as_stored, stats;
    survey found = try_transfer(taken, TRANSFER_LINEAR, &as_stored);
    if (found.kind != KIND_COLOR && as_stored.length_error < 0.03)
        return found;
    /* Each further guess is another chance for a colour texture to fit, so these must fit closely.
     */
    for (map_transfer transfer = TRANSFER_SRGB; transfer <= TRANSFER_DARKENED; transfer++) {
        survey other = try_transfer(taken, transfer, &stats);
        bool fits =
            other.kind == KIND_OBJECT ? stats.length_error < 0.02 : stats.length_error < 0.15;
        bool plain_yellow =
            other.encoding.blue == BLUE_ABSENT && (stats.spread < 0.02 || stats.yellow_varies);
        if (other.kind != KIND_COLOR && other.beyond_doubt && fits && !plain_yellow)
            return other;
    }
    return found;
}

/* DXT5nm has X in alpha and Y in green. Red and blue are each one value, or a copy of green. */
static bool is_swizzled(const sample *taken, map_encoding *encoding) {
    size_t unused = 0, varied = 0, half_clear = 0;
    for (size_t i = 0; i < taken->count; i++) {
        const float *color = taken->colors[i], *first = taken->colors[0];
        bool spare = true;
        for (int channel = 0; channel < 3; channel += 2)
            spare &= fabsf(color[channel] - first[channel]) < 0.03f ||
                     fabsf(color[channel] - color[1]) < 0.03f;
        unused += spare;
        half_clear += color[0] > 0.999f && color[1] > 0.98f && fabsf(color[3] - 0.5f) < 0.25f;
        varied += fabsf(color[3] - first[3]) > 0.02f && fabsf(color[3] - color[1]) > 0.02f;
    }
    if (!taken->count || unused * 50 < taken->count * 49 || varied * 200 < taken->count)
        return false;
    *encoding = (map_encoding){
        .blue = BLUE_ABSENT, .swizzled = true, .divided = half_clear * 3 > taken->count};
    vector_statistics stats = describe(taken, *encoding);
    return stats.off_center < 0.2 && stats.too_long < 0.01 && stats.z[Z_MEDIAN] > 0.5 &&
           !stats.yellow_varies;
}

survey survey_take(const image *picture, const uint8_t *inside, size_t sample_count) {
    sample taken = sample_take(picture, inside, sample_count);
    survey found = {.kind = KIND_GREY, .beyond_doubt = true};
    map_encoding packed;
    bool swizzled = picture->channels % 2 == 0 && is_swizzled(&taken, &packed);
    sample_drop_background(&taken);
    if (swizzled) {
        found = (survey){.kind = KIND_TANGENT,
                         .encoding = packed,
                         .beyond_doubt = taken.grey_count * 2 < taken.count || !taken.count,
                         .length = 1};
    } else if (!taken.count) {
        /* The whole picture is background, or the samples missed its few islands. */
        float rgba[4];
        image_get(picture, 0, 0, rgba);
        found = (survey){.kind = color_is_grey(rgba) ? KIND_GREY : KIND_COLOR,
                         .beyond_doubt = picture->channels < 3};
    } else if (taken.grey_count * 50 < taken.count * 49) {
        found =
            taken.grey_count * 4 < taken.count ? classify(&taken) : (survey){.kind = KIND_COLOR};
    }
    found.posterized = sample_is_posterized(&taken);
    free(taken.colors);
    return found;
}
