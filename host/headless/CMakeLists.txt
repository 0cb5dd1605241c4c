# A library of its own, so that libveneer links no window system.
pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
add_library(veneer_headless SHARED headless.c)
target_link_libraries(veneer_headless PUBLIC veneer::plugin PRIVATE layer_base PkgConfig::egl)
set_target_properties(veneer_headless PROPERTIES OUTPUT_NAME veneer-headless EXPORT_NAME headless
    VERSION ${PROJECT_VERSION} SOVERSION 1)
