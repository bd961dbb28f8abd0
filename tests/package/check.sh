#!/usr/bin/env bash
# check.sh WAY SOURCE BUILD GAME: builds the game outside the checkout, taking sinew in one way, and checks
# that it prints what GAME, the same program built with the project, does. CTest sets CMAKE, CC and CFLAGS.
set -euo pipefail

way=$1 source=$2 build=$3 reference=$4
work=$(mktemp -d "${TMPDIR:-/tmp}/sinew-package-XXXXXX")
trap 'rm -rf "$work"' EXIT
cp -R "$source/tests/package/game" "$work/the game"
cp "$source/animators/mannequin.glb" "$work/the game"
cd "$work/the game"
read -ra flags <<<"${CFLAGS:-}"
export CXXFLAGS=${CFLAGS:-}

fail() {
    echo "$way: $*" >&2
    exit 1
}

plays_the_same() {
    local expected actual
    expected=$("$reference") || fail "the project's own build of the game says: $expected"
    actual=$("$1") || fail "the game says: $actual"
    [[ $actual == "$expected" ]] || fail "the game says \"$actual\", not \"$expected\""
    echo "$actual"
}

# build_with_cmake LANGUAGE [OPTION]...
build_with_cmake() {
    "$CMAKE" -S . -B "$work/$1" "-DGAME_LANGUAGE=$1" "${@:2}"
    "$CMAKE" --build "$work/$1" --parallel 2
    plays_the_same "$work/$1/game"
}

# Installs in one place and moves the package to another, as unpacking an archive of it would.
install_at() {
    DESTDIR=$work/staged "$CMAKE" --install "$build" --prefix /prefix --component sinew_library
    mv "$work/staged/prefix" "$1"
    cmp "$source/animators/animator.schema.json" "$(find "$1" -name animator.schema.json)"
    if grep -rIlF -e "$source/" -e "$build/" "$1"; then
        fail "those installed files name the checkout"
    fi
}

# A repository of the files as they are now, whether or not they are committed.
publish() {
    local repository=$work/sinew.git
    mkdir "$repository"
    cp -R "$source"/{CMakeLists.txt,LICENSE,cmake,include,rules,src} "$repository"
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    git -C "$repository" init --quiet --initial-branch=main
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@localhost commit --quiet -m "The working tree"
    url=file://$repository
}

case $way in
find_package)
    install_at "$work/moved here"
    build_with_cmake C "-DCMAKE_PREFIX_PATH=$work/moved here"
    # This time the dependencies are found without their CMake packages.
    build_with_cmake CXX "-DCMAKE_PREFIX_PATH=$work/moved here" --no-warn-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_cJSON=ON -DCMAKE_DISABLE_FIND_PACKAGE_meshoptimizer=ON
    ;;
pkg_config)
    install_at "$work/moved"
    PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name sinew.pc)")
    export PKG_CONFIG_PATH
    # shellcheck disable=SC2046 # split into words, as on a user's command line
    "$CC" ${flags[@]+"${flags[@]}"} main.c -o game $(pkg-config --cflags --libs sinew)
    plays_the_same ./game
    ;;
fetch_c)
    # Flags that would change the arithmetic, and a warning, as an error, that sinew does not heed.
    publish
    build_with_cmake C "-DGAME_SINEW_URL=$url" -DCMAKE_UNITY_BUILD=ON -DBUILD_SHARED_LIBS=ON \
        "-DCMAKE_C_FLAGS=${CFLAGS:-} -Ofast -march=native -ffp-contract=fast -flto -Werror=float-equal"
    ;;
fetch_cxx)
    # With no build type the game is not optimised, but the library is.
    publish
    build_with_cmake CXX "-DGAME_SINEW_URL=$url" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep -q -e '"command":.* -O3 .*src/kernels/' "$work/CXX/compile_commands.json" || fail "the library is not optimised"
    if grep -e '"command":.*main\.c' "$work/CXX/compile_commands.json" | grep -E -e ' -(O3|w|mavx2|mno-fma|ffp-contract=off) '; then
        fail "the library's flags reach the game"
    fi
    "$CMAKE" --install "$work/CXX" --prefix "$work/shipped"
    [[ ! -e $work/shipped ]] || fail "sinew adds to what the game installs"
    ;;
headers)
    for header in "$source"/include/sinew/*.h; do
        strict=(-fsyntax-only -pedantic-errors -Wall -Wextra -Wundef -Werror "-I$source/include")
        printf '#include <sinew/%s>\n#include <sinew/%s>\n' "${header##*/}" "${header##*/}" >twice.c
        "$CC" -std=c11 -Wstrict-prototypes "${strict[@]}" twice.c
        "${CXX:-c++}" -x c++ -std=c++11 -Wold-style-cast "${strict[@]}" twice.c
        "${CXX:-c++}" -x c++ -std=c++20 "${strict[@]}" twice.c
    done
    ;;
*)
    fail "there is no such way"
    ;;
esac
