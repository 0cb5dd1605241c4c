/* glTF's material extensions, against their specifications' names and defaults. */
#include "model/gltf_writer.h"

/* Its textures are 0.png to 3.png. */
static const model_material *material_with(const char *extensions) {
    add_triangle();
    return load(
               write_gltf(
                   ONE_PRIMITIVE(
                       "'attributes':{'POSITION':0},'material':0") ","
                                                                   "'images':[{'uri':'0.png'},{'"
                                                                   "uri':'1.png'},{'uri':'2.png'},{"
                                                                   "'uri':'3.png'}],"
                                                                   "'textures':[{'source':0},{'"
                                                                   "source':1},{'source':2},{'"
                                                                   "source':3}],"
                                                                   "'materials':[{'"
                                                                   "pbrMetallicRoughness':{'"
                                                                   "baseColorTexture':{'index':3}},"
                                                                   "'extensions':{%s}}]",
                   extensions))
        ->materials;
}

#define assert_role(ROLE, ...)                                                                     \
    assert_floats(stated(material, VENEER_ROLE_##ROLE)->numbers, __VA_ARGS__)
#define assert_map(ROLE, name)                                                                     \
    assert_string_equal(stated(material, VENEER_ROLE_##ROLE)->texture.file, name)

TEST(every_member_of_a_layer_reaches_its_role) {
    const model_material *material = material_with(
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.25,"
        "'clearcoatTexture':{'index':0},'clearcoatRoughnessTexture':{'index':1},"
        "'clearcoatNormalTexture':{'index':2,'scale':-3}},"
        "'KHR_materials_iridescence':{'iridescenceFactor':0.75,'iridescenceIor':1.75,"
        "'iridescenceThicknessMinimum':900,'iridescenceThicknessMaximum':200,"
        "'iridescenceTexture':{'index':1},'iridescenceThicknessTexture':{'index':2}},"
        "'KHR_materials_anisotropy':{'anisotropyStrength':0.125,'anisotropyRotation':-2,"
        "'anisotropyTexture':{'index':3}},'KHR_materials_ior':{'ior':2.5},"
        "'KHR_materials_transmission':{'transmissionFactor':0.625,'transmissionTexture':{'index':0}"
        "},"
        "'KHR_materials_volume':{'thicknessFactor':7,'thicknessTexture':{'index':1},"
        "'attenuationDistance':9,'attenuationColor':[0.5,0.25,1]},"
        "'KHR_materials_dispersion':{'dispersion':5},"
        "'KHR_materials_diffuse_transmission':{'diffuseTransmissionFactor':0.375,"
        "'diffuseTransmissionColorFactor':[1,0.5,0],'diffuseTransmissionTexture':{'index':2},"
        "'diffuseTransmissionColorTexture':{'index':3}}");
    assert_role(CLEARCOAT, 0.5f);
    assert_role(CLEARCOAT_ROUGHNESS, 0.25f);
    assert_role(CLEARCOAT_NORMAL_STRENGTH, -3);
    assert_map(CLEARCOAT_MAP, "0.png");
    assert_map(CLEARCOAT_ROUGHNESS_MAP, "1.png");
    assert_map(CLEARCOAT_NORMAL_MAP, "2.png");
    assert_role(IRIDESCENCE, 0.75f);
    assert_role(IRIDESCENCE_IOR, 1.75f);
    assert_role(IRIDESCENCE_THICKNESS_MIN, 900);
    assert_role(IRIDESCENCE_THICKNESS, 200);
    assert_map(IRIDESCENCE_MAP, "1.png");
    assert_map(IRIDESCENCE_THICKNESS_MAP, "2.png");
    assert_role(ANISOTROPY, 0.125f);
    assert_role(ANISOTROPY_ROTATION, -2);
    assert_map(ANISOTROPY_MAP, "3.png");
    assert_role(IOR, 2.5f);
    assert_role(TRANSMISSION, 0.625f);
    assert_map(TRANSMISSION_MAP, "0.png");
    assert_role(THICKNESS, 7);
    assert_map(THICKNESS_MAP, "1.png");
    assert_role(ATTENUATION_DISTANCE, 9);
    assert_role(ATTENUATION_COLOR, 0.5f, 0.25f, 1);
    assert_role(DISPERSION, 5);
    assert_role(DIFFUSE_TRANSMISSION, 0.375f);
    assert_role(DIFFUSE_TRANSMISSION_COLOR, 1, 0.5f, 0);
    assert_map(DIFFUSE_TRANSMISSION_MAP, "2.png");
    assert_map(DIFFUSE_TRANSMISSION_COLOR_MAP, "3.png");
}

TEST(a_layers_map_with_no_factor_is_multiplied_by_the_default_of_zero) {
    const model_material *material = material_with(
        "'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0}},'KHR_materials_ior':{},"
        "'KHR_materials_volume':{'thicknessTexture':{'index':0}},'KHR_materials_iridescence':{}");
    assert_role(CLEARCOAT, 0);
    assert_role(THICKNESS, 0);
    assert_role(ATTENUATION_COLOR, 1, 1, 1);
    assert_role(IOR, 1.5f);
    assert_role(IRIDESCENCE_IOR, 1.3f);
    assert_role(IRIDESCENCE_THICKNESS_MIN, 100);
    assert_role(IRIDESCENCE_THICKNESS, 400);
    assert_false(material->roles[VENEER_ROLE_TRANSMISSION].stated);
}

TEST(specular_glossiness_replaces_its_metallic_roughness_fallback) {
    const model_material *material =
        material_with("'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.5,0.25,1,0.75],"
                      "'specularFactor':[0.125,0.5,0],'glossinessFactor':0.75}");
    assert_role(BASE_COLOR, 0.5f, 0.25f, 1);
    assert_role(OPACITY, 0.75f);
    assert_role(METALLIC, 0);
    assert_role(IOR, 0);
    assert_role(REFLECTANCE_COLOR, 0.125f, 0.5f, 0);
    assert_role(ROUGHNESS, 0.25f);
    assert_false(material->roles[VENEER_ROLE_BASE_COLOR_MAP].stated);

    material = material_with("'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},"
                             "'specularGlossinessTexture':{'index':1}}");
    assert_map(BASE_COLOR_MAP, "0.png");
    assert_map(REFLECTANCE_COLOR_MAP, "1.png");
    assert_map(GLOSSINESS_MAP, "1.png");
    assert_role(GLOSSINESS, 1);
    assert_false(material->roles[VENEER_ROLE_ROUGHNESS].stated);
}

static const char *write_variants(const char *mappings) {
    add_triangle();
    return write_gltf(
        ONE_PRIMITIVE(
            "'attributes':{'POSITION':0},'material':0,'extensions':"
            "{'KHR_materials_variants':{'mappings':[%s]}}") ","
                                                            "'materials':[{'name':'plain'},{'name':"
                                                            "'red'}],'extensions':{'KHR_materials_"
                                                            "variants':"
                                                            "{'variants':[{'name':'Ruby'},{'name':'"
                                                            "Bare'},{'name':'Cherry'}]}}",
        mappings);
}

TEST(variants_map_parts_to_other_materials) {
    const model *loaded = load(write_variants("{'material':1,'variants':[2,0]}"));
    assert_int_equal(loaded->variant_count, 3);
    assert_string_equal(loaded->variants[2], "Cherry");
    const model_part *part = loaded->parts;
    assert_string_equal(loaded->materials[part->material].name, "plain");
    assert_int_equal(part->mapping_count, 2);
    assert_int_equal(part->mappings[0].variant, 2);
    assert_string_equal(loaded->materials[part->mappings[0].material].name, "red");

    assert_contains(refusal(write_variants("{'material':1,'variants':[3]}")),
                    "mappings[0].variants[0]: index 3 is out of range");
    assert_contains(refusal(write_variants("{'variants':[0]}")), "\"material\" is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_a_layer_reaches_its_role),
        cmocka_unit_test(a_layers_map_with_no_factor_is_multiplied_by_the_default_of_zero),
        cmocka_unit_test(specular_glossiness_replaces_its_metallic_roughness_fallback),
        cmocka_unit_test(variants_map_parts_to_other_materials),
    };
    return RUN_TESTS(tests);
}
