#include "cli/render/picture.h"

#include <cglm/vec3.h>
#include <string.h>

bool picture_capture(veneer_scene *scene, const veneer_frame *frame, image *picture,
                     veneer_error *error) {
    *picture = (image){.width = frame->width,
                       .height = frame->height,
                       .channels = 4,
                       .type = veneer_channel_bits(frame->channel) == 16 ? IMAGE_U16 : IMAGE_U8};
    return image_allocate(picture, error) && veneer_capture(scene, frame, picture->pixels, error);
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

void turntable_pose(veneer_scene *scene, turntable turn, veneer_frame *frame,
                    veneer_camera *camera) {
    if (!turn.step)
        return;
    float radians = step_radians(turn.step, turn.step_count);
    *camera = orbit(veneer_get_camera(scene, (float)frame->width / (float)frame->height), radians);
    frame->camera = camera;
    if (turn.turns_light)
        memcpy(frame->light_rotation, (float[]){0, sinf(radians / 2), 0, cosf(radians / 2)},
               sizeof frame->light_rotation);
}
