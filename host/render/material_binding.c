#include "render/material_binding.h"

#include <string.h>

enum { ROWS_A_TRANSFORM = 3 };

/* Parameters that read one image alike, as glTF's packed maps do, share a unit and so a fetch. */
static int unit_for(material_binding *self, gpu_texture texture, gpu_sampler sampler) {
    size_t i = 0;
    while (i < self->units.count && !(self->units.items[i].texture.name == texture.name &&
                                      self->units.items[i].sampler.name == sampler.name))
        i++;
    if (i == self->units.count)
        *ARRAY_PUSH(self->units) = (texture_unit){texture, sampler};
    return (int)i;
}

/* Returns the first of the rows, which are shared if the material has them already. */
static int add_rows(material_binding *self, const void *rows, size_t count) {
    size_t row_bytes = sizeof *self->rows.items, first = 0;
    for (; first + count <= self->rows.count; first += ROWS_A_TRANSFORM)
        if (memcmp((const char *)self->rows.items[first], rows, count * row_bytes) == 0)
            return (int)first;
    for (size_t i = 0; i < count; i++)
        memcpy(ARRAY_PUSH(self->rows), (const char *)rows + i * row_bytes, row_bytes);
    return (int)(self->rows.count - count);
}

static int rows_for(material_binding *self, const float m[2][3]) {
    /* A map's slopes are along the image's axes. The transpose of the transform's rotation, a
     * mirroring included, turns them to the mesh's; its scale is left out to keep the relief. */
    float across = hypotf(m[0][0], m[1][0]), down = hypotf(m[0][1], m[1][1]);
    float side = m[0][0] * m[1][1] < m[0][1] * m[1][0] ? -1 : 1;
    float cosine = m[0][0] + side * m[1][1], sine = m[1][0] - side * m[0][1];
    float length = hypotf(cosine, sine);
    cosine = across + down > 0 ? cosine / length : 1;
    sine = across + down > 0 ? sine / length : 0;
    const float rows[ROWS_A_TRANSFORM][4] = {{m[0][0], m[0][1], m[0][2]},
                                             {m[1][0], m[1][1], m[1][2]},
                                             {cosine, -side * sine, sine, side * cosine}};
    return add_rows(self, rows, ROWS_A_TRANSFORM);
}

/* Adds a row for the cell of each tile, unless those rows are there already. Returns the first. */
static uint32_t rows_for_cells(material_binding *self, const texture_asset *set) {
    float rows[UDIM_COUNT + ROWS_A_TRANSFORM][4] = {0};
    float width = (float)set->layout.width, height = (float)set->layout.height;
    for (size_t i = 0; i < set->tile_count; i++) {
        const tile_cell *cell = &set->cells[i];
        const float row[4] = {(float)cell->x / width, (float)cell->y / height,
                              (float)cell->width / width, (float)cell->layer};
        memcpy(rows[i], row, sizeof row);
    }
    size_t groups = (set->tile_count + ROWS_A_TRANSFORM - 1) / ROWS_A_TRANSFORM;
    return (uint32_t)add_rows(self, rows, groups * ROWS_A_TRANSFORM);
}

static const texture_asset *tiles_of(const material_instance *material, uint32_t index) {
    const texture_asset *loaded =
        material->running.values[index].is_set ? material->textures[index]->data : NULL;
    return loaded && loaded->tiled ? loaded : NULL;
}

/* A cut-out's coverage needs the mean under the whole pixel. A file's own levels are shown where an
 * engine would show them. */
static bool has_plain_mips(const material_instance *material, uint32_t index) {
    const texture_asset *loaded =
        material->running.values[index].is_set ? material->textures[index]->data : NULL;
    return loaded && (loaded->has_own_levels || material->state.alpha_mode == VENEER_ALPHA_MASK);
}

static void declare_texture(material_binding *self, const material_instance *material,
                            uint32_t index, sampler_cache *samplers, text *glsl) {
    const veneer_param *param = &material->recipe.owner->descriptor.params[index];
    const material_value *value = &material->running.values[index];
    int unit = -1, spread_unit = -1, first_row = -1;
    const texture_asset *set = tiles_of(material, index);
    const uint32_t *tiles = set ? set->tiles : (const uint32_t[4]){0};
    if (value->is_set) {
        const uploaded_textures *uploaded = material->textures[index]->on_gpu;
        texture_desc options = value->texture;
        if (set)
            options.wrap[0] = options.wrap[1] = WRAP_CLAMP;
        gpu_sampler sampler = samplers_for_param(samplers, param, options);
        unit = unit_for(self, uploaded->main, sampler);
        if (param->content >= VENEER_CONTENT_TANGENT_NORMALS)
            spread_unit = unit_for(self, uploaded->second, sampler);
        if (value->texture.transformed)
            first_row = rows_for(self, value->texture.image_from_uv);
    }
    /* shaders/host/textures.glsl explains these bits. */
    uint32_t cells = set && set->layout.shares_layers ? rows_for_cells(self, set) + 1 : 0;
    const float *texel = value->numbers;
    text_add(glsl,
             "const Texture %s = Texture(%d, %d, %d, %s, %s, %s, vec4(%.8e, %.8e, %.8e, %.8e), "
             "uvec4(%uu, %uu, %uu, %uu));\n",
             param->name, unit, spread_unit, first_row,
             value->is_set && value->texture.uv_set ? "true" : "false",
             param->content == VENEER_CONTENT_TANGENT_NORMALS ? "true" : "false",
             has_plain_mips(material, index) ? "true" : "false", texel[0], texel[1], texel[2],
             texel[3], tiles[0], tiles[1], tiles[2], tiles[3] | cells << UDIM_COUNT % 32);
}

/* UDIM sets are samplers of another type, so their units follow the others, of which GLSL needs at
 * least one. */
static void declare_textures(material_binding *self, const material_instance *material,
                             sampler_cache *samplers, text *glsl) {
    const veneer_plugin *descriptor = &material->recipe.owner->descriptor;
    for (int tiled = 0; tiled < 2; tiled++) {
        self->plain_unit_count = self->units.count;
        for (uint32_t i = 0; i < descriptor->param_count; i++) {
            if (descriptor->params[i].type != VENEER_TEXTURE || descriptor->params[i].sampler ||
                (tiles_of(material, i) != NULL) != tiled)
                continue;
            if (tiled && !self->units.count)
                self->plain_unit_count =
                    1 + (size_t)unit_for(self, (gpu_texture){0}, (gpu_sampler){0});
            declare_texture(self, material, i, samplers, glsl);
        }
    }
}

/* The statements that fill the pass's attributes, which are plain globals to the compiler. */
static void define_attributes(const attribute_list *list, const material_pass *pass,
                              text *defines) {
    if (!pass->attributes)
        return;
    text_add(defines, "#define VN_LOAD_ATTRIBUTES");
    for (uint32_t i = 0; i < list->count; i++)
        if (pass->attributes >> i & 1)
            text_add(defines, " %s = %s(vn_in_attributes[%u]);", list->items[i].name,
                     list->items[i].type, i);
    text_add(defines, "\n");
}

/* The macros that tell the prelude what the pass does. */
static void define_pass(const material_binding *self, const material_instance *material,
                        const material_pass *pass, text *defines) {
    const veneer_pass *stated = &material->recipe.owner->descriptor.passes[pass->index];
    bool blends = pass->raster.blend != VENEER_BLEND_OPAQUE;
    const struct {
        bool holds;
        const char *macro;
    } conditions[] = {
        {pass->moves_vertices, "VN_VERTEX_STEP"},
        {stated->repeat > 1 || stated->repeat_param, "VN_REPEATS"},
        {stated->reads, "VN_READS_SCENE 1"},
        {pass->raster.cull != VENEER_CULL_BACK, "VN_DOUBLE_SIDED"},
        {material->passes.traits & SHADER_USES_BARYCENTRICS, "VN_BARYCENTRICS"},
        {material->passes.traits & SHADER_USES_SMOOTH_NORMALS, "VN_SMOOTH_NORMALS"},
        {pass->writes_depth || pass->moves_position, "VN_WRITES_DEPTH"},
        {pass->moves_position, "VN_MOVES_POSITION"},
        {pass->draws_patches, "VN_PATCHES"},
        {pass->tessellates, "VN_TESSELLATES"},
        {pass->masked, "VN_MASK"},
        {blends, "VN_BLEND"},
        {pass->raster.depth_write, "VN_DEPTH_WRITE"},
        {pass->solid_texels_write_depth, "VN_SOLID_TEXELS_WRITE_DEPTH"},
        {pass->hides_own_object, "VN_HIDES_OWN_OBJECT"},
        {pass->lies_under, "VN_LIES_UNDER"},
        /* Then `shade` has a say in what the surface covers, so every output must run it. */
        {pass->masked || blends || pass->reads_scene || pass->discards || pass->writes_depth,
         "VN_RUNS_SHADE"},
    };
    text_add(defines,
             "#define VN_PASS %u\n#define VN_BLEND_MODE %d\n#define VN_MAP_COUNT %zu\n"
             "#define VN_MAP_ROW_COUNT %zu\n",
             pass->index, pass->raster.blend, self->plain_unit_count ? self->plain_unit_count : 1,
             self->rows.count ? self->rows.count : ROWS_A_TRANSFORM);
    text_add(defines, "#define VN_DEPTH_TEST %d\n", pass->raster.depth_test);
    if (self->units.count > self->plain_unit_count)
        text_add(defines, "#define VN_TILED_COUNT %zu\n",
                 self->units.count - self->plain_unit_count);
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (conditions[i].holds)
            text_add(defines, "#define %s\n", conditions[i].macro);
    if (pass->varyings)
        text_add(defines, "#define VN_OWN_VARYINGS%s\n", pass->varyings);
    define_attributes(&material->passes.attributes, pass, defines);
    text_add(defines, "%s", text_string(&material->running.defines));
}

static void free_buffers(material_binding *self) {
    for (uint32_t i = 0; i < self->buffer_count; i++)
        gpu_target_destroy(&self->buffers[i].of_frame);
    free(self->buffers);
    asset_release(self->simulation);
    self->buffers = NULL;
    self->simulation = NULL;
    self->buffer_count = 0;
    self->steps_through_time = false;
}

static bool declare_buffers(material_binding *self, const plugin *owner, text *glsl,
                            veneer_error *error) {
    for (uint32_t i = 0; i < owner->buffer_count; i++)
        text_add(glsl, "layout(binding = %zu) uniform sampler2D %s;\n", self->units.count + i,
                 owner->buffers[i].name);
    return self->units.count + owner->buffer_count <= LIMIT_TEXTURES ||
           fail(error,
                "%s: with its buffers, the textures are over the limit of %d for one material",
                owner->path, LIMIT_TEXTURES);
}

/* The programs that run one function of the first pass's source over a whole target. */
static variant_set *find_screen_function(const material_binding *self,
                                         const material_instance *material, shader_library *library,
                                         const char *textures, const char *function) {
    const plugin *owner = material->recipe.owner;
    const veneer_pass *stated = owner->descriptor.passes;
    const material_pass plain = {.raster = {.cull = VENEER_CULL_BACK, .blend = VENEER_BLEND_OPAQUE},
                                 .moves_vertices = stated->vertex};
    text defines = {0};
    define_pass(self, material, &plain, &defines);
    text_add(&defines, "#define VN_SCREEN_FUNCTION %s\n", function);
    variant_set *found = variants_find(library, &(program_desc){.defines = defines.bytes,
                                                                .owner = owner,
                                                                .vertex_steps = stated->vertex,
                                                                .fragment_steps = stated->fragment,
                                                                .textures = textures,
                                                                .reads_scene = true,
                                                                .is_screen_function = true});
    text_free(&defines);
    return found;
}

static void find_screen_functions(material_binding *self, const material_instance *material,
                                  shader_library *library, const char *textures) {
    const plugin *owner = material->recipe.owner;
    self->effect =
        owner->is_effect ? find_screen_function(self, material, library, textures, "effect") : NULL;
    self->buffer_count = owner->buffer_count;
    self->buffers =
        owner->buffer_count ? memory_take(owner->buffer_count, sizeof *self->buffers) : NULL;
    for (uint32_t i = 0; i < owner->buffer_count; i++) {
        const plugin_buffer *stated = &owner->buffers[i];
        if (stated->fill)
            self->buffers[i].fill =
                find_screen_function(self, material, library, textures, stated->fill);
        if (stated->step)
            self->buffers[i].step =
                find_screen_function(self, material, library, textures, stated->step);
        self->steps_through_time |= stated->step && stated->size[0];
    }
}

bool material_binding_make(material_binding *self, const material_instance *material,
                           shader_library *library, sampler_cache *samplers, veneer_error *error) {
    self->units.count = self->rows.count = self->bound_in_frame = 0;
    own_samplers_free(&self->own);
    free_buffers(self);
    const plugin *owner = material->recipe.owner;
    text textures = {0};
    bool made = own_samplers_make(&self->own, material, samplers, error);
    declare_textures(self, material, samplers, &textures);
    made = made && declare_buffers(self, owner, &textures, error);
    find_screen_functions(self, material, library, text_string(&textures));
    for (uint32_t i = 0; made && i < material->passes.count; i++) {
        const material_pass *pass = &material->passes.items[i];
        const veneer_pass *stated = &owner->descriptor.passes[pass->index];
        text defines = {0};
        define_pass(self, material, pass, &defines);
        self->programs[pass->index] = variants_find(
            library, &(program_desc){.defines = defines.bytes,
                                     .owner = owner,
                                     .vertex_steps = pass->moves_vertices ? stated->vertex : NULL,
                                     .draws_patches = pass->draws_patches,
                                     .fragment_steps = stated->fragment,
                                     .textures = text_string(&textures),
                                     .reads_scene = pass->reads_scene});
        text_free(&defines);
    }
    text_free(&textures);
    self->serial = made ? material->serial : 0;
    return made;
}

void material_binding_free(material_binding *self) {
    own_samplers_free(&self->own);
    free_buffers(self);
    free(self->units.items);
    free(self->rows.items);
}

bool material_binding_use(const material_binding *self, const material_instance *material,
                          const variant *program, veneer_error *error) {
    const plugin *owner = material->recipe.owner;
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++) {
        const material_value *value = &material->running.values[i];
        gpu_uniform *uniform = program->own.params[i];
        if (uniform && !uniform->sampler)
            gpu_uniform_set(uniform, material_value_numbers(value),
                            value->array ? value->item_count * plugin_type_components(
                                                                   owner->descriptor.params[i].type)
                                         : 4);
    }
    for (uint32_t i = 0; i < owner->uniform_count; i++) {
        gpu_uniform *uniform = program->own.listed[i];
        const material_uniform *given = &material->running.uniforms[i];
        if (!uniform || uniform->sampler)
            continue;
        if (given->count % uniform->components ||
            (given->count > uniform->components && !uniform->is_array))
            return fail(error, "%s: the uniform \"%s\" is a %s%s, but was given %u component%s",
                        owner->path, uniform->name, uniform->type_name,
                        uniform->is_array ? " array" : "", given->count,
                        given->count > 1 ? "s" : "");
        gpu_uniform_set(uniform, given->values, given->count);
    }
    gpu_uniform_set(program->host.texture_rows, (const float *)self->rows.items,
                    self->rows.count * 4);
    for (size_t i = 0; i < self->units.count; i++)
        gpu_texture_bind((int)i, self->units.items[i].texture, self->units.items[i].sampler);
    int unit = (int)self->units.count;
    for (uint32_t i = 0; i < self->buffer_count; i++)
        gpu_texture_bind(unit++, self->buffers[i].unit.texture, self->buffers[i].unit.sampler);
    return own_samplers_use(&self->own, material, program, unit, error);
}
