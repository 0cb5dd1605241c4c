# shellcheck shell=bash
# What the scripts share. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages GROUP...: installs what is missing of those groups of packages.txt.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here: install the equivalents of scripts/packages.txt yourself." >&2
        return
    fi
    local wanted missing as_root=()
    wanted=$(awk -v groups=" $* " '/^\[/ { on = index(groups, " " substr($1, 2, length($1) - 2) " ") }
        on && /^[a-z]/ { print $1 }' "$root/scripts/packages.txt")
    mapfile -t missing < <(grep -vxFf <(dpkg-query -Wf '${db:Status-Status} ${Package}\n' |
        sed -n 's/^installed //p') <<<"$wanted")
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
    fi
    echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# configure FOLDER OPTION...: a folder that was configured before keeps its generator.
configure() {
    CMAKE_GENERATOR=Ninja cmake --log-level=WARNING -S "$root" -B "$@" >/dev/null
}

# build FOLDER [TARGET]
build() {
    cmake --build "$1" --parallel "$(nproc)" ${2:+--target "$2"} >&2
}
