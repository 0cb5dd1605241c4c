#include "plugin/vet.h"

#include "base/limits.h"

#include <math.h>

static bool vet_known(const char *field, uint32_t value, uint32_t most, veneer_error *error) {
    return value <= most ||
           fail(error, "unknown `%s` %u; it may need a newer Veneer", field, value);
}

static bool vet_repeat(const veneer_plugin *descriptor, const veneer_pass *pass,
                       veneer_error *error) {
    if (pass->repeat > LIMIT_REPEATS)
        return fail(error, "%u repeats are over the limit of %d", pass->repeat, LIMIT_REPEATS);
    if (!pass->repeat_param)
        return true;
    const veneer_param *param = plugin_param_named(descriptor, pass->repeat_param);
    if (!param)
        return fail(error, "repeats by \"%s\", which is no parameter", pass->repeat_param);
    bool is_count = param->type == VENEER_INT && param->minimum >= 0 && param->maximum > 0 &&
                    param->maximum <= LIMIT_REPEATS;
    if (param->count || (!is_count && param->type != VENEER_BOOL && param->type != VENEER_FLOAT))
        return fail(error,
                    "repeats by \"%s\"; expected a bool, a float, or an int with a range within "
                    "0 to %d",
                    param->name, LIMIT_REPEATS);
    return true;
}

bool vet_pass(const veneer_plugin *descriptor, const veneer_pass *pass, veneer_error *error) {
    if (!isfinite(pass->depth_offset) || !isfinite(pass->depth_offset_slope))
        return fail(error, "the depth offset is not finite");
    return vet_known("cull", pass->cull, VENEER_CULL_NONE, error) &&
           vet_known("blend", pass->blend, VENEER_BLEND_MULTIPLY, error) &&
           vet_known("depth_test", pass->depth_test, VENEER_DEPTH_ALWAYS, error) &&
           vet_known("depth_write", pass->depth_write, VENEER_WRITE_OFF, error) &&
           vet_known("reads", pass->reads, VENEER_READS_COLOR | VENEER_READS_DEPTH, error) &&
           vet_repeat(descriptor, pass, error);
}
