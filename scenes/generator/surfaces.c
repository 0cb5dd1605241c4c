#include "surfaces.h"

#define PI 3.14159265f

static float fraction(float value) {
    return value - floorf(value);
}

static float clouds(float u, float v, int frequency, int octaves) {
    return noise_clouds((triple){u, v} * (float)frequency, frequency, octaves);
}

/* How far inside a rounded rectangle about the origin a point is. */
static float box_inset(float x, float y, float half_width, float half_height, float corner) {
    x = fabsf(x) - half_width + corner;
    y = fabsf(y) - half_height + corner;
    return corner - hypotf(fmaxf(x, 0), fmaxf(y, 0)) - fminf(fmaxf(x, y), 0);
}

surface bricks(float u, float v) {
    enum { ROWS = 8, COLUMNS = 3 };
    int row = (int)(fraction(v) * ROWS);
    float along =
        fraction(u + (row % 2 * 0.5f + 0.16f * noise_hash(row, 1, 9)) / COLUMNS) * COLUMNS;
    int column = (int)along;
    float x = (fraction(along) - 0.5f) / COLUMNS, y = (fraction(v * ROWS) - 0.5f) / ROWS;

    float inset = box_inset(x, y, 0.5f / COLUMNS, 0.5f / ROWS, 0.016f);
    float brick = ramp(0.004f, 0.017f, inset + 0.0022f * clouds(u, v, 20, 2));
    float face = 0.62f + 0.22f * noise_hash(column, row, 1) + 0.06f * clouds(u, v, 14, 3) +
                 0.5f * x * (noise_hash(column, row, 2) - 0.5f);

    triple clay = mix((triple){0.30f, 0.085f, 0.045f}, (triple){0.50f, 0.22f, 0.12f},
                      noise_hash(column, row, 3));
    clay *= 0.8f + 0.3f * noise_hash(column, row, 4) + 0.14f * clouds(u, v, 9, 3);
    return (surface){mix((triple){0.10f, 0.09f, 0.08f}, clay, brick), BRICK_DEPTH * brick * face,
                     brick};
}

surface tiles(float u, float v) {
    enum { COUNT = 4 };
    int column = (int)(fraction(u) * COUNT), row = (int)(fraction(v) * COUNT);
    float x = (fraction(u * COUNT) - 0.5f) / COUNT, y = (fraction(v * COUNT) - 0.5f) / COUNT;
    float tile = ramp(0.0005f, 0.006f, box_inset(x, y, 0.5f / COUNT, 0.5f / COUNT, 0.004f));
    float own = noise_hash(column, row, 5);
    float grain = noise_clouds((triple){x * 14, y * 30, 50 * own}, 64, 3);
    triple slate = (triple){0.20f, 0.22f, 0.25f} * (0.75f + 0.45f * own + 0.1f * grain);
    return (surface){slate * (0.25f + 0.75f * tile), tile * (0.003f + 0.0007f * grain), tile};
}

/* A ribbon of three cords that runs along `length`, over and under those that cross it. */
static float ribbon_height(float across, float length) {
    float side = (fraction(across) - 0.5f) / 0.43f;
    if (fabsf(side) >= 1)
        return 0;
    float over = sinf(PI * length) * (fraction(across / 2) < 0.5f ? 1 : -1);
    float cord = sinf(PI * fraction(1.5f * (side + 1)));
    return (0.5f + 0.3f * over + 0.16f * sqrtf(fabsf(cord))) * ramp(1, 0.88f, fabsf(side));
}

surface weave(float u, float v) {
    float a = 2 * (u + v), b = 2 * (u - v);
    float height = fmaxf(ribbon_height(a, b), ribbon_height(b, a + 1));
    float open = ramp(0.3f, 0.92f, height);
    return (surface){(triple){1, 0.62f, 0.2f} * (0.06f + 0.94f * open), 0.075f * height, open};
}

triple sphere_direction(float u, float v) {
    float longitude = 2 * PI * (u - 0.5f), latitude = PI * (v - 0.5f);
    return (triple){cosf(latitude) * sinf(longitude), sinf(latitude),
                    cosf(latitude) * cosf(longitude)};
}

surface marble(float u, float v) {
    static const triple bands[] = {
        {0.85f, 0.78f, 0.66f},   {0.80f, 0.36f, 0.16f}, {0.52f, 0.07f, 0.035f},
        {0.84f, 0.62f, 0.44f},   {0.88f, 0.84f, 0.76f}, {0.70f, 0.17f, 0.07f},
        {0.20f, 0.025f, 0.025f}, {0.78f, 0.42f, 0.24f},
    };
    enum { COUNT = sizeof bands / sizeof *bands };
    triple at = sphere_direction(u, v);
    triple swirl = {noise_clouds(at * 1.7f + 3, 64, 2), noise_clouds(at * 1.7f + 11, 64, 2),
                    noise_clouds(at * 1.7f + 23, 64, 2)};
    float depth = at[1] + 0.34f * noise_clouds(at * 1.2f + swirl * 0.6f + 7, 64, 2);
    float place = COUNT * fraction(1.5f * depth);
    int band = (int)place;
    triple color =
        mix(bands[band % COUNT], bands[(band + 1) % COUNT], ramp(0.35f, 1, place - band));
    return (surface){.color = color * (0.93f + 0.07f * sinf(150 * depth))};
}

surface mosaic(float u, float v) {
    cell stone = noise_cell(sphere_direction(u, v));
    float open = ramp(0.002f, 0.03f, stone.inset);
    float rise = 1 - expf(-fmaxf(stone.inset, 0) / 0.045f);
    triple glaze = mix((triple){0.008f, 0.13f, 0.26f}, (triple){0.05f, 0.52f, 0.45f}, stone.random);
    return (surface){glaze * (0.08f + 0.92f * open) * (0.6f + 0.5f * rise), 0.05f * rise, open};
}

surface pearl_matcap(float u, float v) {
    float x = 2 * u - 1, y = 2 * v - 1;
    triple n = unit((triple){x, y, sqrtf(fmaxf(1 - x * x - y * y, 0))});
    triple color = mix((triple){0.02f, 0.015f, 0.10f}, (triple){0.62f, 0.16f, 0.42f},
                       ramp(-0.2f, 1, dot(n, (triple){-0.5f, 0.65f, 0.57f})));
    color += (triple){0.05f, 0.55f, 0.75f} * ramp(0.35f, 1, dot(n, (triple){0.8f, -0.55f, -0.1f}));
    color +=
        (triple){0.9f, 0.7f, 0.5f} * ramp(0.93f, 1, dot(n, unit((triple){-0.35f, 0.45f, 0.8f})));
    return (surface){.color = color};
}
