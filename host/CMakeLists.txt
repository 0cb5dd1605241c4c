add_library(veneer_plugin_abi INTERFACE)
add_library(veneer::plugin ALIAS veneer_plugin_abi)
set_target_properties(veneer_plugin_abi PROPERTIES EXPORT_NAME plugin)
target_include_directories(veneer_plugin_abi INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")

# Makes the current folder's C files a static library, layer_FOLDER, that uses the given libraries.
function(add_layer)
    get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(layer_${name} STATIC ${sources})
    target_include_directories(layer_${name} PUBLIC "${PROJECT_SOURCE_DIR}/host")
    target_link_libraries(layer_${name} PUBLIC veneer::plugin ${ARGN})
endfunction()

foreach(layer base image mesh model scene plugin material environment asset world gpu shader
        render worker)
    add_subdirectory(${layer})
endforeach()
