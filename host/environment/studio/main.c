/* Writes the atlas of the built-in environment: a grey photographer's studio. */
#include "base/file.h"
#include "environment/atlas.h"

#include <stdio.h>

#define RADIANS(degrees) ((degrees)*M_PI / 180)

/* A glowing panel that faces the middle of the room. Angles are in degrees. */
typedef struct softbox {
    double azimuth; /* from +Z, where the default camera stands, toward +X */
    double elevation, half_width, half_height;
    double radiance;
} softbox;

static const softbox softboxes[] = {
    {-42, 38, 17, 13, 2.7},                       /* key */
    {62, 22, 12, 15, 1.6},                        /* fill */
    {-128, 26, 5, 20, 4.0},                       /* rims */
    {142, 30, 13, 11, 3.2}, {20, 82, 24, 9, 1.3}, /* overhead */
};

static double ramp(double from, double to, double value) {
    double t = fmin(fmax((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static double softbox_radiance(const softbox *box, double azimuth, double elevation) {
    double turn = azimuth - RADIANS(box->azimuth), tilt = RADIANS(box->elevation);
    double ahead = cos(elevation) * cos(turn);
    double depth = ahead * cos(tilt) + sin(elevation) * sin(tilt);
    if (depth <= 0)
        return 0;
    double right = fabs(cos(elevation) * sin(turn)) / depth;
    double up = fabs(sin(elevation) * cos(tilt) - ahead * sin(tilt)) / depth;
    double width = tan(RADIANS(box->half_width)), height = tan(RADIANS(box->half_height));

    const double corner = 0.04, softness = 0.02;
    double outside = hypot(fmax(right - width + corner, 0), fmax(up - height + corner, 0)) - corner;
    double off_centre = pow(right / width, 2) + pow(up / height, 2);
    return box->radiance * ramp(softness, -softness, outside) / (1 + 0.25 * off_centre);
}

/* The walls are brightest at the horizon and the floor darkest, which draws a clear line. */
static double room_radiance(double azimuth, double elevation) {
    double walls = 0.21 + 0.27 * ramp(RADIANS(40), 0, elevation);
    double ground = 0.12 + 0.13 * ramp(0, RADIANS(-55), elevation);
    double side = 1 + cos(elevation) * (0.14 * cos(azimuth + 0.3) + 0.1 * cos(3 * azimuth));
    return side * (ground + (walls - ground) * ramp(RADIANS(-1), RADIANS(1), elevation));
}

static void paint_row(__attribute__((unused)) const void *user, int y, panorama_texel *row) {
    double elevation = M_PI / 2 - panorama_polar_radians(y, FILTER_WIDEST / 2);
    for (int x = 0; x < FILTER_WIDEST; x++) {
        double azimuth = 2 * M_PI * (0.75 - (x + 0.5) / FILTER_WIDEST);
        double radiance = room_radiance(azimuth, elevation);
        for (size_t i = 0; i < COUNT_OF(softboxes); i++)
            radiance += softbox_radiance(&softboxes[i], azimuth, elevation);
        row[x] = (panorama_texel){(float)radiance, (float)radiance, (float)radiance, 1};
    }
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: make_studio OUTPUT\n", stderr);
        return 2;
    }
    panorama_source studio = {FILTER_WIDEST, FILTER_WIDEST / 2, NULL, paint_row};
    filtered_levels filtered;
    environment_atlas atlas = {0};
    veneer_error error;
    bool ok = filter_environment(&studio, &filtered, &error) &&
              atlas_of_levels(&filtered, &atlas, &error) &&
              file_write(arguments[1], atlas.texels, sizeof(uint32_t) * ATLAS_WIDTH * ATLAS_HEIGHT,
                         &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(atlas.texels);
    filter_free(&filtered);
    return ok ? 0 : 1;
}
