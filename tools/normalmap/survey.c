/* Normals lie on a sphere, and a tangent map's gather around its pole; the colours of any other
 * picture lie along the grey axis or anywhere. Each transfer function is tried until one puts them
 * there. Medians are used throughout, so that backgrounds and stray rays do not count. */
#include "normalmap/survey.h"

#include "base/memory.h"
#include "normalmap/sample.h"

enum { BINS = 1024, FEWEST_TILTED = 24 };

/* Of values from -2 to 2. */
typedef struct histogram {
    uint32_t bins[BINS], count;
} histogram;

/* A sample seen as vectors. */
typedef struct cloud {
    double off_center;      /* of X and Y, by the nearer of their mean and their median */
    double z[5];            /* percentiles 2, 10, 50, 90 and 98 */
    double length, longest; /* percentiles 50 and 98 */
    double miss;            /* median distance from the unit sphere */
    double roughness;       /* half the interquartile range of length, over the length */
    double too_long;        /* share */
    double backward;        /* share with Z clearly below zero */
    double tilted;          /* share clearly away from +Z */
    double spread;          /* standard deviation */
    double fullness;        /* 1 for directions all round, 0 for those in a plane */
    bool follows_light;     /* all channels rise and fall together, as in a photograph */
    bool yellow_varies;     /* red and green do */
} cloud;

enum { Z_LEAST, Z_LOW, Z_MEDIAN, Z_HIGH, Z_MOST };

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

static void describe_moments(vector sum, const vector products[3], double count, cloud *shape) {
    vector mean = vector_scale(sum, 1 / count), rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = vector_scale(products[i], 1 / count);
    double trace = rows[0].x + rows[1].y + rows[2].z;
    shape->fullness = vector_dot(rows[0], vector_cross(rows[1], rows[2])) / pow(trace / 3, 3);
    vector x = vector_add(rows[0], mean, -mean.x), y = vector_add(rows[1], mean, -mean.y),
           z = vector_add(rows[2], mean, -mean.z);
    shape->off_center = fmin(shape->off_center, hypot(mean.x, mean.y));
    shape->yellow_varies = x.y > 0.8 * sqrt(x.x * y.y);
    shape->spread = sqrt(fmax(0, x.x + y.y + z.z));
    shape->follows_light = z.z > 1e-4 && x.z > 0.6 * sqrt(x.x * z.z) && y.z > 0.6 * sqrt(y.y * z.z);
}

static cloud describe(const sample *taken, map_encoding encoding) {
    histogram x = {0}, y = {0}, z = {0}, lengths = {0}, misses = {0};
    vector sum = {0}, products[3] = {{0}};
    double share = 1.0 / (double)taken->count;
    cloud shape = {0};
    for (size_t i = 0; i < taken->count; i++) {
        vector v = encoding_decode(encoding, taken->colors[i]);
        double length = sqrt(vector_dot(v, v));
        histogram_add(&x, v.x);
        histogram_add(&y, v.y);
        histogram_add(&z, v.z);
        histogram_add(&lengths, length);
        histogram_add(&misses, fabs(length - 1));
        shape.too_long += length > 1.15 ? share : 0;
        shape.backward += v.z < -0.15 * length ? share : 0;
        shape.tilted += v.z < 0.97 * length ? share : 0;
        sum = vector_add(sum, v, 1);
        products[0] = vector_add(products[0], v, v.x);
        products[1] = vector_add(products[1], v, v.y);
        products[2] = vector_add(products[2], v, v.z);
    }
    static const double shares[] = {0.02, 0.1, 0.5, 0.9, 0.98};
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        shape.z[i] = histogram_quantile(&z, shares[i]);
    shape.off_center = hypot(histogram_quantile(&x, 0.5), histogram_quantile(&y, 0.5));
    shape.length = histogram_quantile(&lengths, 0.5);
    shape.longest = histogram_quantile(&lengths, 0.98);
    shape.miss = histogram_quantile(&misses, 0.5);
    shape.roughness = (histogram_quantile(&lengths, 0.75) - histogram_quantile(&lengths, 0.25)) /
                      2 / shape.length;
    describe_moments(sum, products, (double)taken->count, &shape);
    return shape;
}

/* Blue is zero, or is filled with one value that cannot be the Z of these X and Y. */
static bool lacks_blue(const cloud *shape) {
    /* A bake that met only the backs of faces has little blue too, but lies on the sphere. */
    if (shape->z[Z_HIGH] < 0 && shape->longest < 1.012 && shape->miss < 0.004 &&
        shape->spread > 0.12)
        return false;
    if (shape->z[Z_HIGH] < -0.75)
        return shape->off_center < (shape->z[Z_HIGH] < -0.97 && !shape->yellow_varies ? 0.3 : 0.04);
    if (shape->z[Z_MOST] - shape->z[Z_LEAST] > 0.02)
        return false;
    return shape->z[Z_MEDIAN] > 0.98 ? shape->too_long > 0.05 && shape->off_center < 0.2
                                     : fabs(shape->z[Z_MEDIAN]) < 0.02 && shape->off_center < 0.05;
}

/* Colours can meet the sphere by chance, but they do not follow it as they vary. */
static bool hugs_sphere(const cloud *shape) {
    return shape->miss < 0.012 && (shape->spread < 0.01 || shape->miss < shape->spread / 8);
}

static bool is_object(const cloud *shape) {
    bool all_round = shape->fullness > 0.1 && shape->roughness < 0.05 && shape->length > 0.3 &&
                     shape->length < 1.1;
    /* The second form is for islands on a background of flat blue. */
    bool faces_away = shape->backward > 0.15 ||
                      (shape->backward > 0.03 && shape->backward > 0.25 * shape->tilted);
    if (all_round || hugs_sphere(shape))
        return faces_away || shape->z[Z_MEDIAN] < 0.45 * shape->length;
    return faces_away && shape->miss < 0.012 && shape->fullness > 0.01;
}

static bool is_tangent(const cloud *shape) {
    if (shape->backward > 0.15 || shape->z[Z_MEDIAN] < 0.2)
        return false;
    if (hugs_sphere(shape) || (shape->miss < 0.03 && shape->off_center < 0.3))
        return true;
    /* JPEG can leave little of a map but its brightness. */
    if (shape->off_center < 0.06 && shape->z[Z_MEDIAN] > 0.75)
        return true;
    /* A map may lean as a whole, if blue stays at its top while red and green go their own ways. */
    if (shape->z[Z_MEDIAN] > 0.9 && shape->off_center < 0.45 && shape->miss < 0.1 &&
        shape->spread > 0.02 && !shape->yellow_varies && !shape->follows_light)
        return true;
    return !shape->follows_light && shape->off_center < (shape->miss < 0.15 ? 0.3 : 0.1);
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
    return tilted >= FEWEST_TILTED && matters && as_signed > 25 * as_unsigned;
}

static survey try_transfer(const sample *taken, map_transfer transfer, cloud *shape) {
    survey found = {.kind = KIND_COLOR, .encoding = {.transfer = transfer}};
    *shape = describe(taken, found.encoding);
    if (lacks_blue(shape))
        found.encoding.blue = BLUE_ABSENT;
    else if (shape->off_center < 0.3 && shape->z[Z_MOST] > 0.95 &&
             blue_is_unsigned(taken, transfer))
        found.encoding.blue = BLUE_UNSIGNED;
    if (found.encoding.blue != BLUE_SIGNED)
        *shape = describe(taken, found.encoding);
    if (is_object(shape))
        found.kind = KIND_OBJECT;
    else if (is_tangent(shape))
        found.kind = KIND_TANGENT;
    else
        return (survey){.kind = KIND_COLOR,
                        .beyond_doubt = shape->miss > 0.05 &&
                                        (shape->off_center > 0.4 || shape->z[Z_MEDIAN] < 0.2)};
    found.length = shape->length;
    found.encoding.not_unit =
        shape->miss > 0.125 || (found.kind == KIND_TANGENT && shape->too_long > 0.1);
    found.beyond_doubt = found.kind == KIND_OBJECT
                             ? shape->fullness > 0.1 && shape->backward > 0.1 && shape->miss < 0.03
                             : shape->off_center < 0.15 && shape->backward < 0.05;
    return found;
}

static survey classify(const sample *taken) {
    cloud as_stored, shape;
    survey found = try_transfer(taken, TRANSFER_LINEAR, &as_stored);
    if (found.kind != KIND_COLOR && as_stored.miss < 0.03)
        return found;
    /* More guesses give a colour texture more chances, so these must fit closely. */
    for (map_transfer transfer = TRANSFER_SRGB; transfer <= TRANSFER_DARKENED; transfer++) {
        survey other = try_transfer(taken, transfer, &shape);
        bool fits = other.kind == KIND_OBJECT ? shape.miss < 0.02 : shape.miss < 0.15;
        bool plain_yellow =
            other.encoding.blue == BLUE_ABSENT && (shape.spread < 0.02 || shape.yellow_varies);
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
    cloud shape = describe(taken, *encoding);
    return shape.off_center < 0.2 && shape.too_long < 0.01 && shape.z[Z_MEDIAN] > 0.5 &&
           !shape.yellow_varies;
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
        /* All is background, or sparse islands were missed. */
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
