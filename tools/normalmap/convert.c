#include "normalmap/convert.h"

#include "atlas/pad.h"
#include "base/parallel.h"
#include "normalmap/height.h"

#include <assert.h>
#include <string.h>

const char *const form_names[FORM_COUNT + 1] = {"opengl", "directx", "object", "height"};

typedef struct conversion {
    const image *source; /* the caller's, or `mirrored` */
    image mirrored;
    const atlas *layout;
    const recipe *steps;
    relief surface;
    image *result;
    uint8_t *marks; /* for each texel: that it is filled, or that it is in conflict */
} conversion;

recipe recipe_for(map_form form) {
    map_space space = {form, AXES_IDENTITY, BASIS_FILE};
    return (recipe){.from = space, .to = space, .depth = 0.03};
}

bool recipe_needs_frames(const recipe *steps) {
    if (steps->from.form == FORM_OBJECT || steps->to.form == FORM_OBJECT)
        return steps->from.form != steps->to.form;
    return steps->from.basis != steps->to.basis;
}

bool recipe_needs_mesh(const recipe *steps) {
    return recipe_needs_frames(steps) || steps->directx_charts || steps->pad;
}

/* Between a form's channels and the plain vector of its space. */
static vector from_channels(const recipe *steps, vector stored) {
    const map_space *space = &steps->from;
    stored.x *= steps->flip_red ? -1 : 1;
    stored.y *= space->form == FORM_DIRECTX ? -1 : 1;
    return space->form == FORM_OBJECT ? axes_from_channels(space->axes, stored) : stored;
}

static vector to_channels(const map_space *space, vector normal) {
    normal.y *= space->form == FORM_DIRECTX ? -1 : 1;
    return space->form == FORM_OBJECT ? axes_to_channels(space->axes, normal) : normal;
}

static vector reflect(vector normal, map_mirror mirror) {
    return (vector){mirror == MIRROR_X ? -normal.x : normal.x,
                    mirror == MIRROR_Y ? -normal.y : normal.y,
                    mirror == MIRROR_Z ? -normal.z : normal.z};
}

/* A texel in the result's space, as one triangle sees it; zero if it holds no normal. */
static vector carry(const conversion *work, const facet *triangle, int x, int y) {
    const recipe *steps = work->steps;
    map_mirror mirror = triangle->mirrored ? steps->mirror : MIRROR_NONE;
    vector normal =
        steps->from.form == FORM_HEIGHT
            ? relief_normal(&work->surface, x, y)
            : from_channels(steps, encoding_direction(steps->encoding, work->source, x, y));
    normal.y *= steps->directx_charts && steps->directx_charts[triangle->chart] ? -1 : 1;
    if (!recipe_needs_frames(steps))
        return normal;
    if (steps->from.form == FORM_OBJECT) {
        normal = reflect(normal, mirror);
    } else {
        frame axes = atlas_frame(work->layout, triangle, x, y, steps->from.basis);
        normal = frame_to_object(&axes, normal);
    }
    if (steps->to.form == FORM_OBJECT)
        return reflect(normal, mirror);
    frame axes = atlas_frame(work->layout, triangle, x, y, steps->to.basis);
    return frame_to_tangent(&axes, normal);
}

static void convert_row_on_mesh(void *shared, size_t row) {
    const conversion *work = shared;
    for (int x = 0, y = (int)row; x < work->source->width; x++) {
        const facet *owner = atlas_owner(work->layout, x, y);
        vector normal = owner ? carry(work, owner, x, y) : (vector){0};
        float rgba[4];
        image_get(work->source, x, y, rgba);
        encoding_encode(to_channels(&work->steps->to, normal), rgba);
        image_set(work->result, x, y, rgba);
        work->marks[row * (size_t)work->source->width + (size_t)x] = !vector_is_zero(normal);
    }
}

static void convert_row(void *shared, size_t row) {
    const conversion *work = shared;
    const recipe *steps = work->steps;
    for (int x = 0, y = (int)row; x < work->source->width; x++) {
        float rgba[4];
        image_get(work->source, x, y, rgba);
        bool blank = !steps->encoding.swizzled && encoding_is_blank(rgba);
        if (steps->from.form == FORM_HEIGHT) {
            encoding_encode(to_channels(&steps->to, relief_normal(&work->surface, x, y)), rgba);
        } else if (!blank || steps->to.form != FORM_OBJECT) {
            /* The blank between islands is no vector to repair, but a flip must be reversible. */
            map_encoding encoding = blank ? (map_encoding){0} : steps->encoding;
            vector normal = from_channels(steps, encoding_decode(encoding, rgba));
            encoding_encode(to_channels(&steps->to, normal), rgba);
        }
        image_set(work->result, x, y, rgba);
    }
}

static bool pad(const conversion *work, veneer_error *error) {
    if (!memchr(work->marks, true, (size_t)work->source->width * (size_t)work->source->height))
        return fail(error, "is blank inside the mesh's UV islands");
    return pad_islands(work->result, work->marks, PAD_EVERYWHERE, error);
}

static bool mirror_source(conversion *work, veneer_error *error) {
    unsigned flips = (work->steps->flip_horizontal ? IMAGE_FLIP_X : 0) |
                     (work->steps->flip_vertical ? IMAGE_FLIP_Y : 0);
    if (!flips)
        return true;
    const image *given = work->source;
    work->source = &work->mirrored;
    return image_convert(given, given->type, &work->mirrored, error) &&
           image_orient(&work->mirrored, flips, error);
}

static void end(conversion *work) {
    free(work->marks);
    image_free(&work->mirrored);
}

/* Call `end` either way. */
static bool begin(conversion *work, veneer_error *error) {
    if (!mirror_source(work, error))
        return false;
    if (work->steps->from.form == FORM_HEIGHT)
        work->surface = relief_of(work->source, work->steps->depth);
    if (!recipe_needs_mesh(work->steps))
        return true;
    assert(work->layout && !work->layout->tiled);
    work->marks = memory_try((size_t)work->source->width, (size_t)work->source->height, error);
    return work->marks != NULL;
}

bool convert_map(const image *source, const atlas *layout, const recipe *steps, image *result,
                 veneer_error *error) {
    assert(steps->to.form != FORM_HEIGHT);
    *result = (image){.width = source->width,
                      .height = source->height,
                      .channels = source->channels % 2 || steps->encoding.swizzled ? 3 : 4,
                      .type = source->type};
    conversion work = {.source = source, .layout = layout, .steps = steps, .result = result};
    bool done = begin(&work, error) && image_allocate(result, error);
    if (done)
        parallel_for((size_t)source->height, work.marks ? convert_row_on_mesh : convert_row, &work);
    done = done && (!work.marks || pad(&work, error));
    end(&work);
    if (!done)
        image_free(result);
    return done;
}

static void mark_conflict(void *user, uint32_t index, int x, int y) {
    const double cos_3_degrees = 0.99863;
    const conversion *work = user;
    const facet *owner = atlas_owner(work->layout, x, y), *other = &work->layout->facets[index];
    uint8_t *mark = &work->marks[(size_t)y * (size_t)work->source->width + (size_t)x];
    if (owner == other || *mark)
        return;
    vector owned = carry(work, owner, x, y);
    *mark = !vector_is_zero(owned) && vector_dot(owned, carry(work, other, x, y)) < cos_3_degrees;
}

bool convert_conflicts(const image *source, const atlas *layout, const recipe *steps, double *share,
                       veneer_error *error) {
    *share = 0;
    if (!recipe_needs_frames(steps) || !layout->overlaps)
        return true;
    conversion work = {.source = source, .layout = layout, .steps = steps};
    if (!begin(&work, error)) {
        end(&work);
        return false;
    }
    for (uint32_t i = 0; i < layout->facet_count; i++)
        atlas_scan(layout, i, mark_conflict, &work);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)source->width * (size_t)source->height; i++)
        count += work.marks[i];
    *share = (double)count / (double)layout->covered;
    end(&work);
    return true;
}
