# An independent writer and reader.
pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
set_property(TARGET image_test APPEND PROPERTY LINK_LIBRARIES PkgConfig::png)
