pkg_check_modules(image_libraries REQUIRED IMPORTED_TARGET GLOBAL stb libpng zlib)
add_layer(layer_base PkgConfig::image_libraries)

find_file(VENEER_FONT DejaVuSansMono.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF truetype
    DOC "DejaVu Sans Mono (fonts-dejavu-core), which is embedded")
set_source_files_properties(label.c PROPERTIES
    COMPILE_DEFINITIONS "LABEL_FONT_FILE=\"${VENEER_FONT}\"" OBJECT_DEPENDS "${VENEER_FONT}")
# -O2 vectorises none of its loops.
set_source_files_properties(mipmap.c PROPERTIES COMPILE_OPTIONS -O3)
