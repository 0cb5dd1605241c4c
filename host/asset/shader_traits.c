#include "asset/shader_traits.h"

#include "plugin/glsl/branches.h"

#include <string.h>

typedef struct known_traits {
    const char *glsl, *defines;
    unsigned traits;
    struct known_traits *next;
} known_traits;

static const struct {
    const char *name;
    unsigned trait;
} telling_names[] = {
    {"discard", SHADER_DISCARDS},
    {"gl_SampleMask", SHADER_DISCARDS},
    {"gl_FragDepth", SHADER_WRITES_DEPTH},
    {"vn_light", SHADER_USES_LIGHT},
    {"vn_scene_light", SHADER_USES_LIGHT},
    {"vn_ambient", SHADER_USES_LIGHT},
    {"vn_reflection", SHADER_USES_LIGHT | SHADER_REFLECTS},
    {"vn_state_lobe", SHADER_REFLECTS},
    {"vn_view_from_world", SHADER_USES_VIEW},
    {"vn_clip_from_world", SHADER_USES_VIEW},
    {"vn_view_depth", SHADER_USES_VIEW},
    {"vn_viewport", SHADER_USES_VIEW},
    {"vn_screen_uv", SHADER_USES_VIEW},
    {"vn_toward_eye", SHADER_USES_VIEW},
    {"vn_pixel_size", SHADER_USES_VIEW},
    {"vn_scene_normal", SHADER_READS_NORMALS},
    {"vn_barycentric", SHADER_USES_BARYCENTRICS},
    {"vn_smooth_normal", SHADER_USES_SMOOTH_NORMALS},
    {"vn_triangle_corner", SHADER_USES_CORNERS},
    {"interpolateAtCentroid", SHADER_NEEDS_RASTERISER},
    {"interpolateAtOffset", SHADER_NEEDS_RASTERISER},
    {"interpolateAtSample", SHADER_NEEDS_RASTERISER},
    {"early_fragment_tests", SHADER_NEEDS_RASTERISER},
    {"origin_upper_left", SHADER_NEEDS_RASTERISER},
    {"pixel_center_integer", SHADER_NEEDS_RASTERISER},
    {"depth_any", SHADER_NEEDS_RASTERISER},
    {"depth_greater", SHADER_NEEDS_RASTERISER},
    {"depth_less", SHADER_NEEDS_RASTERISER},
    {"depth_unchanged", SHADER_NEEDS_RASTERISER},
    {"attribute", SHADER_DECLARES_ATTRIBUTES},
};

/* The traits that a directive gives, if it is a `#pragma veneer`. */
static unsigned traits_of_hints(token directive) {
    token at = token_in_directive(directive);
    if (!token_is(at, "pragma") || !token_is(at = token_after(at), "veneer"))
        return 0;
    unsigned traits = 0;
    int depth = 0; /* of parentheses, whose contents are a hint's arguments */
    for (; at.kind && at.start < token_end(directive); at = token_after(at)) {
        depth += token_is(at, "(") - token_is(at, ")");
        if (depth)
            continue;
        traits |= token_is(at, "moves_position") ? SHADER_MOVES_POSITION : 0;
        traits |= token_is(at, "tessellate") ? SHADER_TESSELLATES : 0;
        if (token_is(at, "casts_shadow"))
            traits |= token_is(token_after(token_after(at)), "off") ? SHADER_CASTS_NO_SHADOW
                                                                    : SHADER_CASTS_SHADOW;
    }
    return traits;
}

static unsigned traits_in(const char *code) {
    unsigned traits = token_first_code(code).kind ? SHADER_HAS_CODE : 0;
    /* The walk goes into directives, since a macro's body may hold any of the names. */
    for (token at = token_at(code); at.kind;
         at = at.kind == TOKEN_DIRECTIVE ? token_in_directive(at) : token_after(at)) {
        traits |= at.kind == TOKEN_DIRECTIVE ? traits_of_hints(at) : 0;
        for (size_t i = 0; at.kind == TOKEN_WORD && i < COUNT_OF(telling_names); i++)
            traits |= token_is(at, telling_names[i].name) ? telling_names[i].trait : 0;
    }
    return traits;
}

const char *shader_live_code(shader_sources *sources, const plugin *owner, const char *glsl,
                             const char *defines, arena *memory) {
    shader_stage stage = {.sources = sources, .owner = owner};
    veneer_error ignored;
    bool is_whole = source_add(&stage, "macros", defines, &ignored) &&
                    source_add(&stage, owner->name, glsl, &ignored);
    const char *code =
        is_whole ? glsl_without_dead_branches(memory, text_string(&stage.code), NULL) : NULL;
    source_free(&stage);
    return code;
}

static unsigned work_out(shader_sources *sources, const plugin *owner, const char *glsl,
                         const char *defines) {
    arena scratch = {0};
    const char *code = shader_live_code(sources, owner, glsl, defines, &scratch);
    unsigned traits = code ? traits_in(code) : SHADER_HAS_CODE;
    arena_free(&scratch);
    return traits;
}

unsigned shader_traits_find(shader_sources *sources, const plugin *owner, const char *glsl,
                            const char *defines) {
    if (!glsl)
        return 0;
    /* The address of the text identifies the plugin too. */
    for (const known_traits *each = sources->traits; each; each = each->next)
        if (each->glsl == glsl && strcmp(each->defines, defines) == 0)
            return each->traits;
    known_traits *added = arena_take(sources->memory, 1, sizeof *added);
    *added = (known_traits){glsl, arena_string(sources->memory, defines),
                            work_out(sources, owner, glsl, defines), sources->traits};
    sources->traits = added;
    return added->traits;
}

unsigned shader_traits_of_plugin(shader_sources *sources, const plugin *owner) {
    unsigned traits = 0;
    for (uint32_t i = 0; i < owner->descriptor.pass_count; i++) {
        const veneer_pass *pass = &owner->descriptor.passes[i];
        traits |= shader_traits_find(sources, owner, pass->vertex, "") |
                  shader_traits_find(sources, owner, pass->fragment, "");
    }
    return traits;
}

void shader_traits_forget(shader_sources *sources) {
    sources->traits = NULL;
}
