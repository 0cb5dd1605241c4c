#include "render/rays/hits.h"

#include "render/occlusion.h"
#include "render/rays/hit_pass.h"
#include "shader/bindings.h"

/* As in rays/layers.glsl: the solid surface, and two see-through ones before it. */
enum { SOLID_HITS = 0, SEE_THROUGH_DEPTH = 2 };

/* VnFindings. Each word is zero or one. */
typedef struct findings {
    uint32_t any_mirror, any_layers;
    uint32_t any_sharp; /* some hit is of a ray that roughness has hardly scattered */
    uint32_t is_hit[];  /* for each material */
} findings;

/* The rays of one bounce. */
typedef struct bounce {
    const frame *current;
    const ray_kind *kind;
    ray_targets *own;
    findings *found; /* by the last trace */
} bounce;

static size_t findings_size(const frame *current) {
    return sizeof(findings) + current->scene->materials.count * sizeof(uint32_t);
}

static gpu_target_desc borrowing_desc(const frame *current, int extra_colors) {
    const gpu_target *first = &current->shared->lobes.bounces[0].lobes;
    return (gpu_target_desc){first->desc.width, first->desc.height, .format = GPU_RGBA32UI,
                             .extra_colors = extra_colors, .borrowed_depth = first->depth};
}

static bool begin(const bounce *self, veneer_error *error) {
    const gpu_target_desc hits = borrowing_desc(self->current, 2);
    const gpu_target_desc light = {hits.width, hits.height, .format = GPU_RGBA32F,
                                   .depth_format = GPU_DEPTH32F};
    if (!gpu_target_ensure(&self->own->hits, &hits, error) ||
        !gpu_target_ensure(&self->own->light, &light, error))
        return false;
    /* A compute shader writes every pixel, and a fragment shader only those with rays. */
    if (!host_program_is_compute(self->kind->trace.program)) {
        gpu_target_bind(&self->own->hits);
        gpu_target_clear(&self->own->hits, (float[4]){0});
    }
    gpu_target_bind(&self->own->light);
    gpu_target_clear(&self->own->light, (float[4]){[3] = 1});
    return true;
}

static bool trace(const bounce *self, int layer, veneer_error *error) {
    const frame *current = self->current;
    gpu_buffer *buffer = &current->shared->lobes.findings;
    if (!gpu_buffer_reserve(buffer, findings_size(current), GPU_READ_BACK, "reflections", error))
        return false;
    gpu_buffer_clear(buffer);
    gpu_buffer_bind_storage(buffer, STORAGE_RAYS);
    screen_pass tracing = self->kind->trace;
    tracing.target = &self->own->hits;
    tracing.raster = ONLY_PIXELS_WITH_RAYS;
    screen_pass_add_input(&tracing, "vn_receivers", self->own->lobes.color);
    screen_pass_add_input(&tracing, "vn_lobes", self->own->lobes.extra_colors[0]);
    screen_pass_add_param(&tracing, (screen_param)SCREEN_FLOAT("vn_layer", layer));
    const screen_pass sorting = {
        .program = PROGRAM_REFLECTION_SORT,
        .target = &self->own->light,
        .raster = {.depth_test = VENEER_DEPTH_ALWAYS, .depth_write = true, .no_color = true},
        .inputs = {{"vn_hits", .texture = self->own->hits.color},
                   {"vn_arrivals", .texture = self->own->hits.extra_colors[1]}},
        .params = {SCREEN_FLOAT("vn_mirror_flag", self->kind->mirror_flag)},
    };
    if (!screen_pass_run(current, &tracing, error) || !screen_pass_run(current, &sorting, error))
        return false;
    gpu_buffer_await_shaders();
    gpu_buffer_read(buffer, 0, self->found, findings_size(current));
    return true;
}

static bool draw_sky(const bounce *self, veneer_error *error) {
    screen_pass sky = self->kind->sky;
    sky.target = &self->own->light;
    sky.raster.depth_test = VENEER_DEPTH_ALWAYS;
    screen_pass_add_input(&sky, "vn_lobes", self->own->lobes.extra_colors[0]);
    screen_pass_add_input(&sky, "vn_hits", self->own->hits.color);
    screen_pass_add_input(&sky, "vn_arrivals", self->own->hits.extra_colors[1]);
    return !sky.program || screen_pass_run(self->current, &sky, error);
}

static bool any_is_hit(const bounce *self) {
    for (size_t i = 0; i < self->current->scene->materials.count; i++)
        if (self->found->is_hit[i])
            return true;
    return false;
}

/* Whether a later pass only adds to the look of the surface, and so is where rays find that. */
static bool lies_on_surface(const material_pass *pass) {
    return pass->repeats == 1 && pass->raster.cull != VENEER_CULL_FRONT &&
           pass->raster.blend != VENEER_BLEND_OPAQUE &&
           (pass->raster.depth_test == VENEER_DEPTH_NEARER ||
            pass->raster.depth_test == VENEER_DEPTH_EQUAL);
}

static bool shade_material(const frame *current, uint32_t material, uint32_t mirror_flag,
                           veneer_error *error) {
    const material_passes *passes = &current->scene->materials.items[material]->passes;
    for (const material_pass *pass = passes->surface; pass < passes->items + passes->count;
         pass++) {
        const hit_pass shading = {
            .writes = output_get(OUTPUT_REFLECTED),
            .material = material,
            .steps = pass,
            .raster = {.depth_test = VENEER_DEPTH_EQUAL, .blend = GPU_BLEND_BY_FACTOR},
            .params = {SCREEN_FLOAT("vn_material_number", material),
                       SCREEN_FLOAT("vn_mirror_flag", mirror_flag)},
            .dependencies = &(unsigned){0}};
        if ((pass == passes->surface || lies_on_surface(pass)) &&
            !hit_pass_run(current, &shading, error))
            return false;
    }
    return true;
}

/* Lays the hits over the light so far. `further` is the next bounce of their mirrors, or NULL. */
static bool shade_hits(const bounce *self, int layer, const ray_targets *further,
                       veneer_error *error) {
    const frame *current = self->current;
    const gpu_target *hits = &self->own->hits;
    if (!any_is_hit(self))
        return true;
    /* Ambient occlusion is most of the cost, and only the first solid surface can show its detail.
     */
    bool is_first = self->own == current->shared->lobes.bounces;
    int shrink = layer != SOLID_HITS ? 3 : is_first && self->found->any_sharp ? 1 : 2;
    if (current->key.flags & VARIANT_OCCLUSION &&
        !occlusion_find_at_hits(current, hits, shrink, self->kind->is_averaged, error))
        return false;
    gpu_sampler exact = samplers_exact(&current->shared->samplers);
    gpu_texture_bind(UNIT_HITS, hits->color, exact);
    gpu_texture_bind(UNIT_REFLECTIONS, hits->extra_colors[1], exact);
    gpu_texture_bind(UNIT_TRACED_LIGHT, further ? further->light.color : (gpu_texture){0}, exact);
    gpu_target_bind(&self->own->light);
    for (uint32_t i = 0; i < current->scene->materials.count; i++)
        if (self->found->is_hit[i] &&
            !shade_material(current, i, further ? self->kind->mirror_flag : 0, error))
            return false;
    return true;
}

static bool start_further_rays(const bounce *self, ray_targets *further, veneer_error *error) {
    const gpu_target_desc lobes = borrowing_desc(self->current, 1);
    const gpu_target *hits = &self->own->hits;
    const screen_pass bouncing = {
        .program = PROGRAM_REFLECTION_BOUNCE,
        .target = &further->lobes,
        .raster = ONLY_PIXELS_WITH_RAYS,
        .inputs = {{"vn_hits", .texture = hits->color},
                   {"vn_hit_receivers", .texture = hits->extra_colors[0]},
                   {"vn_arrivals", .texture = hits->extra_colors[1]}},
        .params = {SCREEN_FLOAT("vn_mirror_flag", self->kind->mirror_flag)},
    };
    return gpu_target_ensure(&further->lobes, &lobes, error) &&
           screen_pass_run(self->current, &bouncing, error);
}

/* From back to front. */
static bool shade_layers(const bounce *self, const ray_targets *further, veneer_error *error) {
    bool done = draw_sky(self, error) && shade_hits(self, SOLID_HITS, further, error);
    for (int layer = self->found->any_layers ? SEE_THROUGH_DEPTH : 0; done && layer > 0; layer--)
        done = trace(self, layer, error) && shade_hits(self, layer, NULL, error);
    return done;
}

/* All the bounces are traced first. They are then shaded from the last to the first. */
bool hits_gather(const frame *current, const ray_kind *kind, bool *any_hit, veneer_error *error) {
    const ray_kind reflected = {.trace.program = PROGRAM_REFLECTION_TRACE,
                                .mirror_flag = RAY_MIRROR,
                                .is_averaged = kind->is_averaged};
    int count = 0;
    bounce bounces[MAX_RAY_BOUNCES];
    bool done = true;
    do {
        bounce *next = &bounces[count];
        *next = (bounce){current, count ? &reflected : kind, &current->shared->lobes.bounces[count],
                         memory_take(1, findings_size(current))};
        done = (!count || start_further_rays(next - 1, next->own, error)) && begin(next, error) &&
               trace(next, SOLID_HITS, error);
        count++;
    } while (done && count < MAX_RAY_BOUNCES && bounces[count - 1].found->any_mirror);
    *any_hit = any_is_hit(bounces) || bounces->found->any_layers;
    for (int i = count - 1; i >= 0; i--) {
        done = done && shade_layers(&bounces[i], i + 1 < count ? bounces[i + 1].own : NULL, error);
        free(bounces[i].found);
    }
    return done;
}
