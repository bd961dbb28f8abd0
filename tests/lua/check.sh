#!/usr/bin/env bash
# check.sh WAY SOURCE BUILD: the binding as its users get it. CTest sets CMAKE and CC.
set -euo pipefail

way=$1 source=$2 build=$3
work=$(mktemp -d "${TMPDIR:-/tmp}/sinew-lua-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$source"

need() {
    command -v "$1" >/dev/null || { echo "skipped: there is no $1" && exit 77; }
}

# Its output goes to the log, and the script checks itself.
plays_from() {
    LUA_CPATH_5_4="$1/?.so" lua5.4 tests/lua/scripts/manual.lua
}

need lua5.4
case $way in
examples)
    for name in flashlight keypad; do
        "$build/examples/$name" >"$work/c"
        LUA_CPATH_5_4="$build/lua/?.so" lua5.4 "examples/$name.lua" | diff "$work/c" -
    done
    ;;
installed)
    DESTDIR=$work "$CMAKE" --install "$build" --prefix /prefix --component sinew_library
    plays_from "$work/prefix/lib/lua/5.4"
    cmp src/lua/annotations/sinew.lua "$work/prefix/share/sinew/lua/sinew.lua"
    # The manual's C program, as a game outside the checkout.
    awk '/^```/ { inside = $0 == "```c"; next } inside' docs/lua.md >"$work/main.c"
    cat >"$work/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.18)
project(game C)
find_package(sinew REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)
add_executable(game main.c)
target_include_directories(game PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(game PRIVATE sinew::lua ${LUA_LIBRARIES})
END
    "$CMAKE" -S "$work" -B "$work/build" "-DCMAKE_PREFIX_PATH=$work/prefix"
    "$CMAKE" --build "$work/build"
    "$work/build/game"
    ;;
rock)
    need luarocks
    mkdir "$work/sinew"
    cp -R CMakeLists.txt LICENSE cmake include rules src ./*.rockspec "$work/sinew"
    (cd "$work/sinew" && luarocks lint ./*.rockspec &&
        CMAKE_BUILD_PARALLEL_LEVEL=2 luarocks --lua-version 5.4 --tree "$work/tree" make)
    plays_from "$work/tree/lib/lua/5.4"
    ;;
*)
    echo "there is no way named $way" >&2
    exit 1
    ;;
esac
