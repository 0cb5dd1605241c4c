#include "base/features.h"

#include "base/text.h"

typedef struct feature {
    const char *name, *description, *packages;
} feature;

static const feature left_out[] = {
#include "left_out.inc"
    {0},
};

bool feature_require(const char *name, veneer_error *error) {
    for (const feature *each = left_out; each->name; each++)
        if (text_same_letters(each->name, name))
            return fail_system(error,
                               "%s was left out of this build of Veneer; install %s and build it "
                               "again (docs/installing.md names the packages of other systems)",
                               each->description, each->packages);
    return true;
}
