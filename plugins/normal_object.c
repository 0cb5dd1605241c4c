#include "core.h"
#include "veneer_shaders.h"

#include <stdlib.h>
#include <string.h>

enum { NORMAL = CORE_PARAM_COUNT, AXES, MIRROR };
enum { U_LOCAL_FROM_TEXEL = CORE_UNIFORM_COUNT, U_MIRRORED_FROM_TEXEL };

static const veneer_param params[] = {
    CORE_PARAMS(0.25f),
    [NORMAL] = {"normal", "Object-space normal map; its alpha masks the highlight",
                .type = VENEER_TEXTURE, .content = VENEER_CONTENT_OBJECT_NORMALS},
    [AXES] = {"axes", "The channels that hold X, Y and Z; \"+r+b-g\" for a Z-up bake",
              .type = VENEER_TEXT, .initial_text = "+r+g+b"},
    [MIRROR] = {"mirror", "The component to negate where UVs are mirrored", .type = VENEER_CHOICE,
                .choices = (const char *const[]){"none", "x", "y", "z", NULL}, .define = "MIRROR"},
};

/* Column-major: a column for each channel. */
typedef struct matrices {
    float local_from_texel[9], mirrored_from_texel[9];
} matrices;

/* Reads three channels, each once, in either case. A "+" may be left out. */
static bool parse_axes(const char *axes, float local_from_texel[9]) {
    static const char letters[] = "rgbRGB";
    unsigned used = 0;
    for (int axis = 0; axis < 3; axis++) {
        axes += strspn(axes, " ,");
        float sign = *axes == '-' ? -1 : 1;
        axes += *axes == '-' || *axes == '+';
        const char *letter = *axes ? strchr(letters, *axes++) : NULL;
        if (!letter)
            return false;
        int channel = (int)(letter - letters) % 3;
        used |= 1u << channel;
        local_from_texel[channel * 3 + axis] = sign;
    }
    return used == 7 && !axes[strspn(axes, " ")];
}

static bool create(const veneer_host *host, veneer_material *material, void **state) {
    matrices made = {0};
    if (!parse_axes(host->text(material, AXES), made.local_from_texel))
        return host->refuse(material, AXES,
                            "expected r, g and b once each, with signs, such as \"+r+b-g\"");
    int mirrored_axis = (int)*host->numbers(material, MIRROR) - 1;
    for (int i = 0; i < 9; i++)
        made.mirrored_from_texel[i] = made.local_from_texel[i] * (i % 3 == mirrored_axis ? -1 : 1);
    *state = malloc(sizeof made);
    if (!*state)
        return false;
    *(matrices *)*state = made;
    return core_create(host, material, state);
}

static void bind(const veneer_host *host, veneer_material *material, void *state) {
    const matrices *made = state;
    core_bind(host, material);
    host->set_uniform(material, U_LOCAL_FROM_TEXEL, made->local_from_texel, 9);
    host->set_uniform(material, U_MIRRORED_FROM_TEXEL, made->mirrored_from_texel, 9);
}

static void destroy(const veneer_host *host, veneer_material *material, void *state) {
    (void)host;
    (void)material;
    free(state);
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "normal_object",
    .description = "Object-space normal mapping",
    .params = params,
    .param_count = sizeof params / sizeof params[0],
    .fragment = VENEER_FILE("normal_object.frag"),
    .files = veneer_shaders,
    .uniforms =
        (const char *const[]){CORE_UNIFORMS, "local_from_texel", "mirrored_from_texel", NULL},
    .create = create,
    .bind = bind,
    .destroy = destroy,
};
