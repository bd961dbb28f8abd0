#!/usr/bin/env bash
# dependencies.sh windows|wasm PREFIX: builds what sinew and its tests need for that platform, from Debian's
# source packages, as Debian has no binaries of them.
set -euo pipefail

platform=$1 prefix=$2
[[ ! -e $prefix/complete ]] || exit 0
rm -rf "$prefix"
mkdir -p "$prefix"/{include/cjson,lib/pkgconfig,work/{lists/partial,sources}}
cd "$prefix/work"

# With lists of its own apt still checks signatures, while the machine's settings stay as they are.
apt=(apt-get -qq -o Acquire::Retries=3 -o APT::Sandbox::User=root -o Dir::Etc::SourceList=/dev/null
    -o "Dir::Etc::SourceParts=$PWD/sources" -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")

list_sources() {
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"sources/${file##*/}"
    done
    "${apt[@]}" update || true # a source of other software may offer no source code
}

# A mirror may lack the source of the latest security update, and the release's own serves for tests.
unpack() {
    # shellcheck source=/dev/null
    "${apt[@]}" source --download-only "$1" 2>/dev/null ||
        "${apt[@]}" source --download-only "$1/$(source /etc/os-release && echo "$VERSION_CODENAME")"
    dpkg-source -q --no-check --extract "$1"_*.dsc "$1"
}

# library NAME COMPILER_ARGUMENT...
library() {
    "$cc" -O2 -w -c "${@:2}"
    "$ar" rcs "$prefix/lib/lib$1.a" ./*.o
    rm ./*.o
    printf 'Name: %s\nDescription:\nVersion: 0\nCflags: -I"%s"\nLibs: -L"%s" -l%s\n' \
        "$1" "$prefix/include" "$prefix/lib" "$1" >"$prefix/lib/pkgconfig/$1.pc"
}

# Its own configuration would run some eighty probes. Neither platform can fork, which leaves little to say.
build_check() {
    local has=(STDINT_H UNISTD_H SYS_TIME_H MALLOC REALLOC GETTIMEOFDAY DECL_STRDUP DECL_ALARM DECL_LOCALTIME_R)
    unpack check
    sed -E 's/@(HAVE_FORK|ENABLE_SUBUNIT)@/0/; s/@CHECK_[A-Z]+_VERSION@/0/' check/src/check.h.in >check/src/check.h
    echo '#include <stdint.h>' >"$prefix/include/check_stdint.h"
    cp check/src/check.h "$prefix/include"
    : >check/src/config.h
    library check "${has[@]/#/-DHAVE_}" "-I$prefix/include" check/src/*.c "$@"
}

list_sources
unpack cjson
cp cjson/cJSON.h "$prefix/include/cjson"
cp -R /usr/include/cglm "$prefix/include"

case $platform in
windows)
    cc=x86_64-w64-mingw32-gcc ar=x86_64-w64-mingw32-ar
    library cjson -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO=1 cjson/cJSON.c
    build_check -Dtimer_t=int -D_POSIX_C_SOURCE=200809L -D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_SETJMP_NON_SEH \
        check/lib/{getline,strsignal,clock_gettime}.c
    sed -i 's/FORMAT(printf/FORMAT(gnu_printf/' "$prefix/include/check.h" # as it is now built

    unpack expat
    cp expat/expat/lib/expat{,_external}.h "$prefix/include"
    : >expat_config.h
    library expat -I. -DXML_{STATIC,DTD,NS,GE=1,CONTEXT_BYTES=1024} -DBYTEORDER=1234 expat/expat/lib/xml{parse,role,tok}.c

    cp /usr/include/stb/stb_{image,image_write,easy_font}.h "$prefix/include"
    library stb -DSTB_IMAGE{,_WRITE}_IMPLEMENTATION -x c "$prefix"/include/stb_image{,_write}.h
    ;;
wasm)
    cc=emcc ar=emar
    library cjson cjson/cJSON.c
    build_check -DHAVE_{GETLINE,DECL_STRSIGNAL,MKSTEMP}
    ;;
esac

cd "$prefix"
rm -r work
touch complete
