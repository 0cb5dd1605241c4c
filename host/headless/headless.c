#include <veneer/headless.h>

#include "base/memory.h"
#include "base/text.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MOST_DEVICES = 64, NAME_BYTES = 256, RENDERER_QUERY = 0x1F01 };

struct veneer_headless {
    EGLDisplay display;
    EGLContext handle;
};

typedef struct device_list {
    EGLDeviceEXT items[MOST_DEVICES];
    int count;
} device_list;

veneer_gl_function veneer_headless_gl_function(const char *name) {
    return eglGetProcAddress(name);
}

/* Real GPUs come first. */
static device_list list_devices(void) {
    PFNEGLQUERYDEVICESEXTPROC query = (void *)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe = (void *)eglGetProcAddress("eglQueryDeviceStringEXT");
    device_list found, sorted = {0};
    if (!query || !describe || !query(MOST_DEVICES, found.items, &found.count))
        return sorted;
    for (int software = 0; software < 2; software++) {
        for (int i = 0; i < found.count; i++) {
            const char *extensions = describe(found.items[i], EGL_EXTENSIONS);
            if ((extensions && strstr(extensions, "EGL_MESA_device_software")) == software)
                sorted.items[sorted.count++] = found.items[i];
        }
    }
    return sorted;
}

/* Displays are never terminated: all of a process's contexts on a device share one, and unloading
 * a driver costs time and strands its static allocations. */
static veneer_headless *open_on(EGLenum platform, void *device) {
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        4,
        EGL_CONTEXT_MINOR_VERSION,
        5,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return NULL;
    EGLContext handle = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (!handle)
        return NULL;
    veneer_headless *made = memory_take(1, sizeof *made);
    *made = (veneer_headless){display, handle};
    return made;
}

static veneer_headless *open_best(const device_list *devices, veneer_error *error) {
    veneer_headless *made = NULL;
    for (int i = 0; !made && i < devices->count; i++)
        made = open_on(EGL_PLATFORM_DEVICE_EXT, devices->items[i]);
    if (!made)
        made = open_on(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    if (!made)
        fail_system(error, "no usable OpenGL: no EGL driver offers OpenGL 4.5 core; install your "
                           "GPU's driver, or libegl-mesa0 and libgl1-mesa-dri to draw on the CPU");
    return made;
}

static void release(const veneer_headless *headless) {
    eglBindAPI(EGL_OPENGL_API);
    if (eglGetCurrentContext() == headless->handle)
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

/* Only a context knows its device's name on every driver. NULL if the device is of no use. */
static veneer_headless *open_named(EGLDeviceEXT device, char name[NAME_BYTES]) {
    veneer_headless *made = open_on(EGL_PLATFORM_DEVICE_EXT, device);
    veneer_error unused;
    if (!made || !veneer_headless_make_current(made, &unused)) {
        veneer_headless_destroy(made);
        text_format(name, NAME_BYTES, "(no OpenGL 4.5 core)");
        return NULL;
    }
    const char *(*get_string)(unsigned) = (void *)eglGetProcAddress("glGetString");
    text_format(name, NAME_BYTES, "%s", get_string(RENDERER_QUERY));
    release(made);
    return made;
}

static veneer_headless *open_chosen(const device_list *devices, const char *gpu,
                                    veneer_error *error) {
    /* "1" is a device's number, but "4090" is part of a name. */
    char *end;
    long number = strtol(gpu, &end, 10);
    bool by_number = end != gpu && !*end && number >= 0 && number < MOST_DEVICES;
    veneer_headless *made = NULL;
    if (by_number && number < devices->count)
        made = open_on(EGL_PLATFORM_DEVICE_EXT, devices->items[number]);

    text listing = {0};
    for (int i = 0; !made && i < devices->count; i++) {
        char name[NAME_BYTES];
        veneer_headless *candidate = open_named(devices->items[i], name);
        if (!by_number && strcasestr(name, gpu))
            made = candidate;
        else
            veneer_headless_destroy(candidate);
        text_add(&listing, "\n  %d: %s", i, name);
    }
    if (!made && devices->count)
        fail(error, "no usable GPU matches \"%s\"; the devices are:%s", gpu, text_string(&listing));
    else if (!made)
        fail_system(error, "no GPU matches \"%s\": EGL lists no devices", gpu);
    text_free(&listing);
    return made;
}

veneer_headless *veneer_headless_create(const char *gpu, veneer_error *error) {
    device_list devices = list_devices();
    return gpu ? open_chosen(&devices, gpu, error) : open_best(&devices, error);
}

bool veneer_headless_make_current(veneer_headless *headless, veneer_error *error) {
    if (!headless)
        return fail(error, "the context is NULL, as it is after veneer_headless_create has failed");
    if (!eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->handle))
        return fail_system(error, "cannot make the OpenGL context current (EGL error 0x%x)",
                           (unsigned)eglGetError());
    return true;
}

void veneer_headless_destroy(veneer_headless *headless) {
    if (!headless)
        return;
    release(headless);
    eglDestroyContext(headless->display, headless->handle);
    free(headless);
}
