#include "gpu/feedback.h"

#include <glad/gl.h>

void gpu_feedback_begin(gpu_feedback *self, const gpu_feedback_range *ranges, int count) {
    if (!self->name) {
        glCreateTransformFeedbacks(1, &self->name);
        glCreateQueries(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 1, &self->query);
    }
    for (int i = 0; i < count; i++)
        glTransformFeedbackBufferRange(self->name, (GLuint)i, ranges[i].buffer->name,
                                       (GLintptr)ranges[i].offset, (GLsizeiptr)ranges[i].size);
    glGetIntegerv(GL_TRANSFORM_FEEDBACK_BINDING, &self->callers);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, self->name);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, self->query);
    glBeginTransformFeedback(GL_TRIANGLES);
}

void gpu_feedback_end(const gpu_feedback *self) {
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, (GLuint)self->callers);
}

uint32_t gpu_feedback_count(const gpu_feedback *self) {
    GLuint count = 0;
    glGetQueryObjectuiv(self->query, GL_QUERY_RESULT, &count);
    return count;
}

void gpu_feedback_destroy(gpu_feedback *self) {
    if (self->name) {
        glDeleteTransformFeedbacks(1, &self->name);
        glDeleteQueries(1, &self->query);
    }
    *self = (gpu_feedback){0};
}
