# Each NAME.c is a plugin, with shaders/NAME.frag and perhaps shaders/NAME.vert. Those that
# include core.h also get shaders/core.glsl.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/veneer/plugins")
set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
add_custom_target(plugins)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    file(GLOB shaders CONFIGURE_DEPENDS "${shader_folder}/${name}.*")
    file(STRINGS "${source}" uses_core REGEX "#include \"core.h\"")
    if(uses_core)
        list(APPEND shaders core.glsl)
    endif()
    veneer_add_plugin(${name} SOURCES "${source}" SHADER_FOLDER "${shader_folder}"
        SHADERS ${shaders})
    add_dependencies(plugins ${name})
    install(TARGETS ${name} LIBRARY DESTINATION lib/veneer/plugins)
endforeach()

# Each NAME.glsl is a plugin as it stands.
file(GLOB materials CONFIGURE_DEPENDS *.glsl)
foreach(material IN LISTS materials)
    get_filename_component(name "${material}" NAME)
    configure_file(${name} "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${name}" COPYONLY)
endforeach()
install(FILES ${materials} DESTINATION lib/veneer/plugins)
