# shellcheck shell=bash
# What the scripts share. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# missing_packages GROUP...: prints the packages of those groups of packages.txt that are not installed.
missing_packages() {
    awk -v groups=" $* " '/^\[/ { on = index(groups, " " substr($1, 2, length($1) - 2) " ") }
        on && /^[a-z]/ { print $1 }' "$root/scripts/packages.txt" |
        grep -vxFf <(dpkg-query -Wf '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p') ||
        true
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# try_installing PACKAGE...: installs those that the system offers.
try_installing() {
    (($#)) || return 0
    echo "Installing as root: $*" >&2
    as_root apt-get update -qq >&2 || true
    local package offered=()
    for package; do
        if apt-cache show "$package" &>/dev/null; then offered+=("$package"); fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${offered[@]}" >&2 || true
}

# install_packages GROUP...: installs what is missing of those groups. It fails if a package is still
# missing afterwards, unless that package is in the group "optional".
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here: docs/installing.md lists the packages to install." >&2
        return
    fi
    local missing
    mapfile -t missing < <(missing_packages "$@")
    try_installing "${missing[@]}"
    mapfile -t missing < <(missing_packages "${@/optional/}")
    if ((${#missing[@]})); then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# configure FOLDER OPTION...: a folder that was configured before keeps its generator.
configure() {
    CMAKE_GENERATOR=Ninja cmake --log-level=NOTICE -S "$root" -B "$@" >/dev/null
}

# build FOLDER [TARGET...]
build() {
    cmake --build "$1" --parallel "$(nproc)" ${2:+--target "${@:2}"} >&2
}
