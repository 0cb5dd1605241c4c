add_layer(layer_world layer_shader)
file(GLOB rays CONFIGURE_DEPENDS rays/*.c)
target_sources(layer_render PRIVATE ${rays})
target_compile_definitions(layer_render PRIVATE VENEER_VERSION="${PROJECT_VERSION}")

# These layers define the functions of veneer.h.
add_library(veneer SHARED $<TARGET_OBJECTS:layer_render> $<TARGET_OBJECTS:layer_world>
    $<TARGET_OBJECTS:layer_shader>)
add_library(veneer::veneer ALIAS veneer)
target_link_libraries(veneer PUBLIC veneer::plugin PRIVATE layer_asset layer_gpu layer_material)
set_target_properties(veneer PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
# Its idle threads rest in its code for a moment, so dlclose must leave that in place.
target_link_options(veneer PRIVATE -Wl,-z,nodelete)
add_dependencies(veneer workers plugins)
