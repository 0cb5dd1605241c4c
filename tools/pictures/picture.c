#include "pictures/picture.h"

#include "base/color.h"
#include "pictures/difference.h"

#include <cglm/vec3.h>
#include <string.h>

enum { SIDES_FITTED = 36 };

bool picture_capture(veneer_scene *scene, const veneer_frame *frame, image *picture,
                     veneer_error *error) {
    int bits = frame->linear ? 32 : veneer_channel_bits(frame->channel);
    *picture = (image){.width = frame->width,
                       .height = frame->height,
                       .channels = 4,
                       .type = bits == 32   ? IMAGE_F32
                               : bits == 16 ? IMAGE_U16
                                            : IMAGE_U8};
    return image_allocate(picture, error) && veneer_capture(scene, frame, picture->pixels, error);
}

static bool holds_colors(veneer_channel channel) {
    return channel == VENEER_CHANNEL_COLOR || channel == VENEER_CHANNEL_ALBEDO ||
           channel == VENEER_CHANNEL_EMISSIVE || channel == VENEER_CHANNEL_WIREFRAME;
}

image_content picture_content(veneer_channel channel) {
    return holds_colors(channel)         ? IMAGE_COLOR
           : compare_in_degrees(channel) ? IMAGE_OBJECT_NORMALS
                                         : IMAGE_DATA;
}

bool picture_to_exr(image *picture, veneer_channel channel, veneer_error *error) {
    bool encoded = picture->type != IMAGE_F32;
    if (encoded && !image_change_type(picture, IMAGE_F32, error))
        return false;
    float *values = picture->pixels;
    for (size_t i = 0; holds_colors(channel) && i < image_bytes(picture) / sizeof(float); i += 4)
        for (size_t c = i; c < i + 3; c++)
            values[c] = (encoded ? linear_from_srgb(values[c]) : values[c]) * values[i + 3];
    return true;
}

void picture_encode_srgb(image *picture, veneer_channel channel) {
    for (int y = 0; holds_colors(channel) && y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            float texel[4];
            image_get(picture, x, y, texel);
            for (int c = 0; c < 3; c++)
                texel[c] = srgb_from_linear(texel[c]);
            image_set(picture, x, y, texel);
        }
    }
}

/* Clockwise from above, so that the subject seems to turn counter-clockwise. */
static float step_radians(int step, int step_count) {
    return (float)(-2 * M_PI * step / step_count);
}

static veneer_camera orbit(veneer_camera camera, float radians) {
    vec3 offset;
    glm_vec3_sub(camera.position, camera.target, offset);
    glm_vec3_rotate(offset, radians, GLM_YUP);
    glm_vec3_add(camera.target, offset, camera.position);
    glm_vec3_rotate(camera.up, radians, GLM_YUP);
    return camera;
}

static float reach(veneer_camera camera) {
    return glm_vec3_distance(camera.position, camera.target);
}

/* Whether the camera is one that frames the scene, rather than the scene's own. */
static bool is_fitted(veneer_scene *scene, float aspect, veneer_camera camera) {
    veneer_camera fitted = camera;
    veneer_fit_camera(scene, aspect, &fitted);
    return camera.ortho_height == 0 && glm_vec3_eqv(fitted.target, camera.target) &&
           fabsf(reach(fitted) - reach(camera)) <= 1e-3f * reach(camera);
}

/* Backs away until the scene fits from every side. */
static veneer_camera fit_all_sides(veneer_scene *scene, float aspect, veneer_camera camera) {
    float farthest = reach(camera);
    for (int side = 1; side < SIDES_FITTED; side++) {
        veneer_camera there = orbit(camera, step_radians(side, SIDES_FITTED));
        veneer_fit_camera(scene, aspect, &there);
        farthest = fmaxf(farthest, reach(there));
    }
    glm_vec3_lerp(camera.target, camera.position, farthest / reach(camera), camera.position);
    return camera;
}

void turntable_pose(veneer_scene *scene, turntable *turn, veneer_frame *frame) {
    if (!turn->step_count)
        return;
    float aspect = (float)frame->width / (float)frame->height;
    if (turn->aspect != aspect) {
        turn->aspect = aspect;
        turn->start = veneer_get_camera(scene, aspect);
        turn->turns_light = is_fitted(scene, aspect, turn->start);
        if (turn->turns_light)
            turn->start = fit_all_sides(scene, aspect, turn->start);
    }
    float radians = step_radians(turn->step, turn->step_count);
    turn->camera = turn->step ? orbit(turn->start, radians) : turn->start;
    frame->camera = &turn->camera;
    if (turn->turns_light)
        memcpy(frame->light_rotation, (float[]){0, sinf(radians / 2), 0, cosf(radians / 2)},
               sizeof frame->light_rotation);
}
