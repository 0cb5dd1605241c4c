# The installation, which can be moved as a whole. What the build makes is also laid out this way
# in the build folder, so that it too can serve as the SDK.
include(CMakePackageConfigHelpers)

# ---- Programs, library and data. Plugins and workers install themselves. ----
install(TARGETS veneer veneer_headless veneer_plugin_abi EXPORT veneer LIBRARY DESTINATION lib)
install(DIRECTORY host/include/veneer DESTINATION include)
install(DIRECTORY scenes shaders docs DESTINATION share/veneer PATTERN generator EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION share/veneer)

file(READ LICENSE licence)
file(READ cmake/font-notice.txt font_notice)
file(READ cmake/imgui-notice.txt imgui_notice)
file(CONFIGURE OUTPUT share/doc/veneer/copyright
    CONTENT "${licence}\n${font_notice}\n${imgui_notice}" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/share/doc/veneer/copyright" DESTINATION share/doc/veneer)

# ---- The CMake package and pkg-config files ----
set(package "${PROJECT_BINARY_DIR}/lib/cmake/veneer")
set(package_files "${package}/veneerConfigVersion.cmake")
write_basic_package_version_file(${package_files} COMPATIBILITY SameMajorVersion)
foreach(name veneerConfig.cmake VeneerPlugin.cmake VeneerEmbed.cmake plugin.map)
    configure_file(cmake/${name} "${package}/${name}" COPYONLY)
    list(APPEND package_files "${package}/${name}")
endforeach()
install(FILES ${package_files} DESTINATION lib/cmake/veneer)
export(EXPORT veneer NAMESPACE veneer:: FILE "${package}/veneerTargets.cmake")
install(EXPORT veneer NAMESPACE veneer:: FILE veneerTargets.cmake DESTINATION lib/cmake/veneer)

file(CREATE_LINK "${PROJECT_SOURCE_DIR}/host/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
foreach(name veneer.pc veneer-headless.pc veneer-plugin.pc)
    configure_file(cmake/${name}.in lib/pkgconfig/${name} @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/lib/pkgconfig/${name}" DESTINATION lib/pkgconfig)
endforeach()

if(NOT TARGET veneer_cli)
    return()
endif()

# ---- The command, and what it writes from its own tables ----
install(TARGETS veneer_cli RUNTIME DESTINATION bin)
function(install_page option folder name)
    set(path "${PROJECT_BINARY_DIR}/${folder}/${name}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
    add_custom_command(OUTPUT "${path}" COMMAND veneer_cli --${option} > "${path}"
        DEPENDS veneer_cli COMMENT "Writing ${folder}/${name}" VERBATIM)
    add_custom_target(${option} ALL DEPENDS "${path}")
    install(FILES "${path}" DESTINATION ${folder})
endfunction()
install_page(man-page share/man/man1 veneer.1)
install_page(bash-completion share/bash-completion/completions veneer)

# ---- The desktop: a launcher, and thumbnails of models ----
install(FILES packaging/veneer.thumbnailer DESTINATION share/thumbnailers)
install(FILES packaging/veneer.xml DESTINATION share/mime/packages)
if(have_viewer)
    install(FILES packaging/veneer.desktop DESTINATION share/applications)
    install(FILES packaging/veneer.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

# Everything that is installed, and no test.
add_custom_target(product)
add_dependencies(product man-page bash-completion)

# ---- Packages: `cpack` in the build folder ----
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Veneer authors")
set(CPACK_PACKAGE_DESCRIPTION "Veneer renders JSON scenes and glTF, OBJ and FBX models, with or
without a display. Each material is a shared library with its own shaders.
It also bakes, checks and converts normal maps. The SDK is included.")
set(CPACK_PACKAGE_FILE_NAME "veneer-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Drivers and Embree are loaded while running, so no binary names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1, libgl1-mesa-dri, libglx-mesa0")
if(have_baking)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libembree${embree_major}-${embree_major}")
    find_library(CPACK_VENEER_LOADED_LIBRARIES embree${embree_major})
endif()
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/packaging/BeforePackaging.cmake")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, ffmpeg, gcc, make")
include(CPack)
