# Run with cmake -P: writes OUTPUT, a header that defines `const veneer_file SYMBOL[]` from the
# FILES (separated by "|"), each named by its path from FOLDER.
string(REPLACE "|" ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    file(RELATIVE_PATH name "${FOLDER}" "${path}")
    string(REGEX REPLACE "([\\\"?])" "\\\\\\1" name "${name}")
    string(APPEND entries "    {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "/* Generated from shader sources. */\n#include <veneer/plugin.h>\n\n"
    "static const veneer_file ${SYMBOL}[] = {\n${entries}    {NULL, NULL},\n};\n")
