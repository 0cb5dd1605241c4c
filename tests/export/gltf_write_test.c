/* The glTF writer, checked by reading what it wrote. */
#include "support/support.h"

#include "base/file.h"
#include "gltf_write/maps.h"
#include "gltf_write/transform.h"
#include "model/builder.h"

static veneer_error error;

static model *store_and_load(gltf_files *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        const gltf_file *file = &files->list.items[i];
        assert_ok(file_write(file->path, file->bytes, file->size, &error), error);
    }
    model *loaded = model_load(files->list.items[0].path, &error);
    assert_ok(loaded, error);
    gltf_files_free(files);
    return loaded;
}

/* A plane that wears the material, as it loads from the file. */
static model *write_plane(const model_material *material, const affine *transform,
                          const char *path) {
    mesh plane;
    assert_ok(mesh_shape(0, &plane, &error), error);
    const gltf_piece piece = {"plane", &plane, transform, 0};
    gltf_files files;
    assert_ok(gltf_write_pieces(&piece, 1, material, 1, path, &files, &error), error);
    mesh_free(&plane);
    return store_and_load(&files);
}

static void assert_texel(const model_material *material, int role, int x, const int expected[4]) {
    const texture_desc *texture = &material->roles[role].texture;
    image picture;
    assert_ok(image_decode(texture->bytes, texture->size, "map", &picture, &error), error);
    float texel[4];
    image_get(&picture, x, 0, texel);
    for (int i = 0; i < 4; i++)
        assert_near(texel[i] * 255, expected[i], 0.51);
    image_free(&picture);
}

static texture_desc texture_file(const char *path, int channels, const uint8_t *two_texels) {
    const image picture = {2, 1, channels, IMAGE_U8, (void *)two_texels};
    assert_ok(image_write_png(path, &picture, &error), error);
    return (texture_desc){.file = path};
}

TEST(any_transform_is_one_or_two_nodes) {
    const affine cases[] = {
        {{{0, -2, 0, 1}, {3, 0, 0, 2}, {0, 0, 4, 3}}},          /* turned and scaled */
        {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}}},          /* mirrored */
        {{{0, 0, 0, 0}, {0, 0, 2, 0}, {0, 0, 0, 5}}},           /* flattened to a line */
        {{{1, 0.5f, 0, 0}, {0, 1, 0.3f, 0}, {0.2f, 0, -1, 7}}}, /* sheared and mirrored */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trs outer, inner;
        assert_int_equal(trs_from_affine(&cases[i], &outer, &inner), i < 3);
        model *loaded = write_plane(&(model_material){0}, &cases[i], "moved.glb");
        assert_int_equal(loaded->node_count, i < 3 ? 1 : 2);
        affine whole = loaded->nodes[0].parent_from_local;
        if (loaded->node_count == 2)
            whole = affine_multiply(&whole, &loaded->nodes[1].parent_from_local);
        for (int k = 0; k < 12; k++)
            assert_near(whole.rows[k / 4][k % 4], cases[i].rows[k / 4][k % 4], 1e-5);
        model_free(loaded);
    }
}

TEST(constant_maps_become_numbers_and_the_others_are_packed) {
    const image color = {2, 1, 3, IMAGE_U8, (uint8_t[]){188, 0, 255, 188, 0, 255}};
    const image roughness = {2, 1, 1, IMAGE_U8, (uint8_t[]){10, 200}};
    const image metallic = {1, 1, 1, IMAGE_U8, (uint8_t[]){51}};
    const image flat = {1, 1, 3, IMAGE_U8, (uint8_t[]){128, 128, 255}};
    const image glow = {2, 1, 3, IMAGE_F32, (float[]){4, 0, 0, 0, 2, 0}};
    model_material material = {.name = "paint"};
    arena pool = {0};
    const gltf_maps maps = {.base_color = &color,
                            .normal = &flat,
                            .roughness = &roughness,
                            .metallic = &metallic,
                            .emissive = &glow};
    assert_ok(gltf_wear_maps(&material, &maps, &pool, &error), error);
    model *loaded = write_plane(&material, NULL, "worn.glb");
    const role_value *roles = loaded->materials[0].roles;
    assert_false(roles[VENEER_ROLE_BASE_COLOR_MAP].stated || roles[VENEER_ROLE_NORMAL_MAP].stated);
    assert_near(roles[VENEER_ROLE_BASE_COLOR].numbers[0], 0.5029, 1e-4);
    assert_near(roles[VENEER_ROLE_METALLIC].numbers[0], 0.2, 1e-6);
    assert_near(roles[VENEER_ROLE_ROUGHNESS].numbers[0], 1, 0);
    assert_texel(loaded->materials, VENEER_ROLE_ROUGHNESS_MAP, 1, (int[]){255, 200, 255, 255});
    assert_near(roles[VENEER_ROLE_EMISSIVE].numbers[1], 4, 1e-6);
    assert_texel(loaded->materials, VENEER_ROLE_EMISSIVE_MAP, 1, (int[]){0, 188, 0, 255});
    assert_non_null(loaded->parts[0].triangles.tangents);
    model_free(loaded);
    arena_free(&pool);
}

TEST(images_are_repacked_where_gltf_wants_other_channels) {
    texture_desc normal = texture_file("n.png", 3, (uint8_t[]){128, 55, 230, 128, 128, 255});
    normal.directx_green = true;
    const texture_desc color = texture_file("c.png", 3, (uint8_t[]){1, 2, 3, 4, 5, 6});
    const texture_desc opacity = texture_file("o.png", 1, (uint8_t[]){70, 255});
    const texture_desc gloss = texture_file("g.png", 2, (uint8_t[]){0, 200, 0, 0});
    model_material material = {.state.alpha_mode = VENEER_ALPHA_BLEND};
    material_state_texture(&material, VENEER_ROLE_NORMAL_MAP, &normal);
    material_state_texture(&material, VENEER_ROLE_BASE_COLOR_MAP, &color);
    material_state_texture(&material, VENEER_ROLE_OPACITY_MAP, &opacity);
    material_state_texture(&material, VENEER_ROLE_GLOSSINESS_MAP, &gloss);
    material_state_number(&material, VENEER_ROLE_GLOSSINESS, 0.5);
    model *loaded = write_plane(&material, NULL, "repacked.glb");
    assert_texel(loaded->materials, VENEER_ROLE_NORMAL_MAP, 0, (int[]){128, 200, 230, 255});
    assert_texel(loaded->materials, VENEER_ROLE_BASE_COLOR_MAP, 0, (int[]){1, 2, 3, 70});
    assert_texel(loaded->materials, VENEER_ROLE_ROUGHNESS_MAP, 0, (int[]){255, 155, 255, 255});
    model_free(loaded);

    assert_true(gltf_material_fits(&material));
    material.roles[VENEER_ROLE_OPACITY_MAP].texture.uv_set = 1;
    assert_false(gltf_material_fits(&material));
}

TEST(a_gltf_has_its_images_beside_it_unchanged_and_keeps_their_transforms) {
    texture_desc color = texture_file("wood grain.png", 3, (uint8_t[]){1, 2, 3, 4, 5, 6});
    const float rows[2][3] = {{1.2f, -2.4f, 0.25f}, {1.6f, 1.8f, 0.5f}};
    color.transformed = true;
    memcpy(color.image_from_uv, rows, sizeof rows);
    color.wrap[1] = WRAP_MIRROR;
    model_material material = {.name = "a \"quoted\" name"};
    material_state_texture(&material, VENEER_ROLE_BASE_COLOR_MAP, &color);
    model *loaded = write_plane(&material, NULL, "my #1.gltf");
    run_ok("cmp 'wood grain.png' 'my #1_wood_grain.png' && test -s 'my #1.bin'");
    assert_string_equal(loaded->materials[0].name, material.name);
    const texture_desc *read = &loaded->materials[0].roles[VENEER_ROLE_BASE_COLOR_MAP].texture;
    assert_true(exists(read->file));
    assert_int_equal(read->wrap[1], WRAP_MIRROR);
    for (int i = 0; i < 6; i++)
        assert_near(read->image_from_uv[i / 3][i % 3], rows[i / 3][i % 3], 1e-5);
    model_free(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_transform_is_one_or_two_nodes),
        cmocka_unit_test(constant_maps_become_numbers_and_the_others_are_packed),
        cmocka_unit_test(images_are_repacked_where_gltf_wants_other_channels),
        cmocka_unit_test(a_gltf_has_its_images_beside_it_unchanged_and_keeps_their_transforms),
    };
    return RUN_TESTS(tests);
}
