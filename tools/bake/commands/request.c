#include "bake/commands/request.h"

#include "atlas/pad.h"
#include "base/limits.h"
#include "gltf_write/gltf_write.h"

enum { DEFAULT_SIDE = 2048, MOST_RAYS = 4096 };
/* Other bakers count occlusion's rays as samples, and nobody needs more than this for edges alone.
 */
enum { MOST_SAMPLES_FOR_EDGES = 16 };

static const double LONGEST = 1e15;

static void read_maps(const arguments *given, bool *wanted) {
    size_t count;
    const char **names = argument_list(given, "map", &count);
    wanted[BAKE_NORMAL] = !count;
    for (size_t i = 0; i < count; i++)
        for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
            wanted[map] |= strcmp(names[i], bake_map_names[map]) == 0;
    free((void *)names);
}

static bool read_length(const arguments *given, const char *name, bool may_be_zero, double *length,
                        veneer_error *error) {
    if (!argument(given, name))
        return true;
    return argument_number(given, name, length, error) &&
           ((*length < LONGEST && (*length > 0 || (may_be_zero && *length == 0))) ||
            fail(error, "--%s: expected a length above zero in the models' units, found %g", name,
                 *length));
}

/* Each --distance is D, for the whole low-poly, or PART=D. */
static bool read_distances(const arguments *given, bake_request *request, veneer_error *error) {
    size_t count;
    const char **values = argument_list(given, "distance", &count);
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        const char *equals = strrchr(values[i], '='), *name = "distance";
        const char *number = equals ? equals + 1 : values[i];
        const arguments single = {.names = &name, .values = &number, .option_count = 1};
        double *distance = &request->distance;
        if (equals) {
            part_distance *own = ARRAY_PUSH(request->part_distances);
            own->part =
                arena_format(&request->part_names, "%.*s", (int)(equals - values[i]), values[i]);
            distance = &own->distance;
        }
        read = read_length(&single, name, true, distance, error);
    }
    free((void *)values);
    return read && (!request->cage || request->distance < 0 ||
                    fail(error, "--cage and --distance cannot both be given: each says where rays "
                                "start"));
}

static bool read_numbers(const arguments *given, bake_request *request, veneer_error *error) {
    bake_desc *bake = &request->bake;
    if (!argument_integer(given, "samples", 1, MOST_RAYS, &bake->samples, error))
        return false;
    bake->rays = bake->samples > MOST_SAMPLES_FOR_EDGES ? bake->samples : 0;
    bool read = argument_size(given, "size", &request->width, &request->height, error) &&
                argument_integer(given, "rays", 1, MOST_RAYS, &bake->rays, error) &&
                argument_integer(given, "padding", 0, LIMIT_OUTPUT_SIDE, &bake->padding, error) &&
                argument_integer(given, "uv-set", 0, 1, &request->uv_set, error) &&
                argument_integer(given, "bits", 8, 32, &request->bits, error) &&
                read_distances(given, request, error) &&
                read_length(given, "ray-length", false, &bake->occlusion_length, error) &&
                read_length(given, "height-range", false, &bake->height_range, error) &&
                read_length(given, "curvature-radius", false, &bake->curvature_radius, error);
    bake->thickness_length = bake->occlusion_length;
    return read;
}

static bool choose_types(bake_request *request, veneer_error *error) {
    image_format format = request->in_folder ? IMAGE_PNG : output_format(request->output);
    int bits = request->bits;
    if (bits && !image_format_has_bits(format, bits))
        return fail(error, "--bits %d: %s cannot hold that; give it the extension %s", bits,
                    request->output, bits == 32 ? ".exr" : ".png");
    /* Block compression starts from 16 bits, since dither would only be noise to it. */
    bool has_8_bits = bits == 8 || !image_format_has_bits(format, 16);
    bool is_compressed = format == IMAGE_DDS || format == IMAGE_KTX2;
    bake_desc *bake = &request->bake;
    bake->type = format == IMAGE_EXR || bits == 32 ? IMAGE_F32
                 : has_8_bits && !is_compressed    ? IMAGE_U8
                                                   : IMAGE_U16;
    bake->material_type = bake->type == IMAGE_U16 && bits != 16 ? IMAGE_U8 : bake->type;
    return true;
}

static bool check_for_model(bake_request *request, veneer_error *error) {
    static const bool in_gltf[BAKE_MAP_COUNT] = {
        [BAKE_NORMAL] = true,    [BAKE_OCCLUSION] = true, [BAKE_COLOR] = true,
        [BAKE_ROUGHNESS] = true, [BAKE_METALLIC] = true,  [BAKE_EMISSIVE] = true,
        [BAKE_OPACITY] = true,   [BAKE_ORM] = true};
    bake_desc *bake = &request->bake;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (bake->wanted[map] && !in_gltf[map])
            return fail(error,
                        "--map %s: a glTF material has no place for this map; bake it to an image",
                        bake_map_names[map]);
    if (bake->directx)
        return fail(error,
                    "--green directx: glTF always has OpenGL's green, and engines convert it as "
                    "they import %s",
                    request->output);
    if (request->bits == 32)
        return fail(error, "--bits 32: glTF holds images of 8 or 16 bits");
    bake->type = bake->material_type = request->bits == 16 ? IMAGE_U16 : IMAGE_U8;
    bake->misses_are_opaque = !request->lists_maps;
    return true;
}

bool bake_request_read(const arguments *given, bake_request *request, veneer_error *error) {
    const char *green = argument(given, "green");
    *request = (bake_request){
        .low = argument(given, "low"),
        .high = argument(given, "high"),
        .cage = argument(given, "cage"),
        .material = argument(given, "material"),
        .output = argument(given, "output"),
        .width = DEFAULT_SIDE,
        .height = DEFAULT_SIDE,
        .distance = -1,
        .bake = {.directx = green && strcmp(green, "directx") == 0, .padding = PAD_EVERYWHERE}};
    if (!request->low || !request->high || !request->output)
        return fail(error, "`veneer bake` needs %s",
                    !request->low    ? "--low MODEL"
                    : !request->high ? "--high MODEL"
                                     : "-o OUT.png");
    request->prints_json = argument(given, "json") != NULL;
    if (request->prints_json && output_is_stream(request->output))
        return fail(error, "--json prints to standard output, so -o must name a file or a folder");
    request->in_folder = output_is_folder(request->output);
    request->writes_model = !request->in_folder && gltf_has_extension(request->output);
    request->lists_maps = argument(given, "map") != NULL;
    read_maps(given, request->bake.wanted);
    if (request->writes_model)
        return read_numbers(given, request, error) && check_for_model(request, error);
    return read_numbers(given, request, error) &&
           (request->in_folder || output_check_name("-o", request->output, OUTPUT_MAP, error)) &&
           choose_types(request, error);
}

void bake_request_free(bake_request *request) {
    free(request->part_distances.items);
    arena_free(&request->part_names);
}
