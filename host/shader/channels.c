/* The channels' names and depths. */
#include <assert.h>
#include <veneer/veneer.h>

static const struct {
    const char *name;
    int bits;
} channels[VENEER_CHANNEL_COUNT] = {
    [VENEER_CHANNEL_COLOR] = {"color", 8},
    [VENEER_CHANNEL_NORMAL] = {"normal", 16},
    [VENEER_CHANNEL_GEOMETRIC_NORMAL] = {"geometric_normal", 16},
    [VENEER_CHANNEL_TANGENT] = {"tangent", 16},
    [VENEER_CHANNEL_HANDEDNESS] = {"handedness", 8},
    [VENEER_CHANNEL_UV] = {"uv", 16},
    [VENEER_CHANNEL_ALBEDO] = {"albedo", 8},
    [VENEER_CHANNEL_MATERIAL_ID] = {"material_id", 8},
    [VENEER_CHANNEL_OBJECT_ID] = {"object_id", 8},
    [VENEER_CHANNEL_INVALID] = {"invalid", 8},
    [VENEER_CHANNEL_ROUGHNESS] = {"roughness", 8},
    [VENEER_CHANNEL_METALLIC] = {"metallic", 8},
    [VENEER_CHANNEL_OCCLUSION] = {"occlusion", 8},
    [VENEER_CHANNEL_EMISSIVE] = {"emissive", 8},
    [VENEER_CHANNEL_DEPTH] = {"depth", 16},
    [VENEER_CHANNEL_WIREFRAME] = {"wireframe", 8},
};

const char *veneer_channel_name(veneer_channel channel) {
    assert(channel < VENEER_CHANNEL_COUNT);
    return channels[channel].name;
}

int veneer_channel_bits(veneer_channel channel) {
    assert(channel < VENEER_CHANNEL_COUNT);
    return channels[channel].bits;
}
