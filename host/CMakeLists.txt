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

# A program that libveneer starts, to keep what may crash or hang out of the caller's process.
add_custom_target(workers)
function(add_worker name)
    add_executable(veneer-${name} ${ARGN})
    set_target_properties(veneer-${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/veneer")
    add_dependencies(workers veneer-${name})
    install(TARGETS veneer-${name} RUNTIME DESTINATION lib/veneer)
endfunction()

foreach(layer base image mesh model scene plugin material environment asset world gpu shader
        render probe headless)
    add_subdirectory(${layer})
endforeach()
