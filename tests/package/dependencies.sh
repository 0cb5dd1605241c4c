#!/bin/bash
# dependencies.sh SOURCE_DIR BUILD_DIR: prints "A B" for each file A of the product that
# includes B or uses a symbol of it. A source and the header of its name count as one file.
set -euo pipefail

cd "$1"
grep -rE --include='*.[ch]' --include='*.cpp' '^#include "' host formats tools |
    while IFS='"' read -r file header _; do
        for top in host formats tools; do
            if [[ -e $top/$header ]]; then echo "${file%%.*} $top/${header%.*}"; fi
        done
    done

cd "$2"
find host formats tools -name '*.o' -print0 | xargs -0 nm -Ag |
    sed -E 's|CMakeFiles/[^/]*\.dir/||; s|\.(c\|cpp)\.o:[0-9a-f]* +| |' |
    awk -v sources="$1" '
        !($1 in exists) { exists[$1] = (getline line < (sources "/" $1 ".c")) >= 0 }
        { name = ($1 ~ /^tools/) " " $3 } # the host and the tools are linked apart
        exists[$1] && $2 == "U" { users[name] = users[name] " " $1 }
        exists[$1] && $2 != "U" && $3 != "main" { owner[name] = $1 }
        END {
            for (name in owner)
                for (i = split(users[name], list, " "); i > 0; i--)
                    print list[i], owner[name]
        }'
