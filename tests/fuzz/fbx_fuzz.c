#include "model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return check_bytes(bytes, size, "/nowhere/model.fbx");
}
