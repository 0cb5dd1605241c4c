# Makes a folder's C files a static library, layer_FOLDER, that uses the given libraries.
function(add_tool_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
    add_library(layer_${name} STATIC ${sources})
    target_include_directories(layer_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(layer_${name} PUBLIC ${ARGN})
endfunction()

add_tool_layer(atlas layer_image layer_mesh)
add_tool_layer(bake layer_atlas layer_model baking_libraries ${CMAKE_DL_LIBS})
if(have_baking)
    target_compile_definitions(layer_bake PRIVATE EMBREE_MAJOR=${embree_major})
else()
    set_source_files_properties(bake/rays.c PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(layer_bake PRIVATE bake/left_out/rays.c)
endif()
add_tool_layer(normalmap layer_atlas layer_bake)

# These two read options and write JSON as every command does.
set(cli_basics cli/arguments.c cli/json_output.c cli/terminal.c)
list(TRANSFORM cli_basics PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
add_tool_layer(input veneer layer_model layer_normalmap layer_scene)
target_sources(layer_input PRIVATE ${cli_basics})
add_tool_layer(document layer_input)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.c bake/commands/*.c normalmap/commands/*.c pictures/*.c
    plugincheck/*.c sdk/*.c)
list(REMOVE_ITEM sources ${cli_basics})
list(FILTER sources EXCLUDE REGEX "/cli/left_out/")
add_executable(veneer_cli ${sources})
# CMake's own path for the build folder ends in an empty entry, which means the current folder.
set_target_properties(veneer_cli PROPERTIES OUTPUT_NAME veneer INSTALL_RPATH "$ORIGIN/../lib"
    BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(veneer_cli PRIVATE veneer veneer_headless layer_document layer_normalmap
    layer_model layer_material)

if(have_viewer)
    get_filename_component(font_folder "${VENEER_FONT}" DIRECTORY)
    find_file(VENEER_PANEL_FONT DejaVuSans.ttf REQUIRED
        HINTS "${font_folder}" "${font_folder}/../dejavu-sans-fonts"
        DOC "DejaVu Sans (fonts-dejavu-core), which is embedded")
    add_tool_layer(ui layer_base glad viewer_libraries stb_parts)
    file(GLOB sources CONFIGURE_DEPENDS ui/*.cpp)
    target_sources(layer_ui PRIVATE ${sources})
    target_compile_definitions(layer_ui PRIVATE UI_FONT_FILE="${VENEER_PANEL_FONT}")
    # The little that Dear ImGui takes of C++'s library is linked in, so that commands that open no
    # window load nothing more.
    target_link_options(layer_ui INTERFACE -static-libstdc++ -static-libgcc)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS viewer/*.c)
    target_sources(veneer_cli PRIVATE ${sources})
    target_link_libraries(veneer_cli PRIVATE layer_ui)
else()
    target_sources(veneer_cli PRIVATE cli/left_out/viewer.c)
endif()

set(template "${CMAKE_CURRENT_SOURCE_DIR}/sdk/template")
file(GLOB_RECURSE files CONFIGURE_DEPENDS "${template}/*")
veneer_embed(veneer_cli plugin_template "${template}" ${files})

# A folder with a CMakeLists.txt of its own adds its library and its commands there.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    include("${list}")
endforeach()
