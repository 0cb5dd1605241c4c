#include "gpu/compute.h"

#include <assert.h>
#include <glad/gl.h>

/* As in shaders/host/screen/compute.glsl. */
enum { GROUP_WIDTH = 4, GROUP_HEIGHT = 16 };

void gpu_compute_fill(const gpu_target *target) {
    const gpu_target_desc *desc = &target->desc;
    assert(desc->extra_colors < GPU_IMAGE_UNITS);
    for (int i = 0; i <= desc->extra_colors; i++)
        glBindImageTexture((GLuint)i, i ? target->extra_colors[i - 1].name : target->color.name, 0,
                           GL_FALSE, 0, GL_WRITE_ONLY, gpu_format_info(desc->format).internal);
    glDispatchCompute((GLuint)(desc->width + GROUP_WIDTH - 1) / GROUP_WIDTH,
                      (GLuint)(desc->height + GROUP_HEIGHT - 1) / GROUP_HEIGHT, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}
