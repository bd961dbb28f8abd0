#!/usr/bin/env bash
# report.sh BUILD: the share of the library's branches that the tests of `./run coverage` took, by folder. It fails
# if the core or the rules are under 90%.
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." >/dev/null && pwd)
build=$1
# llvm-cov cannot read an archive, but each test holds the whole library.
library=(-instr-profile "$build/tests.profdata" "$build/tests/determinism.hash" -ignore-filename-regex "^$root/tests/")

llvm-profdata merge -sparse "$build"/profiles/*.profraw -o "$build/tests.profdata"
llvm-cov show "${library[@]}" -show-branches=count -show-instantiations=false -format=html -output-dir="$build/report"
echo "Each line is in $build/report/index.html"

llvm-cov export "${library[@]}" -format=lcov -summary-only | awk -F: -v root="$root/" '
    $1 == "SF" { path = substr($0, 4); folder = index(path, root) == 1 ? substr(path, length(root) + 1) : ""
                 sub(/\/[^\/]*$/, "", folder) }
    folder == "" || ($1 != "BRF" && $1 != "BRH") { next }
    { count[$1, folder] += $2; folders[folder]; if (folder != "rules") count[$1, "core"] += $2 }
    function share(name) { return 100 * count["BRH", name] / count["BRF", name] }
    function line(name) { return sprintf("%-15s %5.1f%% of %5d branches", name, share(name), count["BRF", name]) }
    END {
        for (name in folders) if (name != "rules" && count["BRF", name]) print "  " line(name) | "sort"
        close("sort")
        print line("core") "\n" line("rules")
        exit share("core") < 90 || share("rules") < 90
    }'
