/* Folders of maps, named as their makers name them. */
#include "support/support.h"

#define SMALL "--size 16x16 --no-shadows"

static const char *report_on(const char *folder, const char *files) {
    run_ok("mkdir -p %s/textures && convert -size 4x4 xc:'#8080ff' flat.png && cd %s && "
           "for f in %s; do cp ../flat.png $f; done",
           folder, folder, files);
    return run_ok("veneer render %s -o set.png --channel uv " SMALL, folder).err;
}

static void assert_placed(const char *report, const char *param, const char *file) {
    assert_contains(report, format("  %-14s %s", param, file));
}

static double middle_of(const char *folder, const char *channel) {
    image picture = render("%s " SMALL " --channel %s", folder, channel);
    float texel[4];
    image_get(&picture, 8, 8, texel);
    return texel[0] * 255;
}

TEST(poly_havens_names_are_known) {
    const char *report =
        report_on("haven", "textures/rusty_metal_{diff,nor_gl,nor_dx,rough,arm,disp}_1k.png");
    assert_placed(report, "diffuse", "textures/rusty_metal_diff_1k.png");
    assert_placed(report, "normal",
                  "textures/rusty_metal_nor_gl_1k.png (OpenGL green, by its name)");
    assert_placed(report, "roughness_map", "textures/rusty_metal_rough_1k.png");
    assert_placed(report, "metallic_map", "textures/rusty_metal_arm_1k.png");
    assert_placed(report, "occlusion", "textures/rusty_metal_arm_1k.png");
    assert_placed(report, "height", "textures/rusty_metal_disp_1k.png");
    assert_placed(report, "left out",
                  "textures/rusty_metal_nor_dx_1k.png (another file gives the same)");
}

TEST(ambientcgs_names_are_known) {
    const char *report = report_on(
        "acg", "Metal032.png "
               "Metal032_1K-PNG_{Color,NormalDX,Metalness,AmbientOcclusion,Opacity,Emission}.png");
    assert_placed(report, "diffuse", "Metal032_1K-PNG_Color.png");
    assert_placed(report, "normal", "Metal032_1K-PNG_NormalDX.png (DirectX green, by its name)");
    assert_placed(report, "metallic_map", "Metal032_1K-PNG_Metalness.png");
    assert_placed(report, "occlusion", "Metal032_1K-PNG_AmbientOcclusion.png");
    assert_placed(report, "opacity_map", "Metal032_1K-PNG_Opacity.png");
    assert_placed(report, "emissive_map", "Metal032_1K-PNG_Emission.png");
    assert_placed(report, "left out", "Metal032.png");
}

TEST(a_name_may_go_on_after_the_kind_of_map) {
    const char *report = report_on("poliigon", "Clay002_{AO,COL,NRM,METALNESS}_2K_METALNESS.png");
    assert_placed(report, "diffuse", "Clay002_COL_2K_METALNESS.png");
    assert_placed(report, "normal", "Clay002_NRM_2K_METALNESS.png");
    assert_placed(report, "metallic_map", "Clay002_METALNESS_2K_METALNESS.png");
    report = report_on("megascans", "qz_2K_{Albedo,Normal_LOD0,Normal_LOD1}.png");
    assert_placed(report, "normal", "qz_2K_Normal_LOD0.png");
    assert_placed(report, "left out", "qz_2K_Normal_LOD1.png");
    report = report_on("own", "metal_wall_{color,color_old,rough_v2_final,normal_object}.png");
    assert_placed(report, "diffuse", "metal_wall_color.png");
    assert_placed(report, "roughness_map", "metal_wall_rough_v2_final.png");
    assert_placed(report, "left out", "metal_wall_normal_object.png");
    report = report_on("two", "rock_{rough,base}_{diff,nor}.png");
    assert_placed(report, "normal", "rock_rough_nor.png");
    assert_placed(report, "normal", "rock_base_nor.png");
}

TEST(a_painters_sets_go_on_the_materials_of_the_model_beside_them) {
    run_ok("mkdir lamp");
    write_text("lamp/lamp.mtl", "newmtl Shade\nnewmtl Foot Plate\n");
    write_text("lamp/lamp.obj",
               "mtllib lamp.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
               "usemtl Shade\nf 1/1 2/2 3/3\nusemtl Foot Plate\nf 2/1 4/2 3/3\n");
    const char *report =
        report_on("lamp", "lamp_Shade_{Base_Color,Normal_OpenGL,Mixed_AO}.png "
                          "lamp_Foot_Plate_{BaseColor,OcclusionRoughnessMetallic}.png");
    assert_contains(
        report,
        "material \"lampshade\" on Shade of lamp.obj\n  diffuse        lamp_Shade_Base_Color.png");
    assert_contains(report, "material \"lampfootplate\" on Foot Plate of lamp.obj");
    assert_placed(report, "occlusion", "lamp_Shade_Mixed_AO.png");
    assert_placed(report, "roughness_map", "lamp_Foot_Plate_OcclusionRoughnessMetallic.png");
}

TEST(packed_channels_and_gloss_reach_the_surface) {
    run_ok("mkdir orm mra gloss && convert -size 4x4 xc:'rgb(200,100,50)' PNG24:orm/a_ORM.png && "
           "cp orm/a_ORM.png mra/a_MRA.png && convert -size 4x4 xc:'gray(55)' gloss/a_Gloss.png");
    assert_near(middle_of("orm", "occlusion"), 200, 1);
    assert_near(middle_of("orm", "roughness"), 100, 1);
    assert_near(middle_of("orm", "metallic"), 50, 1);
    assert_near(middle_of("mra", "metallic"), 200, 1);
    assert_near(middle_of("gloss", "roughness"), 200, 1);
}

TEST(pixels_overrule_a_name_that_is_wrong_about_green) {
    run_ok("mkdir right wrong && cp '%s' right/a_NormalDX.jpg && cp right/* wrong/a_NormalGL.jpg",
           shared_data("normalmaps/directx/ambientcg_Bricks075A_1K_NormalDX.jpg"));
    assert_contains(
        run_ok("veneer render wrong -o wrong.png --channel normal " SMALL).err,
        "warning: wrong/a_NormalGL.jpg: its name says OpenGL green, but its pixels say DirectX");
    run_ok("veneer render right -o right.png --channel normal " SMALL
           " && cmp right.png wrong.png");
}

TEST(a_folder_with_no_set_says_what_is_expected) {
    outcome result = run("mkdir bare && veneer render bare -o never.png");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "bare: is a folder, but holds no texture set");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poly_havens_names_are_known),
        cmocka_unit_test(ambientcgs_names_are_known),
        cmocka_unit_test(a_name_may_go_on_after_the_kind_of_map),
        cmocka_unit_test(a_painters_sets_go_on_the_materials_of_the_model_beside_them),
        cmocka_unit_test(packed_channels_and_gloss_reach_the_surface),
        cmocka_unit_test(pixels_overrule_a_name_that_is_wrong_about_green),
        cmocka_unit_test(a_folder_with_no_set_says_what_is_expected),
    };
    return RUN_TESTS(tests);
}
