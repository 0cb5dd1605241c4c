#include "render/look.h"

#include "render/environment.h"

#include <math.h>
#include <string.h>

enum { MOST_UNITS = LIMIT_TEXTURES, ROWS_A_TRANSFORM = 3 };
_Static_assert((int)MOST_UNITS <= (int)ENVIRONMENT_FIRST_UNIT, "the environment's units are free");

static const veneer_param *param_at(const look *self, uint32_t index) {
    return index < self->material.owner->descriptor.param_count
               ? &self->material.owner->descriptor.params[index]
               : NULL;
}

static bool has_texture(const look *self, uint32_t index) {
    return param_at(self, index)->type == VENEER_TEXTURE && self->material.values[index].is_set;
}

int look_tangent_uv_set(const look *self) {
    for (uint32_t i = 0; param_at(self, i); i++)
        if (has_texture(self, i) && param_at(self, i)->content >= VENEER_CONTENT_TANGENT_NORMALS)
            return self->material.values[i].texture.uv_set;
    return 0;
}

bool look_check_uvs(const look *self, int uv_set_count, veneer_error *error) {
    for (uint32_t i = 0; param_at(self, i); i++) {
        const texture_desc *texture = &self->material.values[i].texture;
        if (has_texture(self, i) && !(param_at(self, i)->flags & VENEER_PARAM_LOOKUP) &&
            texture->uv_set >= uv_set_count)
            return fail(error,
                        "the mesh has no %s, which the texture \"%s\" of material \"%s\" needs",
                        uv_set_count ? "second set of UVs" : "UVs (texture coordinates)",
                        param_at(self, i)->name, self->name);
    }
    return true;
}

static bool same_sampling(const texture_desc *a, const texture_desc *b) {
    return a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] && a->mips == b->mips &&
           a->magnify_nearest == b->magnify_nearest && a->minify_nearest == b->minify_nearest &&
           a->anisotropy == b->anisotropy;
}

/* Parameters that read one image alike, as glTF's packed maps do, share a unit and so a fetch. */
static int unit_for(look *self, look_unit wanted) {
    size_t i = 0;
    while (i < self->unit_count &&
           !(self->units[i].source == wanted.source && self->units[i].spread == wanted.spread &&
             same_sampling(&self->units[i].options, &wanted.options)))
        i++;
    if (i == self->unit_count)
        self->units[self->unit_count++] = wanted;
    return (int)i;
}

static int rows_for(look *self, const float m[2][3]) {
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
    size_t first = 0;
    while (first < self->row_count &&
           memcmp((char *)self->rows[first], (const char *)rows, sizeof rows) != 0)
        first += ROWS_A_TRANSFORM;
    if (first == self->row_count) {
        memcpy(self->rows[first], rows, sizeof rows);
        self->row_count += ROWS_A_TRANSFORM;
    }
    return (int)first;
}

static void declare_texture(look *self, uint32_t index, text *textures) {
    const veneer_param *param = param_at(self, index);
    const material_value *value = &self->material.values[index];
    int unit = -1, spread_unit = -1, first_row = -1;
    if (value->is_set) {
        look_unit wanted = {.source = self->maps[index]->data, .options = value->texture};
        for (int axis = 0; axis < 2; axis++)
            if (param->flags & VENEER_PARAM_LOOKUP && wanted.options.wrap[axis] == WRAP_DEFAULT)
                wanted.options.wrap[axis] = WRAP_CLAMP;
        unit = unit_for(self, wanted);
        wanted.spread = true;
        if (param->content >= VENEER_CONTENT_TANGENT_NORMALS)
            spread_unit = unit_for(self, wanted);
        if (value->texture.transformed)
            first_row = rows_for(self, value->texture.image_from_uv);
    }
    const float *texel = value->numbers;
    text_add(textures,
             "const Texture %s = Texture(%d, %d, %d, %s, %s, vec4(%.8e, %.8e, %.8e, %.8e));\n",
             param->name, unit, spread_unit, first_row,
             value->is_set && value->texture.uv_set ? "true" : "false",
             param->content == VENEER_CONTENT_TANGENT_NORMALS ? "true" : "false", texel[0],
             texel[1], texel[2], texel[3]);
}

static void settle_shading(look *self, shading_set *shadings) {
    size_t texture_count = 0;
    for (uint32_t i = 0; param_at(self, i); i++)
        texture_count += has_texture(self, i);
    self->units = memory_take(2 * texture_count, sizeof *self->units);
    self->rows = memory_take(ROWS_A_TRANSFORM * texture_count, sizeof *self->rows);
    text textures = {0}, defines = {0};
    for (uint32_t i = 0; param_at(self, i); i++)
        if (param_at(self, i)->type == VENEER_TEXTURE)
            declare_texture(self, i, &textures);
    const plugin *owner = self->material.owner;
    text_add(&defines, "#define VN_MAP_COUNT %zu\n#define VN_MAP_ROW_COUNT %zu\n%s%s%s%s%s",
             self->unit_count ? self->unit_count : 1,
             self->row_count ? self->row_count : ROWS_A_TRANSFORM,
             owner->descriptor.vertex ? "#define VN_VERTEX_STEP\n" : "",
             self->state.double_sided ? "#define VN_DOUBLE_SIDED\n" : "",
             self->state.alpha_mode == VENEER_ALPHA_MASK ? "#define VN_MASK\n" : "",
             self->state.alpha_mode == VENEER_ALPHA_BLEND ? "#define VN_BLEND\n" : "",
             text_string(&self->material.defines));
    self->shared = shadings_get(shadings, owner, defines.bytes, text_string(&textures));
    text_free(&textures);
    text_free(&defines);
}

bool look_start(look *self, shading_set *shadings, veneer_error *error) {
    for (uint32_t i = 0; param_at(self, i); i++)
        if (has_texture(self, i) && !((const map *)self->maps[i]->data)->applies)
            self->material.values[i] = material_initial_value(param_at(self, i));
    if (!material_start(&self->material, error))
        return false;
    settle_shading(self, shadings);
    return true;
}

void look_stop(look *self) {
    material_stop(&self->material);
    free(self->units);
    free(self->rows);
    self->units = NULL;
    self->rows = NULL;
    self->unit_count = self->row_count = 0;
    self->uploaded = false;
}

bool look_upload(look *self, veneer_renderer *renderer, veneer_error *error) {
    for (size_t i = 0; !self->uploaded && i < self->unit_count; i++) {
        self->units[i].sampler = renderer_sampler(renderer, &self->units[i].options);
        if (!map_upload(self->units[i].source, error))
            return false;
    }
    self->uploaded = true;
    return true;
}

bool look_use(const look *self, const variant *program, veneer_error *error) {
    const plugin *owner = self->material.owner;
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++)
        gpu_uniform_set(program->params[i], self->material.values[i].numbers, 4);
    for (uint32_t i = 0; i < owner->uniform_count; i++) {
        gpu_uniform *uniform = program->listed[i];
        const material_uniform *given = &self->material.uniforms[i];
        if (uniform && (given->count % uniform->components ||
                        (given->count > uniform->components && !uniform->is_array)))
            return fail(error, "%s: the uniform \"%s\" is a %s%s, but was given %u component%s",
                        owner->path, uniform->name, uniform->type_name,
                        uniform->is_array ? " array" : "", given->count,
                        given->count > 1 ? "s" : "");
        gpu_uniform_set(uniform, given->values, given->count);
    }
    gpu_uniform_set(program->alpha_cutoff, &self->state.alpha_cutoff, 1);
    gpu_uniform_set(program->map_rows, (const float *)self->rows, self->row_count * 4);
    for (size_t i = 0; i < self->unit_count; i++) {
        const look_unit *unit = &self->units[i];
        gpu_texture_bind((int)i, unit->spread ? unit->source->spread : unit->source->texels,
                         unit->sampler);
    }
    return true;
}
