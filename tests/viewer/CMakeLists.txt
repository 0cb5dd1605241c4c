pkg_check_modules(x11 REQUIRED IMPORTED_TARGET GLOBAL x11)
target_link_libraries(viewer_helpers PUBLIC PkgConfig::x11)
target_compile_definitions(viewer_helpers PRIVATE PANEL_FONT_FILE="${VENEER_PANEL_FONT}")
