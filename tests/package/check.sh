#!/usr/bin/env bash
# check.sh WAY SOURCE BUILD GAME: builds the game outside the checkout, taking sinew in one way, and checks
# that it prints what GAME, the same program built with the project, does. CTest sets CMAKE, CPACK, CC and CFLAGS.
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

# Both take FOLDER LANGUAGE [OPTION]...
configure() {
    "$CMAKE" -S . -B "$work/$1" "-DGAME_LANGUAGE=$2" "${@:3}"
}

build_with_cmake() {
    configure "$@"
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
    build_with_cmake c C "-DCMAKE_PREFIX_PATH=$work/moved here"
    # This time the dependencies are found without their CMake packages.
    build_with_cmake cxx CXX "-DCMAKE_PREFIX_PATH=$work/moved here" --no-warn-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_cJSON=ON -DCMAKE_DISABLE_FIND_PACKAGE_meshoptimizer=ON
    ;;
pkg_config)
    install_at "$work/moved"
    PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name sinew.pc)")
    export PKG_CONFIG_PATH
    # shellcheck disable=SC2046 # split into words, as on a user's command line
    "$CC" ${flags[@]+"${flags[@]}"} main.c -o game $(pkg-config --cflags --libs sinew)
    LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. plays_the_same ./game
    ;;
archive)
    "$CPACK" --config "$build/CPackConfig.cmake" -B "$work/packed"
    mkdir "$work/unpacked here"
    tar -xf "$work"/packed/sinew-*.tar.gz -C "$work/unpacked here" --strip-components=1
    for file in animators/animator.schema.json LICENSE README.md docs/c-api.md docs/images/flashlight.png; do
        cmp "$source/$file" "$(find "$work/unpacked here" -name "${file##*/}")"
    done
    "$work/unpacked here/bin/sinew" check hero.json
    build_with_cmake c C "-DCMAKE_PREFIX_PATH=$work/unpacked here"
    ;;
fetch)
    # Flags that would change the arithmetic, and a warning, as an error, that sinew does not heed.
    publish
    hostile="${CFLAGS:-} -Ofast -march=native -ffp-contract=fast -flto -Werror=float-equal"
    build_with_cmake game CXX "-DGAME_SINEW_URL=$url" -DCMAKE_UNITY_BUILD=ON -DBUILD_SHARED_LIBS=ON \
        "-DCMAKE_C_FLAGS=$hostile" "-DCMAKE_CXX_FLAGS=$hostile"
    bash "$source/tests/package/exports.sh" "$(find "$work/game" -name libsinew.so)"
    # The same folder again, so that the library is compiled only once.
    build_with_cmake game C
    "$CMAKE" --install "$work/game" --prefix "$work/shipped"
    [[ ! -e $work/shipped ]] || fail "sinew adds to what the game installs"
    ;;
fetch_flags)
    # With no build type the game is not optimised, but the library is.
    publish
    for language in C CXX; do
        configure $language $language "-DGAME_SINEW_URL=$url" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
        commands=$work/$language/compile_commands.json
        grep -q -e '"command":.* -O3 .*src/kernels/' "$commands" || fail "the library is not optimised"
        game_command=$(grep -e '"command":.*main\.c' "$commands")
        if grep -E -e ' -(O3|w|mavx2|mno-fma|ffp-contract=off) ' <<<"$game_command"; then
            fail "the library's flags reach the game"
        fi
    done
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
