/* The field in OpenSceneGraph, as its users build one: a transform for each object, under a group
 * for each material, with shared geometry in vertex buffers. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osgUtil/SceneView>

#include <cstdio>
#include <cstdlib>
#include <vector>

/* Last, since its `fail` macro would break the standard streams. */
extern "C" {
#include "contender.h"
}

namespace {

const char vertex_source[] = R"(#version 130
out vec3 normal;
void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    normal = gl_NormalMatrix * gl_Normal;
})";
/* The camera is not turned, so view-space directions are world-space ones. */
const char fragment_source[] = R"(#version 130
uniform vec4 light;
uniform vec3 albedo;
in vec3 normal;
void main() {
    vec3 c = albedo * (light.w + max(dot(normalize(normal), light.xyz), 0.0));
    gl_FragColor = vec4(mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)), 1.0);
})";

osgUtil::SceneView *view;
std::vector<osg::MatrixTransform *> transforms;

/* OpenSceneGraph needs the compatibility profile and a default framebuffer. The first device that
 * works is a real GPU if there is one, as EGL lists software last. */
bool make_context() {
    auto list_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    list_devices(16, devices, &count);
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, FIELD_WIDTH, EGL_HEIGHT, FIELD_HEIGHT, EGL_NONE};
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        EGLConfig config;
        EGLint found = 0;
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
            !eglChooseConfig(display, wanted, &config, 1, &found) || !found)
            continue;
        EGLSurface surface = eglCreatePbufferSurface(display, config, size);
        if (eglMakeCurrent(display, surface, surface,
                           eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr)))
            return true;
    }
    return false;
}

osg::Geometry *make_geometry(int number) {
    mesh box = field_mesh(number);
    auto *geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(
        new osg::Vec3Array(box.vertex_count, reinterpret_cast<osg::Vec3 *>(box.positions)));
    geometry->setNormalArray(
        new osg::Vec3Array(box.vertex_count, reinterpret_cast<osg::Vec3 *>(box.normals)),
        osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, box.index_count, box.indices));
    mesh_free(&box);
    return geometry;
}

osg::Matrix matrix_of(const affine &transform) {
    float columns[16];
    affine_to_columns(&transform, columns);
    return osg::Matrix(columns);
}

osg::Group *make_graph(const field *wall) {
    auto *root = new osg::Group;
    auto *program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex_source));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, fragment_source));
    osg::StateSet *state = root->getOrCreateStateSet();
    state->setAttribute(program);
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    const float *toward = field_toward_light;
    state->addUniform(
        new osg::Uniform("light", osg::Vec4(toward[0], toward[1], toward[2], field_ambient)));
    for (int i = 0; i < wall->materials; i++) {
        osg::Vec3 color;
        field_color(i, color.ptr());
        auto *group = new osg::Group;
        group->getOrCreateStateSet()->addUniform(new osg::Uniform("albedo", color));
        root->addChild(group);
    }
    std::vector<osg::Geometry *> geometries(wall->meshes);
    for (int i = 0; i < wall->meshes; i++)
        geometries[i] = make_geometry(i);
    for (int i = 0; i < wall->objects; i++) {
        transforms.push_back(new osg::MatrixTransform(matrix_of(field_transform(wall, i, 0))));
        transforms.back()->addChild(geometries[i % wall->meshes]);
        root->getChild(field_material(wall, i))->asGroup()->addChild(transforms.back());
    }
    return root;
}

} // namespace

const char *contender_start(const field *wall, const char * /* word */) {
    if (!make_context()) {
        std::fputs("no EGL device has a pbuffer with OpenGL\n", stderr);
        std::exit(1);
    }
    view = new osgUtil::SceneView;
    view->ref();
    view->setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
    view->getState()->initializeExtensionProcs();
    view->setFrameStamp(new osg::FrameStamp);
    view->setViewport(0, 0, FIELD_WIDTH, FIELD_HEIGHT);
    view->setClearColor(osg::Vec4(0, 0, 0, 1));
    /* Small objects must be drawn, and the planes are set by hand to spare it that work. */
    view->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    view->setSceneData(make_graph(wall));
    return reinterpret_cast<const char *>(glGetString(GL_RENDERER));
}

void contender_draw(const float eye[3], const affine *moved) {
    for (size_t i = 0; moved && i < transforms.size(); i++)
        transforms[i]->setMatrix(matrix_of(moved[i]));
    view->setProjectionMatrixAsPerspective(FIELD_FOV_DEGREES, double(FIELD_WIDTH) / FIELD_HEIGHT,
                                           eye[2] / 2, eye[2] * 2);
    view->setViewMatrix(osg::Matrix::translate(-eye[0], -eye[1], -eye[2]));
    view->cull();
    view->draw();
    glFinish();
}

bool contender_read(uint8_t *pixels) {
    glReadPixels(0, 0, FIELD_WIDTH, FIELD_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return true;
}
