#include "world/material_passes.h"

#include "world/varyings.h"

static text defines_of_stage(const veneer_material *material, uint32_t index, bool is_vertex) {
    text defines = {0};
    text_add(&defines, "#define VN_%s\n#undef VN_%s\n#define VN_PASS %u\n%s",
             is_vertex ? "VERTEX" : "FRAGMENT", is_vertex ? "FRAGMENT" : "VERTEX", index,
             text_string(&material->defines));
    return defines;
}

static unsigned traits_of_stage(const veneer_material *material, uint32_t index, bool is_vertex,
                                shader_sources *shaders) {
    const veneer_pass *stated = &material->owner->descriptor.passes[index];
    text defines = defines_of_stage(material, index, is_vertex);
    unsigned traits = shader_traits_find(
        shaders, material->owner, is_vertex ? stated->vertex : stated->fragment, defines.bytes);
    text_free(&defines);
    return traits;
}

static const char *code_of_stage(const veneer_material *material, uint32_t index, bool is_vertex,
                                 shader_sources *shaders, arena *memory) {
    const veneer_pass *stated = &material->owner->descriptor.passes[index];
    text defines = defines_of_stage(material, index, is_vertex);
    const char *code =
        shader_live_code(shaders, material->owner, is_vertex ? stated->vertex : stated->fragment,
                         defines.bytes, memory);
    text_free(&defines);
    return code;
}

static void find_varyings(const veneer_material *material, material_pass *pass,
                          shader_sources *shaders, arena *memory) {
    arena scratch = {0};
    const char *vertex = code_of_stage(material, pass->index, true, shaders, &scratch);
    const char *fragment = code_of_stage(material, pass->index, false, shaders, &scratch);
    if (vertex && fragment)
        pass->needs_rasteriser = !varyings_list(vertex, fragment, &pass->varyings, memory);
    arena_free(&scratch);
}

/* Adds a pass's attributes to the list, and returns their bits. */
static unsigned declare_attributes(const veneer_material *material, uint32_t index,
                                   shader_sources *shaders, attribute_list *list, arena *memory) {
    if (traits_of_stage(material, index, false, shaders) & SHADER_DECLARES_ATTRIBUTES)
        list->fault = "only the vertex step can read an attribute; pass its value on in a varying";
    if (!(traits_of_stage(material, index, true, shaders) & SHADER_DECLARES_ATTRIBUTES))
        return 0;
    return attributes_declare(list, code_of_stage(material, index, true, shaders, memory), memory);
}

static material_pass settle_pass(const veneer_material *material, const render_state *state,
                                 uint32_t index, shader_sources *shaders) {
    const veneer_pass *stated = &material->owner->descriptor.passes[index];
    uint32_t default_blend =
        state->alpha_mode == VENEER_ALPHA_BLEND ? VENEER_BLEND_ALPHA : VENEER_BLEND_OPAQUE;
    uint32_t default_cull = state->double_sided ? VENEER_CULL_NONE : VENEER_CULL_BACK;
    unsigned vertex = traits_of_stage(material, index, true, shaders);
    unsigned fragment = traits_of_stage(material, index, false, shaders);
    material_pass pass = {
        .index = index,
        .repeats = material_pass_repeats(material, index),
        .raster = {.cull = (uint8_t)(stated->cull ? stated->cull : default_cull),
                   .blend = (uint8_t)(stated->blend ? stated->blend : default_blend),
                   .depth_test = (uint8_t)stated->depth_test,
                   .depth_offset = stated->depth_offset,
                   .depth_offset_slope = stated->depth_offset_slope},
        .masked = state->alpha_mode == VENEER_ALPHA_MASK,
        .reads_scene = stated->reads || material->reads_scene,
        .reads_normals = fragment & SHADER_READS_NORMALS,
        .moves_vertices = vertex & SHADER_HAS_CODE,
        .tessellates = (vertex | fragment) & SHADER_TESSELLATES,
        .discards = fragment & SHADER_DISCARDS,
        .writes_depth = fragment & SHADER_WRITES_DEPTH,
        .moves_position = (vertex | fragment) & SHADER_MOVES_POSITION,
        .hides_own_object = stated->depth_write == VENEER_WRITE_ON,
        .traits = vertex | fragment,
    };
    pass.draws_patches = pass.tessellates || vertex & SHADER_USES_CORNERS;
    bool opaque = pass.raster.blend == VENEER_BLEND_OPAQUE;
    pass.raster.depth_write = stated->depth_write ? stated->depth_write == VENEER_WRITE_ON : opaque;
    pass.transparent = !opaque || pass.reads_scene || !pass.raster.depth_write ||
                       stated->depth_test != VENEER_DEPTH_NEARER;
    bool fragments_have_shape = pass.discards || pass.moves_position;
    pass.shape_follows_light = (vertex | (fragments_have_shape ? fragment : 0)) & SHADER_USES_LIGHT;
    pass.shape_follows_view =
        pass.tessellates || (vertex | (fragments_have_shape ? fragment : 0)) & SHADER_USES_VIEW;
    return pass;
}

/* Whether a pass is blended only for the sake of its textures' alpha, as leaves and hair are. */
static bool is_partly_solid(const veneer_material *material, const material_pass *pass) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    if (descriptor->pass_count > 1 || descriptor->passes->depth_write || pass->repeats > 1 ||
        pass->raster.blend != VENEER_BLEND_ALPHA || pass->raster.depth_test != VENEER_DEPTH_NEARER)
        return false;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].role == VENEER_ROLE_OPACITY)
            return material->values[i].numbers[0] >= 1;
    return false;
}

/* Transparent passes write no depth while they are drawn. This keeps the meaning of the depth tests
 * that depend on an earlier transparent pass, or that a later one depends on. */
static void follow_earlier_passes(material_pass *pass, material_passes *earlier) {
    for (material_pass *each = earlier->items; each < earlier->items + earlier->count; each++) {
        /* Passes keep their order, so all that follow a transparent one wait with it. */
        pass->transparent |= each->transparent;
        each->lies_under |= each->raster.depth_test == VENEER_DEPTH_ALWAYS &&
                            pass->raster.depth_test != VENEER_DEPTH_ALWAYS;
        if (pass->raster.depth_test == VENEER_DEPTH_EQUAL && each->transparent &&
            each->raster.depth_write && each->raster.depth_test == VENEER_DEPTH_NEARER) {
            each->hides_own_object = true;
            pass->raster.depth_test = VENEER_DEPTH_NEARER;
        }
    }
}

/* An outline or an x-ray may come first, and is not the surface. */
static const material_pass *find_surface(const material_passes *passes) {
    for (const material_pass *pass = passes->items; pass < passes->items + passes->count; pass++)
        if (pass->raster.cull != VENEER_CULL_FRONT &&
            pass->raster.depth_test == VENEER_DEPTH_NEARER)
            return pass;
    return passes->items;
}

static void settle_shadows(material_passes *made) {
    for (material_pass *pass = made->items; pass < made->items + made->count; pass++) {
        bool by_default = pass == made->surface && made->blocks_light;
        pass->casts_shadow = !(pass->traits & SHADER_CASTS_NO_SHADOW) &&
                             (by_default || pass->traits & SHADER_CASTS_SHADOW);
        if (!pass->casts_shadow && pass != made->surface)
            continue;
        made->needs_whole_mesh |= pass->moves_vertices || pass->discards || pass->writes_depth ||
                                  pass->moves_position || pass->tessellates || pass->masked ||
                                  pass->raster.blend != VENEER_BLEND_OPAQUE;
        made->has_own_shape |=
            made->needs_whole_mesh || pass->reads_scene || pass->casts_shadow != by_default;
    }
}

material_passes material_passes_settle(const veneer_material *material, const render_state *state,
                                       shader_sources *shaders, arena *memory) {
    uint32_t stated_count = material->owner->descriptor.pass_count;
    material_passes made = {.items = arena_take(memory, stated_count, sizeof *made.items)};
    for (uint32_t i = 0; i < stated_count; i++) {
        material_pass pass = settle_pass(material, state, i, shaders);
        if (!pass.repeats)
            continue;
        if (pass.moves_vertices && material->owner->descriptor.passes[i].fragment)
            find_varyings(material, &pass, shaders, memory);
        pass.needs_rasteriser |= (pass.traits & SHADER_NEEDS_RASTERISER) != 0;
        if (pass.traits & SHADER_DECLARES_ATTRIBUTES)
            pass.attributes = declare_attributes(material, i, shaders, &made.attributes, memory);
        follow_earlier_passes(&pass, &made);
        pass.solid_texels_write_depth = is_partly_solid(material, &pass);
        made.items[made.count++] = pass;
        made.traits |= pass.traits;
    }
    if (!made.count)
        return made;
    const material_pass *surface = made.surface = find_surface(&made);
    made.blocks_light =
        surface->raster.blend != VENEER_BLEND_ADD && surface->raster.blend != VENEER_BLEND_MULTIPLY;
    settle_shadows(&made);
    return made;
}
