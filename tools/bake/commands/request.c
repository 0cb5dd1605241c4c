#include "bake/commands/request.h"

#include "atlas/pad.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { DEFAULT_SIDE = 2048, DEFAULT_SAMPLES = 4, DEFAULT_RAYS = 64, MOST_RAYS = 4096 };

static bool read_map(const char *name, bool *wanted, veneer_error *error) {
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (strcmp(name, bake_map_names[map]) == 0)
            return wanted[map] = true;
    char hint[512];
    return fail(error, "--map %s: unknown map; %s", name,
                text_suggest(hint, name, bake_map_names, BAKE_MAP_COUNT));
}

static bool read_maps(const arguments *given, bool *wanted, veneer_error *error) {
    size_t count;
    const char **values = argument_list(given, "map", &count);
    bool known = true;
    wanted[BAKE_NORMAL] = !count;
    for (size_t i = 0; i < count; i++) {
        char *copy = memory_string(values[i]), *rest = copy;
        while (known && rest)
            known = read_map(strsep(&rest, ","), wanted, error);
        free(copy);
    }
    free(values);
    return known;
}

static bool read_size(const arguments *given, bake_request *request, veneer_error *error) {
    const char *value = argument(given, "size");
    if (value && strpbrk(value, "xX"))
        return argument_size(given, "size", &request->width, &request->height, error);
    request->width = DEFAULT_SIDE;
    bool read = argument_integer(given, "size", 1, LIMIT_OUTPUT_SIDE, &request->width, error);
    request->height = request->width;
    return read;
}

static bool read_length(const arguments *given, const char *name, bool may_be_zero, double *length,
                        veneer_error *error) {
    if (!argument(given, name))
        return true;
    return argument_number(given, name, length, error) &&
           ((*length < 1e15 && (*length > 0 || (may_be_zero && *length == 0))) ||
            fail(error, "--%s: expected a length above zero in the models' units, found %g", name,
                 *length));
}

static bool read_numbers(const arguments *given, bake_request *request, veneer_error *error) {
    bake_desc *bake = &request->bake;
    if (!argument_integer(given, "samples", 1, MOST_RAYS, &bake->samples, error))
        return false;
    /* Other bakers count occlusion's rays as samples, and nobody needs so many for edges alone. */
    bake->rays = bake->samples > 16 ? bake->samples : DEFAULT_RAYS;
    bool read = read_size(given, request, error) &&
                argument_integer(given, "rays", 1, MOST_RAYS, &bake->rays, error) &&
                argument_integer(given, "padding", 0, LIMIT_OUTPUT_SIDE, &bake->padding, error) &&
                argument_integer(given, "uv-set", 0, 1, &request->uv_set, error) &&
                read_length(given, "distance", true, &request->distance, error) &&
                read_length(given, "ray-length", false, &bake->occlusion_length, error) &&
                read_length(given, "height-range", false, &bake->height_range, error);
    bake->thickness_length = bake->occlusion_length;
    return read;
}

bool bake_request_read(const arguments *given, bake_request *request, veneer_error *error) {
    const char *bits = argument(given, "bits"), *green = argument(given, "green");
    *request = (bake_request){.low = argument(given, "low"),
                              .high = argument(given, "high"),
                              .cage = argument(given, "cage"),
                              .material = argument(given, "material"),
                              .output = argument(given, "output"),
                              .distance = -1,
                              .bake = {.type = bits && *bits == '8' ? IMAGE_U8 : IMAGE_U16,
                                       .directx = green && strcmp(green, "directx") == 0,
                                       .samples = DEFAULT_SAMPLES,
                                       .padding = PAD_EVERYWHERE}};
    if (!request->low || !request->high || !request->output)
        return fail(error, "`veneer bake` needs %s",
                    !request->low    ? "--low MODEL"
                    : !request->high ? "--high MODEL"
                                     : "-o OUT.png");
    if (request->cage && argument(given, "distance"))
        return fail(error,
                    "--cage and --distance cannot both be given: each says where rays start");
    request->in_folder = output_is_folder(request->output);
    image_format format = request->in_folder ? IMAGE_PNG : output_format(request->output);
    if (request->bake.type == IMAGE_U8 && (format == IMAGE_EXR || format == IMAGE_TIFF))
        return fail(error, "--bits 8: %s would be written with %s; give it the extension .png",
                    request->output, format == IMAGE_EXR ? "floats" : "16 bits");
    if (!bits && format == IMAGE_EXR)
        request->bake.type = IMAGE_F32;
    return read_maps(given, request->bake.wanted, error) && read_numbers(given, request, error) &&
           (request->in_folder || output_check_name("-o", request->output, OUTPUT_MAP, error));
}

static void add_plain(text *name, const char *word) {
    for (const char *at = word; *at && at < word + 100; at++)
        text_add(name, "%c", isalnum((unsigned char)*at) || *at & 0x80 || *at == '-' ? *at : '_');
}

/* Its name as a part of a file's, with its number if it has no name of its own. */
static void add_material(text *name, const model *low, const model_material *material) {
    text own = {0};
    add_plain(&own, material->name);
    bool distinct = own.size > 0;
    for (const model_material *other = low->materials; distinct && other < material; other++) {
        text taken = {0};
        add_plain(&taken, other->name);
        distinct = !text_same_letters(text_string(&own), text_string(&taken));
        text_free(&taken);
    }
    text_add(name, "_%s", text_string(&own));
    if (!distinct)
        text_add(name, "%s%td", own.size ? "." : "", material - low->materials);
    text_free(&own);
}

bake_output bake_output_for(arena *pool, const bake_request *request, const model *low,
                            texture_set set, bake_map map) {
    const char *pattern = request->output;
    size_t maps = 0;
    for (bake_map each = 0; each < BAKE_MAP_COUNT; each++)
        maps += request->bake.wanted[each];
    if (request->in_folder)
        pattern =
            arena_format(pool, "%s%s%s.png", pattern, text_has_suffix(pattern, "/") ? "" : "/",
                         path_stem(pool, request->low));
    const char *file = path_name(pattern), *token = strstr(file, "<UDIM>");
    const char *end = strrchr(file, '.') ? strrchr(file, '.') : strchr(file, '\0');
    const char *split = token ? token - (token > file && strchr("._", token[-1])) : end;
    text name = {0};
    text_add(&name, "%.*s", (int)(split - pattern), pattern);
    if (set.material)
        add_material(&name, low, set.material);
    if (maps > 1 || request->in_folder)
        text_add(&name, "_%s", bake_map_names[map]);
    if (token)
        text_add(&name, "%.*s%d%s", (int)(token - split), split, set.udim,
                 token + strlen("<UDIM>"));
    else if (set.udim)
        text_add(&name, ".%d%s", set.udim, end);
    else
        text_add(&name, "%s", end);
    const char *path = arena_string(pool, text_string(&name));
    text_free(&name);
    return (bake_output){path, strcmp(path, request->output) == 0 ? OUTPUT_MAP : OUTPUT_MADE_UP};
}
