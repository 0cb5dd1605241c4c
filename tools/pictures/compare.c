#include "pictures/compare.h"

#include "base/memory.h"
#include "pictures/picture.h"

#include <cglm/vec3.h>

/* An object differs if this many of its pixels do, or a quarter of them if that is fewer. */
enum { FEWEST_DIFFERING = 16 };
/* An average over fewer pixels says little. */
enum { FEWEST_AVERAGED = 64 };

/* The counts for one object. An inner pixel has the same object in all eight neighbours, so
 * antialiasing has not mixed another object into it. */
typedef struct tally {
    region counts;
    size_t own, marked, inner, inner_marked;
    double inner_sums[2][4]; /* of the picture's and the reference's texels */
    double inner_distance;
    bool changed_overall;
} tally;

typedef struct survey {
    difference *pixels;
    int width, height;
    image owners;            /* the object channel */
    image normals, tangents; /* the meshes' own; only for the normal channel */
    tally *tallies;          /* the background's, then each object's */
    size_t tally_count;
} survey;

static size_t index_of(const survey *all, int x, int y) {
    return (size_t)y * (size_t)all->width + (size_t)x;
}

/* Places outside the picture count as the nearest inside. */
static tally *owner_at(const survey *all, int x, int y) {
    x = x < 0 ? 0 : x >= all->width ? all->width - 1 : x;
    y = y < 0 ? 0 : y >= all->height ? all->height - 1 : y;
    const uint8_t *bytes = (const uint8_t *)all->owners.pixels + index_of(all, x, y) * 4;
    size_t owner = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (size_t)bytes[3] << 24;
    return &all->tallies[owner < all->tally_count ? owner : 0];
}

static bool is_inner(const survey *all, int x, int y) {
    const tally *owner = owner_at(all, x, y);
    for (int i = 0; i < 9; i++)
        if (owner_at(all, x + i % 3 - 1, y + i / 3 - 1) != owner)
            return false;
    return true;
}

/* The bitangent is at right angles to the mesh's normal and tangent, so inverting a map's green
 * mirrors the final normal in the plane of those two. */
static void flip_green(const survey *all, int x, int y, float texel[4]) {
    float normal[4], tangent[4];
    image_get(&all->normals, x, y, normal);
    image_get(&all->tangents, x, y, tangent);
    glm_vec3_subs(normal, 0.5f, normal);
    glm_vec3_subs(tangent, 0.5f, tangent);
    vec3 bitangent, ours;
    glm_vec3_crossn(normal, tangent, bitangent);
    glm_vec3_subs(texel, 0.5f, ours);
    glm_vec3_muladds(bitangent, -2 * glm_vec3_dot(ours, bitangent), texel);
}

static void count_pixel(survey *all, int x, int y) {
    const difference *pixels = all->pixels;
    tally *owner = owner_at(all, x, y);
    size_t at = index_of(all, x, y);
    float ours[4], theirs[4];
    image_get(pixels->picture, x, y, ours);
    image_get(pixels->reference, x, y, theirs);
    owner->own++;
    owner->marked += pixels->differs[at];
    if (is_inner(all, x, y)) {
        owner->inner++;
        owner->inner_distance += pixels->distances[at];
        owner->inner_marked += pixels->differs[at];
        for (int c = 0; c < 4; c++) {
            owner->inner_sums[0][c] += ours[c];
            owner->inner_sums[1][c] += theirs[c];
        }
    }
    if (compare_in_degrees(pixels->channel) && (ours[3] < 0.5f || theirs[3] < 0.5f))
        return;
    owner->counts.measured++;
    owner->counts.sum += pixels->distances[at];
    owner->counts.largest = fmax(owner->counts.largest, pixels->distances[at]);
    if (all->normals.pixels) {
        flip_green(all, x, y, ours);
        owner->counts.sum_if_flipped += difference_between(pixels->channel, ours, theirs);
    }
}

/* Whether the object has changed as a whole. On a fine texture nearly every value lies between its
 * neighbours, so only the mean distance or the mean colour shows a change. Colours get twice the
 * threshold, because texture filtering moves them more than normals. */
static bool has_changed_overall(const difference *pixels, const tally *object) {
    if (object->inner < FEWEST_AVERAGED)
        return false;
    double allowed = pixels->threshold * (compare_in_degrees(pixels->channel) ? 1 : 2);
    if (object->inner_distance > allowed * (double)object->inner)
        return true;
    float means[2][4];
    for (int i = 0; i < 8; i++)
        means[i / 4][i % 4] = (float)(object->inner_sums[i / 4][i % 4] / (double)object->inner);
    return difference_between(pixels->channel, means[0], means[1]) > pixels->threshold;
}

static double changed_share(const tally *object) {
    if (object->changed_overall)
        return 1;
    return object->inner ? (double)object->inner_marked / (double)object->inner
                         : (double)object->marked / (double)object->own;
}

/* A pixel on an edge is a blend, so it counts against whichever object there has changed most. */
static tally *blamed_object_at(const survey *all, int x, int y) {
    tally *blamed = owner_at(all, x, y);
    for (int i = 0; i < 9; i++) {
        tally *near = owner_at(all, x + i % 3 - 1, y + i / 3 - 1);
        if (near != blamed && changed_share(near) > changed_share(blamed))
            blamed = near;
    }
    return blamed;
}

static void assign_pixels(survey *all) {
    difference *pixels = all->pixels;
    for (int y = 0; y < all->height; y++)
        for (int x = 0; x < all->width; x++)
            count_pixel(all, x, y);
    for (size_t i = 0; i < all->tally_count; i++)
        all->tallies[i].changed_overall = has_changed_overall(pixels, &all->tallies[i]);
    for (int y = 0; y < all->height; y++) {
        for (int x = 0; x < all->width; x++) {
            size_t at = index_of(all, x, y);
            pixels->differs[at] |=
                owner_at(all, x, y)->changed_overall && pixels->distances[at] > pixels->threshold;
            tally *holder = pixels->differs[at] ? blamed_object_at(all, x, y) : owner_at(all, x, y);
            holder->counts.pixels++;
            holder->counts.differing += pixels->differs[at];
        }
    }
}

static bool is_enough(const difference *pixels, const region *counts) {
    return counts->differing && (pixels->threshold == 0 || counts->differing >= FEWEST_DIFFERING ||
                                 counts->differing * 4 >= counts->pixels);
}

static void add_region(region *total, const region *part) {
    total->pixels += part->pixels;
    total->differing += part->differing;
    total->measured += part->measured;
    total->sum += part->sum;
    total->largest = fmax(total->largest, part->largest);
    total->sum_if_flipped += part->sum_if_flipped;
}

static int worse_first(const void *a, const void *b) {
    const region *first = a, *second = b;
    if (first->differing != second->differing)
        return first->differing > second->differing ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* Sorts the regions and returns how many of them differ. */
static size_t rank(region *regions, size_t count) {
    qsort(regions, count, sizeof *regions, worse_first);
    while (count && !regions[count - 1].differing)
        count--;
    return count;
}

static bool list_regions(veneer_scene *scene, const survey *all, comparison *result,
                         veneer_error *error) {
    size_t material_count = veneer_describe_scene(scene).material_count;
    result->objects = memory_try(all->tally_count, sizeof(region), error);
    result->materials = memory_try(material_count, sizeof(region), error);
    if (!result->objects || !result->materials)
        return false;
    for (size_t i = 0; i < all->tally_count; i++) {
        region counts = all->tallies[i].counts;
        counts.index = i ? (uint32_t)i - 1 : VENEER_NONE;
        if (is_enough(all->pixels, &counts))
            result->objects[result->object_count++] = counts;
        else
            counts.differing = 0;
        result->differing += counts.differing;
        if (i && counts.pixels) {
            uint32_t material = veneer_describe_object(scene, counts.index).material;
            result->materials[material].index = material;
            add_region(&result->materials[material], &counts);
        }
    }
    rank(result->objects, result->object_count);
    result->material_count = rank(result->materials, material_count);
    return true;
}

static bool capture_channel(veneer_scene *scene, veneer_frame frame, veneer_channel channel,
                            image *picture, veneer_error *error) {
    frame.channel = channel;
    return picture_capture(scene, &frame, picture, error);
}

static bool any_over_threshold(const difference *pixels) {
    size_t count = (size_t)pixels->picture->width * (size_t)pixels->picture->height;
    for (size_t i = 0; i < count; i++)
        if (pixels->distances[i] > pixels->threshold)
            return true;
    return false;
}

bool compare_pictures(veneer_scene *scene, const veneer_frame *frame, comparison *result,
                      veneer_error *error) {
    if (!difference_measure(&result->pixels, error))
        return false;
    if (!any_over_threshold(&result->pixels))
        return true;
    survey all = {&result->pixels, frame->width, frame->height,
                  .tally_count = (size_t)veneer_describe_scene(scene).object_count + 1};
    all.tallies = memory_try(all.tally_count, sizeof *all.tallies, error);
    bool done =
        all.tallies && capture_channel(scene, *frame, VENEER_CHANNEL_OBJECT_ID, &all.owners, error);
    if (done && frame->channel == VENEER_CHANNEL_NORMAL)
        done =
            capture_channel(scene, *frame, VENEER_CHANNEL_GEOMETRIC_NORMAL, &all.normals, error) &&
            capture_channel(scene, *frame, VENEER_CHANNEL_TANGENT, &all.tangents, error);
    if (done) {
        assign_pixels(&all);
        done = list_regions(scene, &all, result, error);
    }
    image_free(&all.owners);
    image_free(&all.normals);
    image_free(&all.tangents);
    free(all.tallies);
    return done;
}

void comparison_free(comparison *result) {
    difference_free(&result->pixels);
    free(result->objects);
    free(result->materials);
}

bool region_has_flipped_green(const difference *pixels, const region *part) {
    return pixels->channel == VENEER_CHANNEL_NORMAL && part->sum_if_flipped < part->sum / 4;
}
