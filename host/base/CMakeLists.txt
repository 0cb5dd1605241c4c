pkg_check_modules(cjson REQUIRED IMPORTED_TARGET GLOBAL libcjson)
find_library(utf8proc_library utf8proc REQUIRED)
add_layer(PkgConfig::cjson ${utf8proc_library} Threads::Threads m)
