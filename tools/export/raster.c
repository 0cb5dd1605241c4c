#include "export/raster.h"

#include "base/parallel.h"
#include "cli/terminal.h"
#include "export/layout.h"

/* Maps are baked a tile at a time, so that memory does not grow with their size. */
enum { TILE_SAMPLES = 512 };
/* Colours are weighed by alpha, so that holes do not tint edges. This keeps those of clear texels.
 */
static const float MIN_COLOR_WEIGHT = 1e-3f;

typedef struct triangle_ref {
    uint32_t mesh, triangle;
} triangle_ref;

typedef ARRAY(triangle_ref) triangle_bin;

/* A triangle's frame as a linear function of the place in the image that it is drawn to. */
typedef struct frame_plane {
    float origin[2];
    tangent_frame frames[3]; /* at the origin, then its change with a pixel right and down */
} frame_plane;

typedef struct texel_sum {
    look sum;
    float color_weight;
    uint16_t covered, colored; /* counts of samples */
} texel_sum;

typedef struct rectangle {
    int low[2], high[2]; /* in texels from the top left; `high` is outside */
} rectangle;

typedef struct rasterizer {
    const look_reader *reader;
    const raster_mesh *meshes;
    raster_size size;
    int tile_side; /* in texels */
    map_painter *painter;
    look any;

    rectangle tile, drawn;
    texel_sum *sums; /* of the tile */
    field_values values;
    const frame_plane *planes; /* of the triangles that were drawn */
} rasterizer;

/* In texels from the top left. */
static void place_corners(const rasterizer *self, triangle_ref ref, float corners[3][2]) {
    layout_corners(self->meshes[ref.mesh].layout, ref.triangle, corners);
    for (int i = 0; i < 3; i++) {
        corners[i][0] *= (float)self->size.width;
        corners[i][1] = (1 - corners[i][1]) * (float)self->size.height;
    }
}

/* Grows `bounds` by the texels that the triangle touches within `limits`. */
static void include_triangle(const rasterizer *self, triangle_ref ref, const rectangle *limits,
                             rectangle *bounds) {
    float corners[3][2];
    place_corners(self, ref, corners);
    for (int i = 0; i < 6; i++) {
        int axis = i % 2;
        int texel = (int)fminf(fmaxf(corners[i / 2][axis], (float)limits->low[axis]),
                               (float)limits->high[axis] - 1);
        bounds->low[axis] = texel < bounds->low[axis] ? texel : bounds->low[axis];
        bounds->high[axis] = texel >= bounds->high[axis] ? texel + 1 : bounds->high[axis];
    }
}

static const rectangle NO_TEXELS = {.low = {INT32_MAX, INT32_MAX}};

static void fill_bins(const rasterizer *self, size_t mesh_count, int columns, triangle_bin *bins) {
    const rectangle whole = {.high = {self->size.width, self->size.height}};
    for (uint32_t i = 0; i < mesh_count; i++) {
        for (uint32_t k = 0; k < self->meshes[i].layout->index_count / 3; k++) {
            rectangle bounds = NO_TEXELS;
            include_triangle(self, (triangle_ref){i, k}, &whole, &bounds);
            for (int y = bounds.low[1] / self->tile_side; y * self->tile_side < bounds.high[1]; y++)
                for (int x = bounds.low[0] / self->tile_side; x * self->tile_side < bounds.high[0];
                     x++)
                    *ARRAY_PUSH(bins[y * columns + x]) = (triangle_ref){i, k};
        }
    }
}

static node_space space_of(const look_reader *reader, const raster_mesh *of) {
    const scene_contents *contents = &reader->list->contents;
    return node_space_of(&contents->nodes[contents->objects[of->object].node].world_from_local);
}

static void corner_frames(const node_space *space, const mesh *layout, size_t triangle,
                          tangent_frame frames[3]) {
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = layout->indices[3 * triangle + i];
        frames[i] = frame_in_world(space, layout->normals[vertex], layout->tangents[vertex]);
    }
}

static inline tangent_frame mix_frames(const tangent_frame frames[3], float a, float b, float c) {
    tangent_frame mixed = {.handedness = frames[0].handedness};
    for (int i = 0; i < 3; i++) {
        mixed.normal[i] =
            a * frames[0].normal[i] + b * frames[1].normal[i] + c * frames[2].normal[i];
        mixed.tangent[i] =
            a * frames[0].tangent[i] + b * frames[1].tangent[i] + c * frames[2].tangent[i];
    }
    return mixed;
}

tangent_frame raster_frame(const look_reader *reader, const raster_mesh *on, uint32_t triangle,
                           const float weights[3]) {
    const node_space space = space_of(reader, on);
    tangent_frame frames[3];
    corner_frames(&space, on->layout, triangle, frames);
    return mix_frames(frames, weights[0], weights[1], weights[2]);
}

static frame_plane fit_plane(const tangent_frame frames[3], float pixels[3][2]) {
    frame_plane plane = {{pixels[0][0], pixels[0][1]}, .frames = {frames[0]}};
    double cross = layout_cross(pixels[0], pixels[1], pixels[2]);
    for (int axis = 0; cross != 0 && axis < 2; axis++) {
        double scale = (axis ? -1 : 1) / cross;
        float b = (float)((pixels[2][!axis] - pixels[0][!axis]) * scale);
        float c = (float)((pixels[0][!axis] - pixels[1][!axis]) * scale);
        plane.frames[1 + axis] = mix_frames(frames, -b - c, b, c);
    }
    return plane;
}

static void add_sample(texel_sum *texel, const look *value) {
    texel->covered++;
    if (value->discarded)
        return;
    float weight = value->alpha + MIN_COLOR_WEIGHT;
    texel->colored++;
    texel->color_weight += weight;
    texel->sum.alpha += value->alpha;
    for (int i = 0; i < 3; i++) {
        texel->sum.color[i] += weight * value->color[i];
        texel->sum.normal[i] += value->normal[i];
        texel->sum.orm[i] += value->orm[i];
        texel->sum.emissive[i] += value->emissive[i];
    }
}

/* Adds the samples of one row of the texels that were drawn. */
static void gather_row(void *shared, size_t row) {
    const rasterizer *self = shared;
    const int samples = self->size.samples, columns = self->drawn.high[0] - self->drawn.low[0];
    texel_sum *sums = self->sums +
                      (self->drawn.low[1] - self->tile.low[1] + row) * self->tile_side +
                      (self->drawn.low[0] - self->tile.low[0]);
    for (size_t y = row * samples; y < (row + 1) * samples; y++) {
        size_t index = y * columns * samples;
        for (int column = 0, x = 0; column < columns; column++) {
            for (int end = x + samples; x < end; x++, index++) {
                uint32_t number = (uint32_t)self->values.of[VENEER_FIELD_POSITION][index][3];
                if (!number)
                    continue;
                const frame_plane *plane = &self->planes[number - 1];
                const tangent_frame frame =
                    mix_frames(plane->frames, 1, (float)x + 0.5f - plane->origin[0],
                               (float)y + 0.5f - plane->origin[1]);
                const look value = look_read(self->reader, &self->values, index, &frame);
                add_sample(&sums[column], &value);
            }
        }
    }
}

/* The triangles, each with corners of its own. */
static bool gather_corners(const rasterizer *self, const triangle_ref *refs, size_t count,
                           mesh *corners, veneer_error *error) {
    mesh picked = *self->meshes[refs->mesh].drawn;
    const uint32_t *indices = picked.indices;
    picked.colors = self->reader->keeps_vertex_colors ? NULL : picked.colors;
    if (!corners_allocate(corners, 3 * count, error))
        return false;
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t vertex = indices[3 * (size_t)refs[i / 3].triangle + i % 3];
        const vertex_values values = vertex_values_of(&picked, vertex);
        corners_set(corners, i, &values, picked.tangents[vertex][3]);
    }
    return true;
}

/* Draws triangles of one mesh, and adds their samples to the tile. */
static bool draw_triangles(rasterizer *self, const triangle_ref *refs, size_t count,
                           veneer_error *error) {
    const raster_mesh *source = &self->meshes[refs->mesh];
    const node_space space = space_of(self->reader, source);
    const int samples = self->size.samples;
    self->drawn = NO_TEXELS;
    for (size_t i = 0; i < count; i++)
        include_triangle(self, refs[i], &self->tile, &self->drawn);
    mesh corners = {0};
    float(*pixels)[3][2] = memory_try(count, sizeof *pixels, error);
    frame_plane *planes = pixels ? memory_try(count, sizeof *planes, error) : NULL;
    bool done = planes && gather_corners(self, refs, count, &corners, error);
    for (size_t i = 0; done && i < count; i++) {
        place_corners(self, refs[i], pixels[i]);
        for (int k = 0; k < 6; k++)
            pixels[i][k / 2][k % 2] =
                (pixels[i][k / 2][k % 2] - (float)self->drawn.low[k % 2]) * (float)samples;
        tangent_frame frames[3];
        corner_frames(&space, source->layout, refs[i].triangle, frames);
        planes[i] = fit_plane(frames, pixels[i]);
    }
    int rows = self->drawn.high[1] - self->drawn.low[1];
    const veneer_mesh_data lent = mesh_lend(&corners);
    const veneer_evaluation wanted = {source->object, &lent, (const float *)pixels,
                                      .width = (self->drawn.high[0] - self->drawn.low[0]) * samples,
                                      .height = rows * samples};
    done = done && field_values_evaluate(self->reader->list, wanted, &self->values, 0, error);
    self->planes = planes;
    if (done)
        parallel_for((size_t)rows, gather_row, self);
    mesh_free(&corners);
    free(pixels);
    free(planes);
    return done;
}

static look mean_of(const texel_sum *texel) {
    if (!texel->colored)
        return (look){.discarded = true};
    look mean = texel->sum;
    mean.alpha /= texel->covered;
    glm_vec3_scale(mean.color, 1 / texel->color_weight, mean.color);
    glm_vec3_normalize(mean.normal);
    glm_vec3_scale(mean.orm, 1.0f / texel->colored, mean.orm);
    glm_vec3_scale(mean.emissive, 1.0f / texel->colored, mean.emissive);
    return mean;
}

static void paint_row(void *shared, size_t row) {
    const rasterizer *self = shared;
    texel_sum *sums = self->sums + row * self->tile_side;
    size_t first = (self->tile.low[1] + row) * self->size.width + self->tile.low[0];
    for (int x = 0; x < self->tile.high[0] - self->tile.low[0]; x++) {
        if (!sums[x].covered)
            continue;
        const look mean = mean_of(&sums[x]);
        painter_set(self->painter, first + x, &mean);
        sums[x] = (texel_sum){0};
    }
}

static bool bake_tile(rasterizer *self, const triangle_bin *bin, veneer_error *error) {
    for (size_t first = 0, end = 0; first < bin->count; first = end) {
        while (end < bin->count && bin->items[end].mesh == bin->items[first].mesh)
            end++;
        if (!draw_triangles(self, bin->items + first, end - first, error))
            return false;
    }
    for (int i = 0; self->any.discarded && i < self->tile_side * self->tile_side; i++)
        self->any = mean_of(&self->sums[i]);
    parallel_for((size_t)(self->tile.high[1] - self->tile.low[1]), paint_row, self);
    return true;
}

bool raster_bake(const look_reader *reader, const raster_mesh *meshes, size_t count,
                 raster_size size, baked_maps *maps, veneer_error *error) {
    const int side = TILE_SAMPLES / size.samples;
    const int columns = (size.width + side - 1) / side, rows = (size.height + side - 1) / side;
    rasterizer self = {reader, meshes, size, side, .any.discarded = true};
    *maps = (baked_maps){0};
    triangle_bin *bins = memory_take((size_t)columns * rows, sizeof *bins);
    fill_bins(&self, count, columns, bins);
    bool done =
        (self.painter = painter_create(reader->mode, size.width, size.height, error)) &&
        (self.sums = memory_try((size_t)side * side, sizeof *self.sums, error)) &&
        field_values_allocate(&self.values, look_fields(reader) | FIELD_BIT(VENEER_FIELD_POSITION),
                              (size_t)TILE_SAMPLES * TILE_SAMPLES, error);
    int bar = progress_begin("baking");
    for (int i = 0; i < columns * rows; i++) {
        int x = i % columns * side, y = i / columns * side;
        self.tile = (rectangle){{x, y},
                                {x + side < size.width ? x + side : size.width,
                                 y + side < size.height ? y + side : size.height}};
        done = done && (!bins[i].count || bake_tile(&self, &bins[i], error));
        free(bins[i].items);
        progress_update(bar, (size_t)i + 1, (size_t)columns * rows);
    }
    progress_end(bar);
    done = done && painter_finish(self.painter, &self.any, maps, error);
    painter_free(self.painter);
    field_values_free(&self.values);
    free(self.sums);
    free(bins);
    return done;
}
