/* A file that Git LFS has not fetched is named as such, whatever reads it. */
#include "studio.h"

TEST(a_pointer_is_named_for_every_kind_of_input) {
    run_ok("mkdir plugins set; printf 'version https://git-lfs.github.com/spec/v1\\noid "
           "sha256:%064d\\nsize 12345\\n' | tee "
           "p.{json,glb,gltf,obj,fbx,stl,ply,bin,mtl,png,tga,exr,hdr} "
           "n.100{1,2}.png plugins/{lib.so,text.glsl} set/brick_color.png",
           0);
    write_text("mtl.obj", "mtllib p.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_json("bin.gltf",
               "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36, 'uri': 'p.bin'}],"
               "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': [{'bufferView': 0,"
               "'componentType': 5126, 'count': 3, 'type': 'VEC3'}], 'nodes': [{'mesh': 0}],"
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]}");
    write_json("sky.json", "{'environment': 'p.hdr', 'nodes': [{'mesh': 'cube'}]}");
#define RENDER "render -o out.png --plugins plugins "
    static const char *const cases[][2] = {
        {RENDER "p.json", "p.json"},
        {RENDER "p.glb", "p.glb"},
        {RENDER "p.gltf", "p.gltf"},
        {RENDER "p.obj", "p.obj"},
        {RENDER "p.fbx", "p.fbx"},
        {RENDER "p.stl", "p.stl"},
        {RENDER "p.ply", "p.ply"},
        {RENDER "mtl.obj", "p.mtl"},
        {RENDER "bin.gltf", "p.bin"},
        {RENDER "sky.json", "p.hdr"},
        {RENDER "set", "brick_color.png"},
        {RENDER "cube --material diffuse --set diffuse=p.tga", "p.tga"},
        {RENDER "cube --material diffuse --set 'diffuse=n.<UDIM>.png'", "n.1001.png"},
        {RENDER "cube --material lib", "lib.so"},
        {RENDER "cube --material text", "text.glsl"},
        {RENDER "cube --compare p.png", "p.png"},
        {"map check p.exr", "p.exr"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(2, "veneer %s", cases[i][0]),
                        format("%s: a Git LFS pointer", cases[i][1]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pointer_is_named_for_every_kind_of_input)};
    return RUN_TESTS(tests);
}
