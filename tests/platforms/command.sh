#!/usr/bin/env bash
# command.sh SOURCE SINEW.EXE: the Windows command under Wine, among names that no single code page can spell.
set -euo pipefail

source=$1 program=$2
work=$(mktemp -d "${TMPDIR:-/tmp}/sinew-windows-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir 'héros 英雄' 'выход 🦴'
cp "$source/animators/mannequin.glb" 'héros 英雄/模型.glb'
cp "$source"/animators/{mannequin.glb,flashlight.json} 'héros 英雄'

fail() {
    echo "$*" >&2
    exit 1
}

sinew() {
    wine "$program" "$@"
}

# refused STATUS MESSAGE ARGUMENT...
refused() {
    local status=0
    sinew "${@:3}" >out 2>err || status=$?
    if [[ $status != "$1" ]] || ! grep -qF -- "$2" err; then
        fail "${*:3}: status $status, and not \"$2\" but: $(cat err)"
    fi
}

sinew new 'héros 英雄\模型.glb' -o 'выход 🦴\ü.json'
grep -qF '"../héros 英雄/模型.glb"' 'выход 🦴/ü.json' || fail "the model's path is not relative UTF-8"
sinew check 'выход 🦴/ü.json'
refused 1 'выход 🦴/нет.json' check 'выход 🦴/нет.json'
refused 2 '"速さ"' play 'héros 英雄/flashlight.json' --set 速さ=1

SINEW_SIMD=scalar sinew play 'héros 英雄/flashlight.json' --json >scalar.txt
sinew play 'héros 英雄/flashlight.json' --json >best.txt
[[ -s best.txt ]] || fail "play prints nothing"
cmp scalar.txt best.txt
! grep -q $'\r' best.txt 'выход 🦴/ü.json' || fail "line ends are changed"

# A file is replaced, and keeps its bytes. PNG's signature holds both kinds of line end for this check.
echo old >'выход 🦴/图.png'
sinew render 'héros 英雄/flashlight.json' -o 'выход 🦴\图.png'
cmp -n 8 'выход 🦴/图.png' <(printf '\x89PNG\r\n\x1a\n')

sinew pack 'héros 英雄/flashlight.json' -o 'выход 🦴/包.pack'
sinew play 'выход 🦴/包.pack' --json | cmp - best.txt

refused 2 'would replace the input' render 'héros 英雄/模型.glb' -o 'выход 🦴\..\HÉROS 英雄\模型.GLB'
cmp 'héros 英雄/模型.glb' "$source/animators/mannequin.glb"
refused 1 'cannot write the file' render 'héros 英雄/flashlight.json' -o 'nowhere/图.png'
[[ -z $(find . -name '.sinew-*') ]] || fail "a temporary file is left"
