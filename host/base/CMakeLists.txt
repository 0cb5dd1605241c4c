pkg_check_modules(cjson REQUIRED IMPORTED_TARGET GLOBAL libcjson)
find_library(utf8proc_library utf8proc REQUIRED)
add_layer(PkgConfig::cjson ${utf8proc_library} Threads::Threads m)
target_include_directories(layer_base PRIVATE "${PROJECT_BINARY_DIR}/left_out")
