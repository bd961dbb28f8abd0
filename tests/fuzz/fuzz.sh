#!/usr/bin/env bash
# usage: fuzz.sh BUILD [--minutes N] [TARGET]...
# Runs the fuzzers of a build by `./run fuzz`. Each keeps its corpus, log and finds in BUILD/runs/TARGET.
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." >/dev/null && pwd)
build=$1
shift
fuzzer=$build/tests/fuzz/fuzzer
seeds=$build/seeds
minutes=20
targets=()
export UBSAN_OPTIONS=print_stacktrace=1

refuse() {
    echo "fuzz: $1" >&2
    exit 2
}

# Some kernels spread addresses wider than the sanitizers' shadow memory allows.
launch() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

mapfile -t known < <(launch "$fuzzer" 2>&1 | tail -n +2)
while (($# > 0)); do
    if [[ $1 == --minutes ]]; then
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || refuse "--minutes takes a whole number from 1 up"
        minutes=$2
        shift
    else
        [[ " ${known[*]} " == *" $1 "* ]] || refuse "there is no target \"$1\"; there are ${known[*]}"
        targets+=("$1")
    fi
    shift
done
((${#targets[@]} > 0)) || targets=("${known[@]}")

# The short strings in some sources, which is where a reader without key tables has its words.
literals() {
    (cd "$root" && grep -ohE '"[A-Za-z_0-9#*./ :-]{1,200}"' "$@") | tr -d '"' | tr ' ' '\n' |
        sed -nE 's/^.{1,40}$/"&"/p' | grep -v '\.h"$'
}

dictionary() {
    case $1 in
    animator | pack) cat "$seeds/keys" ;;
    live) cat "$seeds/keys" && literals src/live/requests.c ;;
    script) literals "$root"/src/cli/script*.c ;;
    gltf) literals "$root"/src/formats/gltf*.c ;;
    dragengine) literals "$root"/src/import/*.c ;;
    bvh) literals src/mocap/bvh.c ;;
    esac
    printf '"%s"\n' '#0' '#1' '*' / 1e38 1e-38 65536 2147483648
}

fuzz() {
    local run=$build/runs/$1 started=$SECONDS status=0
    rm -rf "$run/scratch"
    mkdir -p "$run"/{corpus,finds,scratch}
    dictionary "$1" | sort -u >"$run/dictionary"
    TMPDIR=$run/scratch launch "$fuzzer" "--target=$1" "-dict=$run/dictionary" "-artifact_prefix=$run/finds/" \
        -max_total_time=$((60 * minutes)) -entropic=0 -timeout=60 -max_len=49152 -print_final_stats=1 \
        "$run/corpus" "$seeds/$1" >"$run/log" 2>&1 || status=$?
    echo "$status $((SECONDS - started))" >"$run/outcome"
}

summarise() {
    local run=$build/runs/$1 status seconds
    read -r status seconds <"$run/outcome"
    awk -v name="$1" -v status="$status" -v seconds="$seconds" -v path="$run/log" '
        / cov: / { for (i = 1; i < NF; i++) if ($i == "cov:") edges = $(i + 1) }
        /^stat::number_of_executed_units/ { runs = $2 }
        /^SUMMARY|broken promise|^artifact_prefix/ { sub(/^artifact_prefix=[^;]*; /, ""); cause = cause "\n    " $0 }
        END { printf "%-11s %8d %10d %7d  %s\n", name, seconds, runs, edges,
                     status == 0 ? "clean" : "FAILED, see " path cause }' "$run/log"
    return "$status"
}

rm -rf "$seeds"
mkdir -p "$seeds"
SINEW_FUZZ_FOLDER=$seeds launch "$build/tests/fuzz.replay" >"$build/replay.log" 2>&1 ||
    { cat "$build/replay.log" >&2 && exit 1; }

for target in "${targets[@]}"; do
    while (($(jobs -rp | wc -l) >= $(getconf _NPROCESSORS_ONLN))); do
        wait -n
    done
    echo "fuzz: $target, for $minutes min"
    fuzz "$target" &
done
wait

failed=0
printf '%-11s %8s %10s %7s\n' target seconds inputs edges
for target in "${targets[@]}"; do
    summarise "$target" || failed=1
done
exit "$failed"
