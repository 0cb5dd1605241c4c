#include "mixes.h"

#include "animation/rigs.h"
#include "base/memory.h"

enum { MATERIALS = 3, NODES = 6 };

typedef struct dice {
    unsigned short state[3];
} dice;

static double roll_between(dice *random, double low, double high) {
    return low + (high - low) * erand48(random->state);
}

#define ROLL_ONE_OF(random, options) (options)[nrand48((random)->state) % COUNT_OF(options)]

/* The first of each list changes nothing. */
static const char *const vertex_steps[] = {
    "",
    "void vertex(inout Vertex v) { v.position.x += 0.5 * sin(3.0 * vn_time() + v.position.y); }",
    "void vertex(inout Vertex v) { v.position += 0.1 * vn_camera_position(); }",
    "void vertex(inout Vertex v) { v.position += vn_scene_light(vec3(0), 0).direction; }",
    "void vertex(inout Vertex v) { v.position.z += 0.6 * float(vn_repeat_index()); }",
    "#pragma veneer tessellate\n"
    "void vertex(inout Vertex v) { v.position += 0.3 * v.normal * sin(6.0 * v.uv.x + vn_time()); }",
    "void vertex(inout Vertex v) { v.position += 0.2 * vn_triangle_corner(0).position; }",
    "#pragma veneer buffer(swing) size(2) step(push)\n"
    "vec4 push(vec2 uv) { return texture(swing, uv) + 0.02 * cos(3.0 * vn_time()); }\n"
    "void vertex(inout Vertex v) { v.position.x += texelFetch(swing, ivec2(0), 0).r; }",
};
static const char *const surface_steps[] = {
    "",
    "if (s.uv.x > 0.6) discard;",
    "s.alpha = step(0.4, s.uv.y);",
    "if (dot(s.view, s.normal) < 0.5) discard;",
    "s.position -= 0.3 * s.uv.x * s.view;",
};
static const char *const shade_steps[] = {"", "if (s.uv.y > 0.7) discard;"};
static const char *const repeats[] = {"", "repeat(2)", "repeat(3)", "casts_shadow(off)"};
static const char *const sides[] = {"", "double_sided"};
/* None of these covers a pixel that the first pass leaves out. */
static const char *const second_passes[] = {"", "pass(glow) blend(add) depth_test(equal)",
                                            "pass(dim) blend(multiply) depth_test(equal)"};

/* The hint for a first pass, and what its `shade` returns. */
static const char *const transparencies[][2] = {
    {"", "0.3 * sum"},
    {"blend(alpha)", "vec4(0.3 * sum * abs(s.normal), 0.6)"},
    {"blend(premultiplied)", "vec4(0.1 * sum, 0.3)"},
    {"blend(add)", "0.1 * sum"},
    {"blend(multiply)", "abs(s.normal)"},
    {"", "0.1 * sum + 0.6 * vn_scene_color(vn_screen_uv(s.position) + 0.05, 1.0)"},
};

static const char *pragma(const char *hints) {
    return *hints ? format("#pragma veneer %s\n", hints) : "";
}

/* A material that is `plain` has no shape of its own. */
static void write_material(const char *name, dice *random, bool plain, mix_options options) {
    const char *vertex = plain ? "" : ROLL_ONE_OF(random, vertex_steps);
    const char *surface = plain ? "" : ROLL_ONE_OF(random, surface_steps);
    const char *shade = plain ? "" : ROLL_ONE_OF(random, shade_steps);
    const char *repeat = ROLL_ONE_OF(random, repeats);
    const char *side = ROLL_ONE_OF(random, sides);
    const char *second_pass = ROLL_ONE_OF(random, second_passes);
    const char *const *transparency =
        transparencies[options.transparent
                           ? 1 + nrand48(random->state) % (COUNT_OF(transparencies) - 1)
                           : 0];
    write_glsl(name,
               format("%s%s%s\n%s#pragma veneer pass(first) %s %s\n%s"
                      "void surface(inout Surface s) { %s %s }\n"
                      "%s shade(Surface s) {\n"
                      "    %s\n"
                      "    vec3 sum = vn_ambient(s.normal);\n"
                      "    for (int i = 0; i < vn_light_count(s.position); i++)\n"
                      "        sum += vn_light(s.position, i).color;\n"
                      "    return %s;\n"
                      "}\n",
                      pragma(side), pragma(surface == surface_steps[2] ? "alpha_mode(mask)" : ""),
                      vertex, pragma(strstr(surface, "-=") ? "moves_position" : ""), repeat,
                      transparency[0], pragma(second_pass), surface,
                      options.own_programs ? "if (s.position.x > 1e9) discard;" : "",
                      strncmp(transparency[1], "vec4", 4) == 0 ? "vec4" : "vec3", shade,
                      transparency[1]));
}

const char *mix_write_mirroring_skin(void) {
    const char *sheet = add_sheet(true);
    int joints = add_accessor("'bufferView':%d,'componentType':5121,'type':'VEC4','count':%d",
                              add_view((uint8_t[4 *SHEET_VERTICES]){0}, 4 * SHEET_VERTICES, ""),
                              SHEET_VERTICES);
    float weights[SHEET_VERTICES][4] = {{1}, {1}, {1}, {1}, {1}, {1}};
    int weight_accessor = add_floats("VEC4", *weights, sizeof weights);
    int times = add_scalars(FLOATS(0, 1, 2));
    int scales = add_floats("VEC3", FLOATS(1, 1, 1, -1, 1, 1, -1, 1, 1));
    return write_gltf("'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}],"
                      "'meshes':[{'primitives':[{%s,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],"
                      "'animations':[%s]",
                      sheet, joints, weight_accessor,
                      clip_json("mirror", 1, "scale", "STEP", times, scales));
}

/* The meshes are too coarse to have LODs, which would differ a little from the whole mesh. */
static const char *random_node(dice *random, const char *material) {
    static const char *const meshes[] = {"'cube'", "'cube'", "'plane'",
                                         "'model.gltf', 'animation': 0"};
    static const char *const mirrors[] = {"", "", "-"};
    static const char *const shadows[] = {"true", "true", "true", "false"};
    const char *mesh_members = ROLL_ONE_OF(random, meshes);
    const char *mirror = ROLL_ONE_OF(random, mirrors);
    const char *casts = ROLL_ONE_OF(random, shadows);
    double numbers[5];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = roll_between(random, -1, 1);
    return format("{'mesh': %s, 'material': '%s', 'shadows': %s, 'scale': [%s0.6, 0.6, 0.6],"
                  " 'translation': [%.3f, %.3f, %.3f], 'rotation': [%.1f, %.1f, 0]}",
                  mesh_members, material, casts, mirror, 2 * numbers[0], numbers[1], 2 * numbers[2],
                  50 * numbers[3], 50 * numbers[4]);
}

veneer_scene *mix_load(unsigned seed, mix_options options) {
    dice random = {{0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)}};
    const char *names[MATERIALS];
    for (int i = 0; i < MATERIALS; i++) {
        names[i] = format("mix%u_%d_%d%d", seed, i, options.own_programs, options.transparent);
        write_material(names[i], &random, i == 0, options);
    }
    if (!exists("model.gltf"))
        mix_write_mirroring_skin();
    const char *nodes = options.with_floor ? "{'mesh': 'plane', 'material': 'diffuse', 'scale': 4,"
                                             " 'rotation': [-90, 0, 0], 'translation': [0, -2, 0]}"
                                           : "{}";
    for (int i = 0; i < NODES; i++) {
        const char *node = random_node(&random, names[i % MATERIALS]);
        nodes = format("%s, %s", options.reversed ? node : nodes, options.reversed ? nodes : node);
    }
    return stage_load(
        "{'shadows': true, 'effects': [%s], 'ambient': %s, 'lights': [{'type': 'directional',"
        " 'direction': [0.3, -1, 0.2]}%s], 'nodes': [%s]}",
        options.with_floor && seed % 2 ? "'outline', 'bloom'" : "", seed % 2 ? "0.4" : "0",
        seed % 3 ? "" : ", {'type': 'point', 'position': [1, 4, 1], 'intensity': 9}", nodes);
}
