/* Draws a scene with no display, and prints it as a PAM image: picture scene.json > picture.pam */
#include <veneer/headless.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 240 };

static bool draw(veneer_renderer *renderer, const char *path, veneer_error *error) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    veneer_scene *scene = veneer_load(renderer, &(veneer_scene_desc){.path = path}, error);
    const veneer_frame frame = {.width = WIDTH, .height = HEIGHT};
    if (!scene || !veneer_capture(scene, &frame, pixels, error))
        return false;
    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH,
           HEIGHT);
    fwrite(pixels, sizeof pixels, 1, stdout);
    return true;
}

int main(int count, char **arguments) {
    veneer_error error = {.message = "usage: picture SCENE > picture.pam"};
    const veneer_renderer_desc desc = {.get_gl_function = veneer_headless_gl_function};
    veneer_headless *gl = count == 2 ? veneer_headless_create(NULL, &error) : NULL;
    veneer_renderer *renderer =
        gl && veneer_headless_make_current(gl, &error) ? veneer_create(&desc, &error) : NULL;
    bool drawn = renderer && draw(renderer, arguments[1], &error);
    if (!drawn)
        fprintf(stderr, "%s\n", error.message);
    veneer_destroy(renderer); /* which unloads the scene too */
    veneer_headless_destroy(gl);
    return drawn ? 0 : 1;
}
