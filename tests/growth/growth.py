#!/usr/bin/env python3
"""Measures each input of shapes.py at several sizes, and marks what grows faster than the input."""
import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
from pathlib import Path

import files
from shapes import SHAPES

MOST_BYTES, MOST_SECONDS = 3 << 30, 5
NOISE_MS, SLACK = 5, 2.5  # a cache that stops fitting costs this much
COMMANDS = {"info": ["--json"], "check": [], "play": ["--json"], "pack": ["-o", "out.sinew"],
            "bake": ["--script", "steps.json", "-o", "out.glb"]}


def set_caps():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def run(folder, *call):
    """Returns its output, the processor's milliseconds and its last message, if it failed."""
    with open(folder / "out", "w") as out, open(folder / "err", "w") as err:
        process = subprocess.Popen(call, cwd=folder, stdout=out, stderr=err, preexec_fn=set_caps)
        _, status, usage = os.wait4(process.pid, 0)
    errors = [line for line in (folder / "err").read_text().splitlines() if "error" in line]
    failure = f"ended by signal {os.WTERMSIG(status)}" if os.WIFSIGNALED(status) else "".join(errors[:1])
    return (folder / "out").read_text(), 1e3 * (usage.ru_utime + usage.ru_stime), failure


def measure(options, made, folder):
    files.write(folder, {**made, "steps.json": {"steps": [{"dt": 0.1, "repeat": 2}]}})
    first = next(iter(made))
    if not first.endswith(".json"):
        _, ms, failure = run(folder, options.build / "sinew", "import", first, "-o", "o.glb" if "bvh" in first else "o.json")
        return {"import": ms}, failure
    out, ms, failure = run(folder, options.build / "sinew_probe", first)
    costs = json.loads(out) if out.endswith("}\n") else {"load": ms}
    for command, more in COMMANDS.items() if options.commands else ():
        costs[command] = run(folder, options.build / "sinew", command, first, *more)[1]
    return costs, failure


def describe(stage, values, step):
    is_bytes = stage.endswith("bytes")
    is_steep = values[-1] > (1e6 if is_bytes else NOISE_MS) and values[-1] > SLACK * step * values[-2]
    figures = "/".join(f"{value / 1e6:.1f}" if is_bytes else f"{value:.0f}" for value in values)
    return is_steep, f"{stage} {figures} {'MB' if is_bytes else 'ms'}{' (!)' * is_steep}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the shapes whose names match")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10000])
    parser.add_argument("--commands", action="store_true", help="also run " + ", ".join(COMMANDS))
    parser.add_argument("--keep", type=Path, help="leave the inputs in this folder")
    options = parser.parse_args()
    for name in filter(re.compile(options.pattern).search, SHAPES):
        runs = []
        for n in options.sizes:
            with tempfile.TemporaryDirectory() as temporary:
                folder = options.keep / name if options.keep else Path(temporary)
                folder.mkdir(parents=True, exist_ok=True)
                costs, failure = measure(options, SHAPES[name](n), folder)
            runs.append(costs)
        shown = []
        for stage in (stage for stage in costs if all(stage in costs for costs in runs)):
            is_steep, text = describe(stage, [costs[stage] for costs in runs], options.sizes[-1] / options.sizes[-2])
            shown += [text] * (is_steep or stage in ("load", "load_bytes", "import"))
        print(f"{name}: {', '.join(shown)}  {failure[:150]}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
