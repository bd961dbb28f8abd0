#!/usr/bin/env bash
# exports.sh LIBRARY: a static or shared library shows just the functions that the public headers declare.
# NM and OBJDUMP may name another platform's tools.
set -euo pipefail

library=$1
headers=$(dirname -- "${BASH_SOURCE[0]}")/../../include/sinew

# The Lua binding and the live link are libraries of their own.
case ${library##*/} in
*sinew_live*) chosen=(-name live.h) ;;
*) chosen=(-name '*.h' ! -name lua.h ! -name live.h) ;;
esac

declared() {
    find "$headers" "${chosen[@]}" -exec cat {} + | tr '\n' ' ' |
        grep -oE 'SINEW_API [a-zA-Z0-9_ *]+\(' | grep -oE 'sinew_\w+\($' | tr -d '('
}

# Names that start with an underscore are the toolchain's.
exported() {
    case $library in
    *.dll) "${OBJDUMP:-objdump}" -p "$library" | sed -nE '/Name Pointer\] Table/,/^$/s/^\s*\[ *[0-9]+\].* //p' ;;
    *.a) "${NM:-nm}" --extern-only --defined-only "$library" | awk 'NF == 3 { print $3 }' ;;
    *) "${NM:-nm}" --dynamic --defined-only "$library" | awk '{ print $3 }' ;;
    esac | grep -v '^_'
}

declared | grep -xE 'sinew_(live_)?update' >/dev/null
diff -U0 --label "the headers" <(declared | sort) --label "$library" <(exported | sort)
echo "${library##*/} shows the $(declared | wc -l) public functions and nothing else"
