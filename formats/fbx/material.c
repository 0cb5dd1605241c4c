/* Materials. FBX itself has only Lambert and Phong. 3ds Max and Maya add the parameters of their
 * own materials as properties with names such as "3dsMax|main|roughness". Those are recognised by
 * the part after the last bar, in any letter case, and take precedence. */
#include "fbx/scene.h"

#include "base/text.h"

/* The properties that textures are connected to. For each role, the first row that has one counts.
 * Bump maps are the exception: a normal map and a height map may both be used. */
static const struct {
    const char *names;
    uint32_t role;
    bool is_only_blenders; /* which keeps its roughness and metalness in Phong's properties */
} slots[] = {
    {"baseColor base_color base_color_map baseColorMap TEX_color_map", VENEER_ROLE_BASE_COLOR_MAP,
     false},
    {"DiffuseColor DiffuseTexture", VENEER_ROLE_BASE_COLOR_MAP, false},
    {"texmap_diffuse texmapDiffuse diff_color_map", VENEER_ROLE_BASE_COLOR_MAP, false},
    {"TransparentColor TransparencyFactor", VENEER_ROLE_OPACITY_MAP, false},
    {"opacity opacity_map cutout_map AlphaMap geometry_opacity_map texmap_opacity texmapOpacity",
     VENEER_ROLE_OPACITY_MAP, false},
    {"NormalMap NormalTexture normalCamera norm_map TEX_normal_map", VENEER_ROLE_HEIGHT_MAP, false},
    {"Bump bump_map texmap_bump texmapBump", VENEER_ROLE_HEIGHT_MAP, false},
    {"emissionColor emission_color_map emit_color_map emissionMap TEX_emissive_map",
     VENEER_ROLE_EMISSIVE_MAP, false},
    {"EmissiveColor texmap_self_illumination", VENEER_ROLE_EMISSIVE_MAP, false},
    {"EmissiveFactor", VENEER_ROLE_EMISSIVE_MAP, false},
    {"metalness metalness_map base_metalness_map metalnessMap texmap_metalness TEX_metallic_map",
     VENEER_ROLE_METALLIC_MAP, false},
    {"ReflectionFactor", VENEER_ROLE_METALLIC_MAP, true},
    {"roughness_map glossiness_map specular_roughness_map roughnessMap specularRoughness "
     "TEX_roughness_map",
     VENEER_ROLE_ROUGHNESS_MAP, false},
    {"ShininessExponent", VENEER_ROLE_ROUGHNESS_MAP, true},
    {"ao_map ambientOcclusionMap TEX_ao_map", VENEER_ROLE_OCCLUSION_MAP, false},
};

/* Whether the part of a property's name after its last bar is one of these words. */
static bool is_among(const char *property, const char *words) {
    const char *bar = strrchr(property, '|'), *name = bar ? bar + 1 : property;
    size_t length = strlen(name);
    char word[32];
    for (size_t size; (size = strcspn(words, " ")); words += size + (words[size] == ' ')) {
        if (size != length)
            continue;
        text_format(word, sizeof word, "%.*s", (int)size, words);
        if (text_same_letters(word, name))
            return true;
    }
    return false;
}

/* A numeric property of the exporter's own that has one of these names, or NULL. */
static const fbx_record *parameter(const fbx_object *object, const char *names) {
    for (size_t i = 0; i < object->properties.count; i++) {
        const fbx_record *property = object->properties.records[i];
        const char *name = fbx_string(property, 0);
        if (strchr(name, '|') && is_among(name, names) &&
            isfinite(fbx_number(property, FBX_PROPERTY_VALUE, NAN)))
            return property;
    }
    return NULL;
}

static double value_of(const fbx_record *property, double otherwise) {
    return fbx_number(property, FBX_PROPERTY_VALUE, otherwise);
}

/* Returns whether there is such a colour. A single number is a grey. */
static bool read_color(const fbx_record *property, double factor, float rgb[3]) {
    for (size_t i = 0; i < 3; i++)
        rgb[i] =
            (float)(factor * fbx_number(property, FBX_PROPERTY_VALUE + i, value_of(property, NAN)));
    return all_finite(rgb, 3);
}

static bool read_scaled_color(const fbx_object *object, const char *color, const char *factor,
                              float rgb[3]) {
    return read_color(fbx_property(object, color), fbx_property_number(object, factor, 1), rgb);
}

static void state_number(model_material *material, int role, double number) {
    if (isfinite(number))
        material_state_number(material, role, number);
}

static double mean(const float rgb[3]) {
    return ((double)rgb[0] + rgb[1] + rgb[2]) / 3;
}

/* NaN if the material does not state it. */
static double read_opacity(const fbx_object *object) {
    const fbx_record *plain = fbx_property(object, "Opacity");
    float rgb[3];
    if (plain)
        return value_of(plain, NAN);
    if (read_scaled_color(object, "TransparentColor", "TransparencyFactor", rgb))
        return mean(rgb) != 0 ? 1 - mean(rgb) : NAN;
    /* With no colour the factor counts alone, but Maya leaves it at 1 on opaque materials. */
    double factor = fbx_property_number(object, "TransparencyFactor", 0);
    return factor > 0 && factor < 1 ? 1 - factor : NAN;
}

static void state_phong(const fbx_scene *scene, const fbx_object *object,
                        model_material *material) {
    float rgb[3];
    if (read_scaled_color(object, "EmissiveColor", "EmissiveFactor", rgb))
        material_state_color(material, VENEER_ROLE_EMISSIVE, rgb);
    bool has_diffuse = read_scaled_color(object, "DiffuseColor", "DiffuseFactor", rgb);
    if (has_diffuse)
        material_state_color(material, VENEER_ROLE_BASE_COLOR, rgb);
    double exponent = fbx_property_number(object, "ShininessExponent", NAN);
    if (!isnan(exponent))
        material_state_shininess(material, exponent);
    bool has_specular = read_scaled_color(object, "SpecularColor", "SpecularFactor", rgb);
    if (has_specular)
        material_state_color(material, VENEER_ROLE_SPECULAR, rgb);
    bool is_matte = has_specular ? mean(rgb) == 0 : has_diffuse && isnan(exponent);
    if (is_matte)
        material_state_number(material, VENEER_ROLE_ROUGHNESS, 1);
    state_number(material, VENEER_ROLE_OPACITY, read_opacity(object));
    /* Blender writes a strength of 0 for a material that has no normal map. */
    double strength = fbx_property_number(object, "BumpFactor", 0);
    state_number(material, VENEER_ROLE_NORMAL_STRENGTH, strength != 0 ? strength : NAN);
    if (scene->blender_version) {
        /* Blender's exponent is (10 * (1 - roughness))^2. */
        state_number(material, VENEER_ROLE_ROUGHNESS, 1 - sqrt(exponent) / 10);
        state_number(material, VENEER_ROLE_METALLIC,
                     fbx_property_number(object, "ReflectionFactor", NAN));
    } else if (read_scaled_color(object, "ReflectionColor", "ReflectionFactor", rgb) &&
               mean(rgb) > 0) {
        builder_warn(scene->build, "the mirror reflection of materials is ignored");
    }
}

/* Whether its roughness and its roughness map hold glossiness, which is 1 - roughness. */
static bool uses_glossiness(const fbx_object *object) {
    return value_of(parameter(object, "roughness_inv useGlossiness"), 0) == 1;
}

static void state_parameters(const fbx_object *object, model_material *material) {
    float rgb[3];
    if (read_color(parameter(object, "baseColor base_color"),
                   value_of(parameter(object, "base base_weight"), 1), rgb))
        material_state_color(material, VENEER_ROLE_BASE_COLOR, rgb);
    /* 3ds Max has already worked its luminance into EmissiveColor. */
    if (!fbx_own_property(object, "EmissiveColor") &&
        read_color(parameter(object, "emissionColor emission_color emit_color emissive"),
                   value_of(parameter(object, "emission emission_weight emissive_intensity"), 1),
                   rgb))
        material_state_color(material, VENEER_ROLE_EMISSIVE, rgb);
    if (read_color(parameter(object, "opacity"), 1, rgb))
        material_state_number(material, VENEER_ROLE_OPACITY, mean(rgb));
    state_number(material, VENEER_ROLE_METALLIC,
                 value_of(parameter(object, "metalness metallic base_metalness"), NAN));
    double roughness = value_of(
        parameter(object, "roughness glossiness specularRoughness specular_roughness"), NAN);
    state_number(material, VENEER_ROLE_ROUGHNESS,
                 uses_glossiness(object) ? 1 - roughness : roughness);
}

/* 3ds Max switches "bump_map" with "bump_map_on". Stingray switches "TEX_ao_map" with "use_ao_map".
 */
static bool is_switched_off(const fbx_object *object, const char *property) {
    static const char stingray[] = "Maya|TEX_";
    char name[FBX_MAX_STRING_BYTES + 8];
    if (strncmp(property, stingray, sizeof stingray - 1) == 0)
        text_format(name, sizeof name, "Maya|use_%s", property + sizeof stingray - 1);
    else
        text_format(name, sizeof name, "%s_on", property);
    return fbx_property_number(object, name, 1) == 0;
}

/* Which of a part's two UV sets has this name, or -1 if both are taken by other names. */
static int assign_uv_set(fbx_material *made, const char *name, const char *const *uv_names) {
    size_t index = 0;
    while (uv_names[index] && strcmp(uv_names[index], name) != 0)
        index++;
    if (!uv_names[index] || !*name)
        return 0;
    int set = index > 0;
    if (made->uv_names[set] && strcmp(made->uv_names[set], name) != 0)
        return -1;
    made->uv_names[set] = name;
    return set;
}

static void choose_textures(fbx_scene *scene, const fbx_object *object,
                            const fbx_texture *chosen[COUNT_OF(slots)]) {
    FBX_EACH_LINK(link, scene->file, object->sources, FBX_TEXTURE) {
        const fbx_texture *texture = fbx_read_texture(scene, link->object);
        for (size_t i = 0; texture && i < COUNT_OF(slots); i++)
            if (!chosen[i] && (scene->blender_version || !slots[i].is_only_blenders) &&
                is_among(link->property, slots[i].names) &&
                !is_switched_off(object, link->property))
                chosen[i] = texture;
    }
}

static void state_textures(fbx_scene *scene, const fbx_object *object, const char *const *uv_names,
                           fbx_material *made) {
    model_material *material = &scene->build->made->materials[made->index];
    const fbx_texture *chosen[COUNT_OF(slots)] = {0};
    choose_textures(scene, object, chosen);
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        uint32_t role = slots[i].role;
        if (!chosen[i] || (material->roles[role].stated && role != VENEER_ROLE_HEIGHT_MAP))
            continue;
        texture_desc desc = chosen[i]->desc;
        desc.uv_set = assign_uv_set(made, chosen[i]->uv_name, uv_names);
        if (role == VENEER_ROLE_ROUGHNESS_MAP && uses_glossiness(object))
            desc.remap = (texture_remap){.base = 1, .gain_over_one = -2};
        if (role == VENEER_ROLE_HEIGHT_MAP)
            desc.directx_green = value_of(parameter(object, "normal_flip_green"), 0) != 0;
        if (desc.uv_set < 0)
            builder_warn(scene->build, "textures on a third UV set are ignored");
        else
            material_connect_texture(material, role, &desc);
    }
    FBX_EACH_LINK(link, scene->file, object->sources, FBX_TEXTURE) {
        const fbx_texture *texture = fbx_read_texture(scene, link->object);
        bool is_used = !texture || is_switched_off(object, link->property);
        for (int role = 0; !is_used && role < ROLE_COUNT; role++)
            is_used = material->roles[role].texture.file == texture->desc.file;
        if (!is_used)
            fbx_warn_of_texture(scene, texture);
    }
}

const fbx_material *fbx_use_material(fbx_scene *scene, fbx_object *object,
                                     const char *const *uv_names) {
    fbx_material **made = object ? &object->made.material : &scene->no_material;
    if (*made)
        return *made;
    if (!fbx_spend(scene->file, sizeof(model_material) / sizeof(double)) ||
        !(*made = fbx_allocate(scene->file, 1, sizeof **made)))
        return NULL;
    (*made)->index = scene->build->made->material_count;
    model_material *material = builder_add_material(scene->build, object ? object->name : "");
    if (object) {
        state_phong(scene, object, material);
        state_parameters(object, material);
        state_textures(scene, object, uv_names, *made);
        material_infer_alpha_mode(material);
    }
    return scene->file->failed ? NULL : *made;
}
