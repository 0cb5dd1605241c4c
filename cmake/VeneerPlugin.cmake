# veneer_embed(TARGET SYMBOL FOLDER FILE...)
# Gives TARGET a header SYMBOL.h that holds the files as `veneer_file SYMBOL[]`, each named by its
# path from FOLDER.
function(veneer_embed target symbol folder)
    get_filename_component(folder "${folder}" ABSOLUTE)
    set(paths "")
    foreach(file IN LISTS ARGN)
        get_filename_component(path "${file}" ABSOLUTE BASE_DIR "${folder}")
        list(APPEND paths "${path}")
    endforeach()
    string(REPLACE ";" "|" joined "${paths}")
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded")
    add_custom_command(OUTPUT "${generated}/${symbol}.h"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${generated}/${symbol}.h" "-DSYMBOL=${symbol}"
            "-DFOLDER=${folder}" "-DFILES=${joined}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/VeneerEmbed.cmake"
        DEPENDS ${paths} COMMENT "Embedding the files of ${target}" VERBATIM)
    target_sources(${target} PRIVATE "${generated}/${symbol}.h")
    target_include_directories(${target} PRIVATE "${generated}")
endfunction()

# veneer_add_plugin(NAME SOURCES file... [SHADERS file...] [SHADER_FOLDER dir])
# Builds NAME.so, which exports only veneer_plugin_entry. Its sources include "veneer_shaders.h" and
# set `.files = veneer_shaders`. SHADERS are relative to SHADER_FOLDER, by default the current one.
function(veneer_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SHADER_FOLDER" "SOURCES;SHADERS")
    if(NOT arg_SHADER_FOLDER)
        set(arg_SHADER_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    add_library(${name} MODULE ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(${name} PRIVATE veneer::plugin -lm)
    target_link_options(${name} PRIVATE
        "-Wl,--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
    veneer_embed(${name} veneer_shaders "${arg_SHADER_FOLDER}" ${arg_SHADERS})
endfunction()
