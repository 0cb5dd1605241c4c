add_library(layer_formats STATIC tables.c)
target_link_libraries(layer_formats PUBLIC layer_image layer_model)
