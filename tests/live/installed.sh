#!/usr/bin/env bash
# installed.sh SOURCE BUILD: builds examples/live.c against the installed package, by CMake and by pkg-config,
# and sees it start a link. CTest sets CMAKE, CC and CFLAGS.
set -euo pipefail

source=$1 build=$2
work=$(mktemp -d "${TMPDIR:-/tmp}/sinew-live-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$source/examples/live.c" .
"$CMAKE" --install "$build" --prefix "$work/prefix" --component sinew_library >/dev/null
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name sinew-live.pc)")
export PKG_CONFIG_PATH LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(game LANGUAGES C)
find_package(sinew REQUIRED)
add_executable(game live.c)
target_link_libraries(game PRIVATE sinew::live m)
END
"$CMAKE" -S . -B by_cmake "-DCMAKE_PREFIX_PATH=$work/prefix"
"$CMAKE" --build by_cmake

# shellcheck disable=SC2046,SC2086 # split into words, as on a user's command line
"$CC" ${CFLAGS:-} live.c -o by_pkg_config $(pkg-config --cflags --libs sinew-live) -lm

for game in by_cmake/game ./by_pkg_config; do
    "$game" "$source/animators/flashlight.json" 0.05 | grep '^http://127\.0\.0\.1:[0-9]*/?token='
done
