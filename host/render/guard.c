#include "plugin/guard.h"

void veneer_guard_plugins(const veneer_guard_desc *desc) {
    guard_begin(desc);
}
