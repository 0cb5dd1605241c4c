/* Sharing a context, a picture and a depth buffer with the caller's own drawing. */
#include "stage.h"

#include "base/memory.h"

#include <glad/gl.h>
#include <string.h>
#include <veneer/headless.h>

enum { SIDE = 16 };

/* Seen from Z = 5: a red square at Z = 1 on the left, a green one at Z = -1 on the right, and a
 * half-clear blue strip at Z = 1 along the top. */
#define SQUARES                                                                                    \
    "{'lights': [], 'ambient': 1, 'nodes': ["                                                      \
    "{'mesh': 'plane', 'translation': [-1, 0, 1], 'scale': [1, 0.8, 1], 'material': {'plugin': "   \
    "'diffuse', 'params': {'color': [1, 0, 0]}}},"                                                 \
    "{'mesh': 'plane', 'translation': [1, 0, -1], 'scale': [1, 1.2, 1], 'material': {'plugin': "   \
    "'diffuse', 'params': {'color': [0, 1, 0]}}},"                                                 \
    "{'mesh': 'plane', 'translation': [0, 1.5, 1], 'scale': [3, 0.3, 1], 'material': {'plugin': "  \
    "'diffuse', 'params': {'color': [0, 0, 1], 'opacity': 0.5}}}]}"

static const float view_from_world[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1};
static veneer_error error;

/* A half-angle whose tangent is 0.4, from 1 to 11. */
static veneer_frame frame_with(veneer_depth_range range) {
    static const float depth_rows[][2] = {{-1.2f, -2.2f}, {-1.1f, -1.1f}, {0.1f, 1.1f}};
    static float clip_from_view[16] = {[0] = 2.5f, [5] = 2.5f, [11] = -1};
    clip_from_view[10] = depth_rows[range][0];
    clip_from_view[14] = depth_rows[range][1];
    return (veneer_frame){SIDE,
                          SIDE,
                          .view_from_world = view_from_world,
                          .clip_from_view = clip_from_view,
                          .depth_range = range,
                          .composite = true,
                          .share_depth = true};
}

typedef struct canvas {
    GLuint framebuffer, buffers[2], program, layout;
} canvas;

static canvas canvas_open(GLenum depth_format, int samples) {
    static const char *const sources[] = {
        "#version 450 core\nlayout(location = 0) uniform mat4 clip_from_view;\n"
        "void main() { gl_Position = clip_from_view * vec4(gl_VertexID == 1 ? 90 : -30, "
        "gl_VertexID == 2 ? 90 : -30, -5, 1); }",
        "#version 450 core\nout vec4 color; void main() { color = vec4(1); }"};
    canvas made = {.program = glCreateProgram()};
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(made.program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(made.program);
    glCreateVertexArrays(1, &made.layout);
    glCreateFramebuffers(1, &made.framebuffer);
    glCreateRenderbuffers(2, made.buffers);
    for (int i = 0; i < 2; i++) {
        glNamedRenderbufferStorageMultisample(made.buffers[i], samples, i ? depth_format : GL_RGBA8,
                                              SIDE, SIDE);
        glNamedFramebufferRenderbuffer(made.framebuffer,
                                       i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                       GL_RENDERBUFFER, made.buffers[i]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    glViewport(0, 0, SIDE, SIDE);
    return made;
}

static void canvas_close(const canvas *open) {
    glUseProgram(0);
    glDeleteProgram(open->program);
    glDeleteVertexArrays(1, &open->layout);
    glDeleteFramebuffers(1, &open->framebuffer);
    glDeleteRenderbuffers(2, open->buffers);
}

/* The caller's own geometry: a white wall at Z = 0. */
static void draw_wall(const canvas *open, const veneer_frame *frame) {
    glUseProgram(open->program);
    glUniformMatrix4fv(0, 1, GL_FALSE, frame->clip_from_view);
    glBindVertexArray(open->layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* The bottom row first. */
static const image *canvas_read(const canvas *open) {
    static uint8_t pixels[SIDE * SIDE * 4];
    static const image picture = {SIDE, SIDE, 4, IMAGE_U8, pixels};
    canvas plain = canvas_open(GL_DEPTH_COMPONENT16, 0);
    glBlitNamedFramebuffer(open->framebuffer, plain.framebuffer, 0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    canvas_close(&plain);
    return &picture;
}

TEST(the_callers_geometry_is_behind_one_object_and_in_front_of_another) {
    const struct {
        GLenum depth_format;
        int samples;
        veneer_depth_range range;
    } cases[] = {{GL_DEPTH24_STENCIL8, 0, VENEER_DEPTH_MINUS_ONE_TO_ONE},
                 {GL_DEPTH_COMPONENT24, 4, VENEER_DEPTH_MINUS_ONE_TO_ONE},
                 {GL_DEPTH_COMPONENT16, 0, VENEER_DEPTH_ZERO_TO_ONE},
                 {GL_DEPTH_COMPONENT32F, 0, VENEER_DEPTH_ONE_TO_ZERO}};
    veneer_scene *scene = stage_load(SQUARES);
    gladLoadGL(veneer_headless_gl_function);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const veneer_frame frame = frame_with(cases[i / 2].range);
        bool wall_first = i % 2, reversed = frame.depth_range == VENEER_DEPTH_ONE_TO_ZERO;
        canvas open = canvas_open(cases[i / 2].depth_format, cases[i / 2].samples);
        glClipControl(GL_LOWER_LEFT, frame.depth_range ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(reversed ? GL_GREATER : GL_LESS);
        glClearDepth(!reversed);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (wall_first)
            draw_wall(&open, &frame);
        assert_ok(veneer_draw(scene, &frame, open.framebuffer, &error), error);
        if (!wall_first)
            draw_wall(&open, &frame);
        const image *picture = canvas_read(&open);
        check_pixel(picture, 4, 8, (vec){1, 0, 0}, 1);
        check_pixel(picture, 11, 8, (vec){1, 1, 1}, 0.01);
        check_pixel(picture, 8, 0, (vec){1, 1, 1}, 0.01);
        if (wall_first)
            check_pixel(picture, 8, 15, (vec){0.5, 0.5, 1}, 1);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        canvas_close(&open);
    }
    veneer_unload(scene);
}

TEST(compositing_alone_leaves_what_is_uncovered_as_it_was) {
    veneer_scene *scene = stage_load(SQUARES);
    gladLoadGL(veneer_headless_gl_function);
    canvas open = canvas_open(GL_DEPTH_COMPONENT24, 0);
    glClearBufferfv(GL_COLOR, 0, (float[]){0.2f, 0.4f, 0.6f, 0});
    veneer_frame frame = frame_with(VENEER_DEPTH_MINUS_ONE_TO_ONE);
    frame.share_depth = false;
    assert_ok(veneer_draw(scene, &frame, open.framebuffer, &error), error);
    const image *picture = canvas_read(&open);
    assert_memory_equal(picture->pixels, ((uint8_t[]){51, 102, 153, 0}), 4);
    check_pixel(picture, 11, 8, (vec){0, 1, 0}, 1);
    /* The green square's top is at 1.2 / (6 * 0.4) of half the picture. */
    check_pixel(picture, 11, 11, (vec){0, 1, 0}, 1);
    assert_near(bytes_at(picture, 11, 12).y, 102, 0.01);
    canvas_close(&open);

    frame.clip_from_view = (float[16]){0};
    assert_false(veneer_capture(scene, &frame, NULL, &error));
    assert_contains(error.message, "matrices that have an inverse");
    veneer_unload(scene);
}

static const GLenum switches[] = {
    GL_CLIP_DISTANCE0,  GL_CLIP_DISTANCE5,      GL_CLIP_DISTANCE7, GL_CULL_FACE,
    GL_COLOR_LOGIC_OP,  GL_RASTERIZER_DISCARD,  GL_STENCIL_TEST,   GL_PRIMITIVE_RESTART,
    GL_SAMPLE_COVERAGE, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_DEPTH_CLAMP,
    GL_FRAMEBUFFER_SRGB};
static const GLenum stores[] = {GL_PACK_SWAP_BYTES,    GL_UNPACK_SWAP_BYTES, GL_PACK_SKIP_ROWS,
                                GL_UNPACK_SKIP_PIXELS, GL_PACK_ROW_LENGTH,   GL_UNPACK_ROW_LENGTH};

static void turn_hostile(GLuint buffer, GLuint texture, GLuint sampler) {
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        glEnable(switches[i]);
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        glPixelStorei(stores[i], 1);
    for (GLuint i = 0; i < 4; i++) {
        (i % 2 ? glDisablei : glEnablei)(GL_BLEND, i);
        (i % 3 ? glEnablei : glDisablei)(GL_SCISSOR_TEST, i);
        glBlendFunci(i, GL_ZERO, GL_SRC_COLOR + i);
        glBlendEquationi(i, i % 2 ? GL_MAX : GL_MIN);
        glColorMaski(i, i & 1, i >> 1, GL_FALSE, GL_TRUE);
        glViewportIndexedf(i, (float)i, 2, 3, 4);
        glDepthRangeIndexed(i, 0.5, 0.1 * i);
        glBindBufferRange(GL_UNIFORM_BUFFER, i, buffer, 256, 16);
        glBindTextureUnit(i * 8, texture);
        glBindSampler(i * 8, sampler);
    }
    glScissor(0, 0, 1, 1);
    glCullFace(GL_FRONT_AND_BACK);
    glSampleCoverage(0, GL_FALSE);
    glPolygonOffset(3, 4);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
}

static const char *state_in_words(void) {
    static const GLenum plain[] = {GL_CULL_FACE_MODE,
                                   GL_POLYGON_OFFSET_FACTOR,
                                   GL_POLYGON_OFFSET_UNITS,
                                   GL_PROVOKING_VERTEX,
                                   GL_CLIP_ORIGIN,
                                   GL_CLIP_DEPTH_MODE,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_DEPTH_WRITEMASK,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_UNIFORM_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_DEPTH_FUNC};
    static const GLenum indexed[] = {
        GL_BLEND_SRC_RGB,        GL_BLEND_DST_ALPHA,    GL_BLEND_EQUATION_RGB,
        GL_COLOR_WRITEMASK,      GL_VIEWPORT,           GL_UNIFORM_BUFFER_BINDING,
        GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE};
    const char *words = "";
    for (size_t i = 0; i < COUNT_OF(switches) + COUNT_OF(stores) + COUNT_OF(plain); i++) {
        size_t store = i - COUNT_OF(switches), other = store - COUNT_OF(stores);
        GLint value;
        glGetIntegerv(i < COUNT_OF(switches)     ? switches[i]
                      : store < COUNT_OF(stores) ? stores[store]
                                                 : plain[other],
                      &value);
        words = format("%s %d", words, value);
    }
    for (GLuint i = 0; i < 4; i++) {
        GLint values[4] = {0};
        for (size_t k = 0; k < COUNT_OF(indexed); k++) {
            glGetIntegeri_v(indexed[k], i, values);
            words = format("%s %d,%d", words, values[0], values[1]);
        }
        double range[2];
        glGetDoublei_v(GL_DEPTH_RANGE, i, range);
        glGetIntegeri_v(GL_TEXTURE_BINDING_3D, i * 8, &values[0]);
        glGetIntegeri_v(GL_TEXTURE_BINDING_2D, i * 8, &values[1]);
        glGetIntegeri_v(GL_SAMPLER_BINDING, i * 8, &values[2]);
        words = format("%s %d %d %g %d %d %d\n", words, glIsEnabledi(GL_BLEND, i),
                       glIsEnabledi(GL_SCISSOR_TEST, i), range[1], values[0], values[1], values[2]);
    }
    return words;
}

/* Last, since it leaves the context so. */
TEST(a_hostile_caller_gets_the_same_picture_and_its_state_back) {
    write_map("dome.png", 8, IMAGE_U16, dome_texel);
    const char *json =
        "{'shadows': true, 'ground': true, 'nodes': [{'mesh': 'sphere', 'material': {'plugin': "
        "'normal_tangent', 'params': {'normal': 'dome.png', 'opacity': 0.9}}}]}";
    const veneer_frame frames[] = {{SIDE, SIDE, .wireframe = true},
                                   {SIDE, SIDE, .channel = VENEER_CHANNEL_NORMAL}};
    uint8_t expected[2][SIDE * SIDE * 8];
    veneer_scene *scene = stage_load("%s", json);
    for (int i = 0; i < 2; i++)
        memcpy(expected[i], stage_capture(scene, frames[i])->pixels, SIDE * SIDE * 4 << i);
    veneer_unload(scene);

    gladLoadGL(veneer_headless_gl_function);
    GLuint buffer, texture, sampler;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, 1024, NULL, GL_STATIC_DRAW);
    glCreateTextures(GL_TEXTURE_3D, 1, &texture);
    glCreateSamplers(1, &sampler);
    turn_hostile(buffer, texture, sampler);
    const char *before = state_in_words();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    scene = stage_load("%s", json);
    for (int i = 0; i < 2; i++) {
        (i ? glCullFace : glActiveTexture)(GL_NONE);
        assert_memory_equal(stage_capture(scene, frames[i])->pixels, expected[i],
                            SIDE * SIDE * 4 << i);
        assert_int_equal(glGetError(), GL_INVALID_ENUM);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_string_equal(state_in_words(), before);
    }
    glUseProgram(1 << 20);
    stage_capture(scene, frames[1]);
    assert_int_equal(glGetError(), GL_INVALID_VALUE);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_callers_geometry_is_behind_one_object_and_in_front_of_another),
        cmocka_unit_test(compositing_alone_leaves_what_is_uncovered_as_it_was),
        cmocka_unit_test(a_hostile_caller_gets_the_same_picture_and_its_state_back),
    };
    return RUN_STAGED_TESTS(tests);
}
