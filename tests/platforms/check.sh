#!/usr/bin/env bash
# check.sh windows|wasm|plain FOLDER: builds sinew for another platform in FOLDER, and runs the tests there.
# SINEW_PLATFORM_TESTS, a regular expression, chooses other test programs than the usual ones: . for all.
set -euo pipefail

here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" >/dev/null && pwd)
source=$(dirname "$(dirname "$here")")
platform=$1
mkdir -p "$2"
folder=$(cd -- "$2" >/dev/null && pwd)
dependencies=$folder/dependencies
cores=$(getconf _NPROCESSORS_ONLN)
# Every pinned hash, and what leans on the sizes of types, on files and on the C library.
usual='determinism|formats|packs.(version_1|damage|same_bits)|animator.(saving|bad_input|loading)|locomotion.mannequin'
usual+='|crowd.calls|reload.carrying|math|kernels|tools.gltf_write$|platforms|package.(game|exports)'
chosen=${SINEW_PLATFORM_TESTS:-^($usual)}
unset CC CFLAGS LDFLAGS # they are meant for this machine's compiler

need() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "skipped: there is no $program" && exit 77; }
    done
}

# configure NAME [OPTION]...
configure() {
    cmake -S "$source" -B "$folder/$1" -G Ninja --log-level=WARNING -DSINEW_WERROR=ON -DSINEW_BUILD_BENCH=OFF \
        -DSINEW_BUILD_PLAY=OFF -DSINEW_MESHOPT=OFF -DSINEW_LUA=OFF -DSINEW_ASSIMP=OFF --no-warn-unused-cli "${@:2}"
}

# build NAME [TARGET]...
build() {
    ninja -C "$folder/$1" --quiet -k 0 -j "$cores" "${@:2}"
}

# build_tests NAME [TARGET]...: those too.
build_tests() {
    local programs
    mapfile -t programs < <(comm -12 <(ninja -C "$folder/$1" -t targets all | sed -n 's/: phony$//p' | sort) \
        <(cd "$folder/$1" && ctest --show-only -R "$chosen" 2>/dev/null | sed -nE 's/^ *Test +#[0-9]+: (\S+)$/\1/p' | sort))
    build "$@" "${programs[@]}"
}

# run_tests NAME [CTEST ARGUMENT]...
run_tests() {
    (cd "$folder/$1" && ctest --output-on-failure --no-tests=error --parallel "$cores" -R "$chosen" "${@:2}")
}

game_says() {
    (cd "$folder/$1/tests/package" && WINEPATH=$folder/$1 wine package.game.exe)
}

check_windows() {
    local options=("-DCMAKE_TOOLCHAIN_FILE=$source/cmake/mingw.cmake" "-DCMAKE_FIND_ROOT_PATH=$dependencies")
    need x86_64-w64-mingw32-gcc wine wineserver dpkg-source ninja
    bash "$here/dependencies.sh" windows "$dependencies"
    configure static "${options[@]}"
    build_tests static sinew_cli

    # A Wine of our own, which stays up between the tests. Only its server is stopped at the end.
    export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent=1800 >/dev/null 2>&1
    trap 'wineserver --kill' EXIT
    wine wineboot >/dev/null 2>&1
    run_tests static

    configure shared "${options[@]}" -DBUILD_SHARED_LIBS=ON
    build shared package.game
    run_tests shared -R '^package\.'
    cmp <(game_says static) <(game_says shared)
}

check_wasm() {
    need emcc node dpkg-source ninja
    bash "$here/dependencies.sh" wasm "$dependencies"
    PKG_CONFIG_LIBDIR=$dependencies/lib/pkgconfig configure wasm -DSINEW_BUILD_TOOLS=OFF \
        "-DCMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        "-DCMAKE_FIND_ROOT_PATH=$dependencies" -DCMAKE_CROSSCOMPILING_EMULATOR=node
    build_tests wasm
    run_tests wasm
}

check_plain() {
    need tcc clang ninja
    # Clang that does not pass for GCC takes the plain side of every #if, and holds it to the standard.
    # The C library then spells INFINITY as a number that is out of range.
    configure strict -DCMAKE_C_COMPILER=clang -DSINEW_BUILD_TOOLS=OFF -DSINEW_BUILD_TESTS=OFF \
        -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=-fgnuc-version=0 -U__unix__ -pedantic-errors -Wno-literal-range"
    build strict sinew_internal
    # TinyCC lists no headers for Ninja, and its code is slow, so it starts afresh and runs fewer tests.
    rm -rf "$folder/tcc"
    chosen=${SINEW_PLATFORM_TESTS:-'^(determinism|formats.gltf|packs.version_1|animator.(saving|loading)|locomotion.mannequin|reload.carrying|math)'}
    export CK_TIMEOUT_MULTIPLIER=4
    configure tcc -DCMAKE_C_COMPILER=tcc -DCMAKE_C_FLAGS=-U__unix__ -DSINEW_BUILD_TOOLS=OFF
    build_tests tcc
    run_tests tcc --label-exclude package
}

"check_$platform"
