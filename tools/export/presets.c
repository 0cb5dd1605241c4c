/* The conventions, from each engine's manual:
 *
 * - glTF 2.0, "Materials": occlusion in red, roughness in green, metalness in blue; +Y is up.
 * - Unity, "Assign a channel-packed texture to a URP material" and HDRP's "Mask and detail maps":
 *   metallic in red, occlusion in green, smoothness in alpha. "Normal map (Bump mapping)": Y+.
 * - Unreal, "Recommended Asset Naming Conventions": T_Name_Descriptor. "Using Texture Masks": any
 *   packing will do, and the usual one is glTF's. Its normal maps are Y-, as in DirectX.
 * - Godot, "Standard Material 3D and ORM Material 3D": glTF's packing, and OpenGL's normal maps. */
#include "export/presets.h"

#include "base/parallel.h"
#include "cli/output.h"
#include "gltf_write/pack.h"

enum { RED, GREEN, BLUE, ALPHA };
enum { FILE_COLOR, FILE_NORMAL, FILE_PACKED, FILE_EMISSIVE, FILE_COUNT };

typedef struct preset {
    const char *prefix;
    const char *suffixes[FILE_COUNT];
    bool directx_green;
    bool has_mask_map; /* Unity's packing, in place of occlusion, roughness and metallic */
} preset;

const char *const preset_names[] = {"gltf", "unity", "unreal", "godot", NULL};
static const preset presets[] = {
    {"", .suffixes = {"basecolor", "normal", "orm", "emissive"}},
    {"", {"BaseMap", "Normal", "MaskMap", "Emission"}, .has_mask_map = true},
    {"T_", {"BaseColor", "Normal", "ORM", "Emissive"}, .directx_green = true},
    {"", .suffixes = {"albedo", "normal", "orm", "emission"}},
};

const char *const map_format_names[] = {"png", "tga", "dds", "ktx2", NULL};

typedef struct map_file {
    const char *path; /* NULL if it is not written */
    pack_recipe recipe;
    image_content content;
    veneer_error error;
} map_file;

/* Keeps letters, digits and any character beyond ASCII, so that the name is safe on every system.
 */
static const char *claim_stem(map_folder *folder, const char *name, int tile) {
    enum { MAX_NAME_BYTES = 120 };
    char *plain = arena_string(&folder->memory, name);
    size_t length = 0;
    while (plain[length] && length < MAX_NAME_BYTES) {
        char c = plain[length];
        size_t size = text_utf8_length(plain + length);
        bool is_safe = size > 1 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
                       (c >= 'A' && c <= 'Z') || (c == '-' && length);
        plain[length] = is_safe ? c : '_';
        length += size ? size : 1;
    }
    plain[length] = '\0';
    for (int number = 1;; number++) {
        const char *stem =
            number > 1 ? arena_format(&folder->memory, "%s_%d", plain, number) : plain;
        char *key = arena_format(&folder->memory, "%s.%d", stem, tile);
        for (char *c = key; *c; c++)
            *c = *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c;
        size_t count = folder->stems.count;
        if (table_put(&folder->stems, key, strlen(key), count) == count)
            return stem;
    }
}

static float constant_of(const image *map, int channel) {
    float texel[4];
    image_get(map, 0, 0, texel);
    return texel[channel];
}

/* Adds base + gain * the map's channel. A constant is not stretched: it becomes the base of a term
 * that reads `varying`, a map of full size. */
static void add_channel(pack_recipe *recipe, const image *map, int from, int to, float base,
                        float gain, const image *varying) {
    bool is_constant = map_is_constant(map);
    pack_term *term = pack_add(recipe, is_constant ? varying : map, from, to);
    term->base = is_constant ? base + gain * constant_of(map, from) : base;
    term->gain = is_constant ? 0 : gain;
}

/* NULL if all are constant. */
static const image *first_varying(const image *maps, int count) {
    for (int i = 0; i < count; i++)
        if (maps[i].pixels && !map_is_constant(&maps[i]))
            return &maps[i];
    return NULL;
}

static void plan_color(const image *maps, pack_recipe *recipe, text *numbers) {
    const image *varying = first_varying(&maps[MAP_BASE_COLOR], 2);
    const image *color = &maps[MAP_BASE_COLOR], *opacity = &maps[MAP_OPACITY];
    bool has_alpha = !map_is_constant(opacity) || constant_of(opacity, RED) < 1;
    if (!varying) {
        text_add(numbers, ", base colour #%02lx%02lx%02lx", lrintf(255 * constant_of(color, RED)),
                 lrintf(255 * constant_of(color, GREEN)), lrintf(255 * constant_of(color, BLUE)));
        if (has_alpha)
            text_add(numbers, ", opacity %.3g", constant_of(opacity, RED));
        return;
    }
    for (int channel = RED; channel <= BLUE; channel++)
        add_channel(recipe, color, channel, channel, 0, 1, varying);
    if (has_alpha)
        add_channel(recipe, opacity, RED, ALPHA, 0, 1, varying);
}

static void plan_normal(const preset *engine, const image *normal, pack_recipe *recipe) {
    if (map_is_constant(normal) && fabsf(constant_of(normal, BLUE) - 1) < 1e-5f)
        return;
    pack_add(recipe, normal, RED, RED);
    pack_term *green = pack_add(recipe, normal, GREEN, GREEN);
    green->base = engine->directx_green ? 1 : 0;
    green->gain = engine->directx_green ? -1 : 1;
    pack_add(recipe, normal, BLUE, BLUE);
}

static void plan_packed(const preset *engine, const image *maps, pack_recipe *recipe,
                        text *numbers) {
    const image *varying = first_varying(&maps[MAP_OCCLUSION], 3);
    const image *occlusion = &maps[MAP_OCCLUSION], *roughness = &maps[MAP_ROUGHNESS];
    const image *metallic = &maps[MAP_METALLIC];
    if (!varying) {
        float rough = constant_of(roughness, RED);
        text_add(numbers, ", %s %.3g, metallic %.3g",
                 engine->has_mask_map ? "smoothness" : "roughness",
                 engine->has_mask_map ? 1 - rough : rough, constant_of(metallic, RED));
        if (constant_of(occlusion, RED) < 1)
            text_add(numbers, ", occlusion %.3g", constant_of(occlusion, RED));
    } else if (engine->has_mask_map) {
        add_channel(recipe, metallic, RED, RED, 0, 1, varying);
        add_channel(recipe, occlusion, RED, GREEN, 0, 1, varying);
        add_channel(recipe, roughness, RED, ALPHA, 1, -1, varying);
    } else {
        for (int channel = RED; channel <= BLUE; channel++)
            add_channel(recipe, &maps[MAP_OCCLUSION + channel], RED, channel, 0, 1, varying);
    }
}

static bool plan_emission(const image *emissive, image *srgb, pack_recipe *recipe, text *numbers,
                          veneer_error *error) {
    float peak = pack_peak(emissive);
    if (map_is_constant(emissive)) {
        if (peak > 0)
            text_add(numbers, ", linear emission %.3g %.3g %.3g", constant_of(emissive, RED),
                     constant_of(emissive, GREEN), constant_of(emissive, BLUE));
        return true;
    }
    if (peak > 1)
        text_add(numbers, ", emission strength %.3g", peak);
    pack_add_rgb(recipe, srgb);
    return pack_srgb(emissive, 1 / fmaxf(peak, 1), srgb, error);
}

static void describe_placement(const texture_desc *placement, text *numbers) {
    const float(*rows)[3] = placement->image_from_uv;
    if (placement->transformed)
        text_add(numbers, ", tiling %g by %g, offset %g and %g", rows[0][0], rows[1][1], rows[0][2],
                 rows[1][2]);
    if (placement->uv_set)
        text_add(numbers, ", the second UV set");
}

static void stage_file(void *shared, size_t index) {
    map_file *file = (map_file *)shared + index;
    image packed = {0};
    if (file->path && pack_image(&file->recipe, &packed, &file->error))
        output_stage(file->path, &packed, file->content, &file->error);
    image_free(&packed);
}

bool map_folder_stage(map_folder *folder, const char *name, int tile, const baked_sheet *baked,
                      text *report, veneer_error *error) {
    const preset *engine = &presets[folder->preset];
    const image *maps = baked->maps.of;
    map_file files[FILE_COUNT] = {{.content = IMAGE_COLOR},
                                  {.content = IMAGE_TANGENT_NORMALS},
                                  {.content = IMAGE_DATA},
                                  {.content = IMAGE_COLOR}};
    text numbers = {0};
    image emission = {0};
    bool done = true;
    plan_color(maps, &files[FILE_COLOR].recipe, &numbers);
    if (maps[MAP_NORMAL].pixels) {
        plan_normal(engine, &maps[MAP_NORMAL], &files[FILE_NORMAL].recipe);
        plan_packed(engine, maps, &files[FILE_PACKED].recipe, &numbers);
        done = plan_emission(&maps[MAP_EMISSIVE], &emission, &files[FILE_EMISSIVE].recipe, &numbers,
                             error);
    }
    describe_placement(&baked->placement, &numbers);

    arena *pool = &folder->memory;
    const char *stem = claim_stem(folder, name, tile);
    const char *slash = text_has_suffix(folder->path, "/") ? "" : "/";
    for (int i = 0; done && i < FILE_COUNT; i++) {
        if (!files[i].recipe.count)
            continue;
        files[i].path = arena_format(pool, "%s%s%s%s_%s%s.%s", folder->path, slash, engine->prefix,
                                     stem, engine->suffixes[i],
                                     tile ? arena_format(pool, ".%d", tile) : "", folder->format);
        done = output_plan(files[i].path, OUTPUT_MADE_UP, error);
        text_add(report, "  wrote %s\n", files[i].path);
    }
    if (done)
        parallel_for(FILE_COUNT, stage_file, files);
    for (int i = 0; done && i < FILE_COUNT; i++) {
        done = !files[i].error.cause;
        if (!done)
            *error = files[i].error;
    }
    if (numbers.size)
        text_add(report, "  set in the engine:%s\n", numbers.bytes + 1);
    text_free(&numbers);
    image_free(&emission);
    return done;
}

void map_folder_free(map_folder *folder) {
    table_free(&folder->stems);
    arena_free(&folder->memory);
}
