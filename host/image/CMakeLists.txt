add_layer(layer_base layer_formats stb_parts)

find_file(VENEER_FONT DejaVuSansMono.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF truetype
    DOC "DejaVu Sans Mono (fonts-dejavu-core), which is embedded")
set_source_files_properties(label.c PROPERTIES
    COMPILE_DEFINITIONS "LABEL_FONT_FILE=\"${VENEER_FONT}\"" OBJECT_DEPENDS "${VENEER_FONT}")
# -O2 vectorises none of their loops.
set_source_files_properties(mipmap.c rows.c decode.c image.c PROPERTIES COMPILE_OPTIONS -O3)
